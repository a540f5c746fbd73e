package export

import (
	"errors"
	"slices"
	"strings"

	"poolgit/internal/agents"
	"poolgit/internal/commit"
	"poolgit/internal/gate"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
	"poolgit/internal/verbs"
)

// Keep returns what a writing command calls to keep the exports current, and to start those of more agents.
func Keep(warn func(string), more ...agents.Agent) func(*commit.Change, *standing.Pool) error {
	return func(c *commit.Change, after *standing.Pool) error {
		x := exportsOf(after)
		which := x.existing(more...)
		p, err := x.plan(which)
		if errors.Is(err, errUnverified) && len(more) == 0 {
			warn(err.Error())
			return nil
		}
		if err == nil && p.addTo(c) {
			for _, agent := range which {
				if !x.targets[agent].exists() && x.ignored(agent) {
					warn("Git ignores the files of " + string(agent) + ", but its export is committed, " +
						"so that it keeps its rules")
				}
			}
			p.warn(warn)
		}
		return err
	}
}

// Write commits the exports of the named agents, and refreshes those that exist.
// If there are neither it writes all that Git does not ignore. The outcome is nil if nothing had to change.
func Write(w *verbs.Writer, named []agents.Agent, warrant string, warn func(string)) (*commit.Outcome, error) {
	branch, err := w.Branch.AsIfApproved()
	if err != nil {
		return nil, err
	}
	x := exportsOf(branch)
	which := x.existing(named...)
	if len(which) == 0 {
		which = slices.DeleteFunc(slices.Clone(agents.All), func(agent agents.Agent) bool {
			ignored := x.ignored(agent)
			if ignored {
				warn("Git ignores the files of " + string(agent) + ", so they were not written; " +
					"name that agent to commit them anyway")
			}
			return ignored
		})
	}
	p, err := x.plan(which)
	if err != nil {
		return nil, err
	}
	if err := p.refuseEdited(w); err != nil {
		return nil, err
	}
	p.warn(warn)
	return p.commit(w, "Export the push items for "+strings.Join(agents.Names(which...), ", "), warrant)
}

// Remove commits the removal of the named agents' exports, or of all.
func Remove(w *verbs.Writer, named []agents.Agent, warrant string) (*commit.Outcome, error) {
	x := exportsOf(w.Branch)
	p := &plan{files: map[string]planned{}}
	if len(named) == 0 {
		named = x.existing()
	}
	for _, agent := range named {
		if err := x.targets[agent].remove(p); err != nil {
			return nil, err
		}
	}
	if err := x.unshare(p, named); err != nil {
		return nil, err
	}
	return p.commit(w, "Stop exporting for "+strings.Join(agents.Names(named...), ", "), warrant)
}

// Release plans, in the place of the exports, plain rule files that are the team's own. It writes
// them for the agents that have an export and those named, or else in AGENTS.md.
func Release(w *verbs.Writer, c *commit.Change, named []agents.Agent) error {
	x := exportsOf(w.Branch)
	which := x.existing(named...)
	if len(which) == 0 {
		which = []agents.Agent{agents.Codex}
	}
	p, err := x.planWith(which, target.release)
	if err != nil {
		return err
	}
	for _, it := range w.Branch.Items {
		if it.Place.Shelf == tiers.Push && it.Origin == standing.FromTrunk && !Takes(it) {
			c.Note("%s is in no rule file: %s", plain.Line(it.Path), WhyNot(w.Branch, it))
		}
	}
	p.addTo(c)
	return p.refuseEdited(w)
}

func (p *plan) refuseEdited(w *verbs.Writer) error {
	edited := p.edited(w.Repo)
	if len(edited) == 0 {
		return nil
	}
	return commit.Refuse("%s is an export, and has uncommitted changes; "+
		"change the push item instead, and set them aside:\n    %s", plain.Line(edited[0]), restore(edited))
}

func (p *plan) commit(w *verbs.Writer, subject, warrant string) (*commit.Outcome, error) {
	c := w.Change(subject, warrant)
	c.Extend = nil
	switch {
	case !p.addTo(c):
		return nil, nil
	case warrant == "":
		const why = "agents load exports by themselves, so a change to them needs a warrant"
		return nil, w.GateRefusal([]gate.Finding{{Rule: gate.WarrantMissing, Path: p.outdated()[0], Message: why}})
	}
	return c.Commit()
}
