// Package export writes the push items into the files that agents load by themselves.
//
// An export holds only the items that would be sound and in no conflict if its
// commit were the trunk, each with its scope and conditions. It touches no text
// but its own, and no item's text can end it or pass for another item. The same
// commit and day give the same bytes.
package export

import (
	"bytes"
	"cmp"
	"errors"
	"maps"
	"slices"

	"poolgit/internal/advice"
	"poolgit/internal/agents"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/snapshot"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
	"poolgit/internal/verbs"
)

// errUnverified keeps a shallow clone from emptying the exports.
var errUnverified = errors.New("this clone is too shallow to verify the push items, so the exports cannot be judged; run `git fetch --unshallow`")

// A plan says what the exports of a commit should be.
type plan struct {
	files    map[string]planned
	warnings []string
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
	return slices.DeleteFunc(slices.Sorted(maps.Keys(p.files)), func(path string) bool { return sameLines(p.files[path].has, p.files[path].wants) })
}

func sameLines(a, b []byte) bool {
	lf := func(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")) }
	return bytes.Equal(a, b) || bytes.Equal(lf(a), lf(b))
}

// exports are the four agents' targets in the commit that a pool was read at.
type exports struct {
	pool    *standing.Pool
	view    snapshot.Snapshot
	targets map[agents.Agent]target
}

func exportsOf(pool *standing.Pool) exports {
	x := exports{pool, pool.Snapshot(), map[agents.Agent]target{}}
	for _, agent := range agents.All {
		x.targets[agent] = targetOf(x.view, agent)
	}
	return x
}

// existing returns the agents that have an export, and any others that are named.
func (x exports) existing(named ...agents.Agent) []agents.Agent {
	return slices.DeleteFunc(slices.Clone(agents.All), func(a agents.Agent) bool { return !x.targets[a].exists() && !slices.Contains(named, a) })
}

// ignored reports whether Git ignores the place of an agent's export.
func (x exports) ignored(agent agents.Agent) bool {
	ignored, _ := x.pool.Repo.Ignored([]string{x.targets[agent].sample()}) // if Git cannot say, the commit will fail too
	return len(ignored) > 0
}

// plan works out the exports of some agents.
func (x exports) plan(which []agents.Agent) (*plan, error) {
	p := &plan{files: map[string]planned{}}
	if len(which) == 0 {
		return p, x.pool.Archive.Err()
	}
	rules, err := x.rules()
	for _, agent := range which {
		if err == nil {
			err = x.targets[agent].write(p, rules)
		}
	}
	x.noteDropped(p)
	return p, cmp.Or(err, x.pool.Archive.Err())
}

// noteDropped warns of each push item that the exports hold, and would no longer.
func (x exports) noteDropped(p *plan) {
	outdated := p.outdated()
	for _, it := range x.pool.Items {
		if it.Place.Shelf != tiers.Push || it.Origin != standing.FromTrunk || Takes(it) {
			continue
		}
		line := []byte(label + code(it.Path))
		if slices.ContainsFunc(outdated, func(path string) bool { return bytes.Contains(p.files[path].has, line) }) {
			p.warnings = append(p.warnings, plain.Line(it.Path)+" leaves the exports: "+WhyNot(x.pool, it))
		}
	}
}

// WhyNot says why exports do not hold a gated item, and what repairs that.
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
	docs, rules := make([]*item.Doc, len(items)), make([]*rule, len(items))
	err := x.pool.Texts(items, func(i int, data []byte) { docs[i] = item.Parse(items[i].Path, bytes.Clone(data)) })
	for i := 0; i < len(docs) && err == nil; i++ {
		rules[i] = newRule(x.view, docs[i], items[i].Facts.SourceCaveats)
	}
	return rules, err
}

// Takes reports whether exports hold an item.
func Takes(it *standing.Item) bool {
	return it != nil && it.Reach() == tiers.ReachPush && it.Reason == standing.Warranted
}

// addTo makes the plan part of a change, and reports whether that changes anything.
func (p *plan) addTo(c *verbs.Change) bool {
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
