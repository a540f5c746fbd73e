// Package inspect explains the pool to people: its status, why an item stands as
// it does, and what has changed since an item was last checked. It only reads.
package inspect

import (
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"poolgit/internal/agents/export"
	"poolgit/internal/concern"
	"poolgit/internal/git"
	"poolgit/internal/hook/install"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
)

// A Status is the state of a whole pool.
type Status struct {
	Trunk     git.ID             `json:"trunk"`
	TrunkName string             `json:"trunk_name"`
	Counts    Counts             `json:"counts"`
	Items     []concern.Concern  `json:"items"`
	Skipped   []standing.Skipped `json:"skipped"`
	Hooks     map[string]bool    `json:"hooks"`
	Exports   export.Report      `json:"exports"`
}

// Counts are the numbers of items by the tier and reach that they stand in.
type Counts struct {
	Raw           int `json:"raw"`
	Provisional   int `json:"provisional"`
	CanonicalPull int `json:"canonical"`
	CanonicalPush int `json:"push"`
	Surfaces      int `json:"surfaces"`
}

// Fails reports whether anything is unwarranted or lapsed, a condition is dead, or an export is not current.
func (s *Status) Fails() bool {
	return slices.ContainsFunc(s.Items, concern.Concern.Fails) || !s.Exports.Current()
}

// StatusOf surveys a pool.
func StatusOf(pool *standing.Pool) (*Status, error) {
	s := &Status{Trunk: pool.Tip, TrunkName: pool.TrunkName(), Skipped: append([]standing.Skipped{}, pool.Skipped...)}
	var files []string
	var asking errgroup.Group
	asking.Go(func() (err error) {
		s.Hooks, err = install.Live(pool.Repo)
		return err
	})
	asking.Go(func() (err error) {
		files, err = pool.Repo.WorkFiles()
		return err
	})
	if err := asking.Wait(); err != nil {
		return nil, err
	}
	if err := pool.NoticeSurfaces(files); err != nil {
		return nil, err
	}
	removals, err := pool.PendingRemovals()
	if err != nil {
		return nil, err
	}
	s.Counts = countsOf(pool)
	s.Items = []concern.Concern{}
	for _, it := range slices.Concat(pool.Items, pool.Surfaces, pool.Strays(), removals) {
		if it.Reason != standing.FreeTier {
			s.Items = append(s.Items, concern.Of(pool, it)...)
		}
	}
	s.Items = append(s.Items, ungatedSurfaces(pool.Policy, files)...)
	s.Exports, err = export.Check(pool)
	return s, err
}

func countsOf(pool *standing.Pool) Counts {
	var counts Counts
	for _, it := range pool.Items {
		switch {
		case it.Reach() == tiers.ReachPush:
			counts.CanonicalPush++
		case it.Tier() == tiers.TierCanonical:
			counts.CanonicalPull++
		case it.Tier() == tiers.TierProvisional:
			counts.Provisional++
		default:
			counts.Raw++
		}
	}
	for _, it := range pool.Surfaces {
		if it.Place.Surface && it.Origin == standing.FromTrunk {
			counts.Surfaces++
		}
	}
	return counts
}

// ungatedSurfaces returns those of the files that agents load, and that the policy's version does not gate.
func ungatedSurfaces(policy *tiers.Policy, files []string) []concern.Concern {
	if policy.Version == tiers.LatestVersion {
		return nil
	}
	const detail = "agents load it by themselves; to gate it, set `version: 2` in " + tiers.PolicyFile
	upgraded := policy.Upgraded()
	var concerns []concern.Concern
	for _, name := range files {
		inAgentsFolder := strings.HasPrefix(name, ".") || strings.Contains(name, "/.")
		if inAgentsFolder && upgraded.Place(name).Surface && !policy.Place(name).Gated() {
			concerns = append(concerns, concern.Concern{
				Path: name, Reliance: standing.Consult, Reason: concern.Ungated, Detail: detail,
			})
		}
	}
	return concerns
}
