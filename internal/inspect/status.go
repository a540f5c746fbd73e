// Package inspect explains the pool to people: its status, why an item stands as
// it does, and what has changed since an item was last checked. It only reads.
package inspect

import (
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"poolgit/internal/advice"
	"poolgit/internal/agents/export"
	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/hook/install"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
)

// Notice is how many days ahead an expiry is announced.
const Notice = 14

// The concerns about an item that is sound.
const (
	Expiring       standing.Reason = "expiring"
	Misspelt       standing.Reason = "misspelt-key"
	BrokenCitation standing.Reason = "broken-citation"
)

// A Status is the state of a whole pool.
type Status struct {
	Trunk     git.ID             `json:"trunk"`
	TrunkName string             `json:"trunk_name"`
	Counts    Counts             `json:"counts"`
	Items     []Concern          `json:"items"`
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

// A Concern is a gated file that is not simply sound.
type Concern struct {
	Path     string            `json:"path"`
	Tier     tiers.Tier        `json:"tier"`
	Reliance standing.Reliance `json:"reliance"`
	Reason   standing.Reason   `json:"reason"`
	Detail   string            `json:"detail"`
	Repair   string            `json:"repair,omitempty"`
}

// Fails reports whether a scheduled check should fail for it. What cannot be
// verified does too, since it may hide anything.
func (c Concern) Fails() bool {
	return c.Reason == standing.Unwarranted || c.Reason == standing.Unverified || c.Reason.Lapsed()
}

// Fails reports whether anything is unwarranted or lapsed, or an export is not current.
func (s *Status) Fails() bool {
	return slices.ContainsFunc(s.Items, Concern.Fails) || !s.Exports.Current()
}

// StatusOf surveys a pool.
func StatusOf(pool *standing.Pool) (*Status, error) {
	var hooks map[string]bool
	var files []string
	var asking errgroup.Group
	asking.Go(func() (err error) { hooks, err = install.Live(pool.Repo); return err })
	asking.Go(func() (err error) { files, err = pool.Repo.WorkFiles(); return err })
	if err := asking.Wait(); err != nil {
		return nil, err
	}
	if err := pool.NoticeSurfaces(files); err != nil {
		return nil, err
	}
	s := &Status{Hooks: hooks, Trunk: pool.Tip, TrunkName: pool.TrunkName(), Items: []Concern{}, Skipped: append([]standing.Skipped{}, pool.Skipped...)}
	for _, it := range pool.Items {
		switch {
		case it.Reach() == tiers.ReachPush:
			s.Counts.CanonicalPush++
		case it.Tier() == tiers.TierCanonical:
			s.Counts.CanonicalPull++
		case it.Tier() == tiers.TierProvisional:
			s.Counts.Provisional++
		default:
			s.Counts.Raw++
		}
	}
	for _, it := range pool.Surfaces {
		if it.Place.Surface && it.Origin == standing.FromTrunk {
			s.Counts.Surfaces++
		}
	}
	removals, err := pool.PendingRemovals()
	if err != nil {
		return nil, err
	}
	soon := pool.Today.Plus(Notice)
	for _, it := range slices.Concat(pool.Items, pool.Surfaces, pool.Strays(), removals) {
		if it.Reason == standing.FreeTier {
			continue
		}
		c := Concern{it.Path, it.Tier(), it.Reason.Reliance(), it.Reason, advice.Explain(it.Cause), advice.Command(pool.Repairs(it)...)}
		if it.Reason == standing.Warranted && it.Place.Item() && it.Facts.Meta.ValidUntil != "" && it.Facts.Meta.ValidUntil <= soon {
			c.Reason = Expiring
			c.Detail = "it holds until " + string(it.Facts.Meta.ValidUntil)
			c.Repair = advice.Command(standing.Repair{Kind: standing.Ratify, Path: it.Path, NeedsDate: true})
		}
		if c.Reason != standing.Warranted {
			s.Items = append(s.Items, c)
		}
		if it.Reason == standing.Warranted && it.Facts.Meta.Slips != nil && gate.NeedsFrontmatter(pool.Policy, it.Path) {
			s.Items = append(s.Items, Concern{it.Path, c.Tier, c.Reliance, Misspelt, strings.Join(it.Facts.Meta.Slips, " "), ""})
		}
		s.Items = append(s.Items, citationConcerns(it)...)
	}
	if s.Exports, err = export.Check(pool); err != nil {
		return nil, err
	}
	return s, pool.Archive.Err()
}
