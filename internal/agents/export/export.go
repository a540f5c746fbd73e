// Package export writes the push items into the files that agents load by themselves.
//
// An export holds the items that a slice would inject if its commit were the trunk, each
// with its scope and conditions. One that has lapsed or is in conflict is marked as one to
// check first. An export touches no text but its own, and no item's text can end it or pass
// for another item. The same commit and day give the same bytes.
package export

import (
	"bytes"
	"cmp"
	"errors"
	"maps"
	"slices"

	"poolgit/internal/advice"
	"poolgit/internal/agents"
	"poolgit/internal/agents/rulefile"
	"poolgit/internal/commit"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
)

// errUnverified keeps a shallow clone from emptying the exports.
var errUnverified = errors.New("this clone is too shallow to verify the push items, " +
	"so the exports cannot be judged; run `git fetch --unshallow`")

// A plan says what the exports of a commit should be.
type plan struct {
	files    map[string]planned
	warnings []string
	shared   bool // Claude Code reads the root's AGENTS.md as well as its own export
}

// planned is a file as the commit has it and as it should be. Either is empty where there is none.
type planned struct{ has, wants []byte }

func (p *plan) change(path string, has, wants []byte) { p.files[path] = planned{has, wants} }

func (p *plan) warn(warn func(string)) {
	for _, warning := range p.warnings {
		warn(warning)
	}
}

// outdated returns the paths at which the commit differs from the plan.
func (p *plan) outdated() []string {
	isCurrent := func(path string) bool { return sameLines(p.files[path].has, p.files[path].wants) }
	return slices.DeleteFunc(slices.Sorted(maps.Keys(p.files)), isCurrent)
}

func sameLines(a, b []byte) bool {
	lf := func(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")) }
	return bytes.Equal(a, b) || bytes.Equal(lf(a), lf(b))
}

// exports are the four agents' targets in the commit that a pool was read at.
type exports struct {
	pool    *standing.Pool
	targets map[agents.Agent]target
}

func exportsOf(pool *standing.Pool) exports {
	x := exports{pool, map[agents.Agent]target{}}
	for _, agent := range agents.All {
		x.targets[agent] = targetOf(pool, agent)
	}
	return x
}

// existing returns the agents that have an export, and any others that are named.
func (x exports) existing(named ...agents.Agent) []agents.Agent {
	isUnwanted := func(a agents.Agent) bool { return !x.targets[a].exists() && !slices.Contains(named, a) }
	return slices.DeleteFunc(slices.Clone(agents.All), isUnwanted)
}

// ignored reports whether Git ignores the place of an agent's export.
func (x exports) ignored(agent agents.Agent) bool {
	// If Git cannot say, the commit will fail too.
	ignored, _ := x.pool.Repo.Ignored([]string{x.targets[agent].sample()})
	return len(ignored) > 0
}

// plan works out the exports of some agents.
func (x exports) plan(which []agents.Agent) (*plan, error) { return x.planWith(which, target.write) }

// planWith makes a plan by calling put with the rules and each agent's target.
func (x exports) planWith(which []agents.Agent, put func(target, *plan, []*rule) error) (*plan, error) {
	p := &plan{files: map[string]planned{}}
	if len(which) == 0 {
		return p, x.pool.Archive.Err()
	}
	p.shared = x.sharesRoot(x.existing(which...))
	rules, err := x.rules()
	for _, agent := range which {
		if err == nil {
			err = put(x.targets[agent], p, rules)
		}
	}
	x.noteChanges(p)
	return p, cmp.Or(err, x.pool.Archive.Err())
}

// noteChanges warns of each push item that the exports hold, and that they would drop or newly mark.
func (x exports) noteChanges(p *plan) {
	marked := map[string]bool{}
	for _, path := range p.outdated() {
		for _, rule := range rulefile.HeldIn(p.files[path].has) {
			marked[rule.Path] = rule.CheckFirst
		}
	}
	for _, it := range x.pool.Items {
		wasMarked, held := marked[it.Path]
		switch {
		case !held || it.Origin != standing.FromTrunk:
		case !Takes(it):
			p.warnings = append(p.warnings, plain.Line(it.Path)+" leaves the exports: "+WhyNot(x.pool, it))
		case doubtOf(it) != "" && !wasMarked:
			warning := plain.Line(it.Path) + " is marked as a rule to check first: " + WhyNot(x.pool, it)
			p.warnings = append(p.warnings, warning)
		}
	}
}

// WhyNot says why a gated item may not be relied on, and what repairs that.
func WhyNot(pool *standing.Pool, it *standing.Item) string {
	why := "it is " + string(it.Reason) + " (" + plain.Line(advice.Explain(it.Cause)) + ")"
	if repair := advice.Command(pool.Repairs(it)...); repair != "" {
		why += "; repair: " + repair
	}
	return why
}

func (x exports) rules() ([]*rule, error) {
	var items []*standing.Item
	for _, it := range x.pool.Items {
		switch {
		case it.Place.Shelf != tiers.Push || it.Origin != standing.FromTrunk:
		case it.Reason == standing.Unverified:
			return nil, errUnverified
		case Takes(it):
			items = append(items, it)
		}
	}
	docs := make([]*item.Doc, len(items))
	err := x.pool.Texts(items, func(i int, data []byte) { docs[i] = item.Parse(items[i].Path, bytes.Clone(data)) })
	if err != nil {
		return nil, err
	}
	rules := make([]*rule, len(items))
	for i, it := range items {
		rules[i] = newRule(x.pool.Snapshot(), docs[i], it.Facts.SourceCaveats)
		for _, b := range it.Broken() {
			rules[i].broken = append(rules[i].broken, b.Fate()) // A squash would change the commit.
		}
		rules[i].doubt = doubtOf(it)
	}
	return rules, nil
}

// Takes reports whether exports hold an item.
func Takes(it *standing.Item) bool { return it.Exportable() }

// addTo makes the plan part of a change, and reports whether that changes anything.
func (p *plan) addTo(c *commit.Change) bool {
	paths := p.outdated()
	for _, path := range paths {
		if wants := p.files[path].wants; len(wants) == 0 {
			c.Remove(path)
		} else {
			c.Write(path, wants)
		}
	}
	return len(paths) > 0
}
