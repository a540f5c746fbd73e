package standing

import (
	"cmp"
	"slices"

	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/provenance"
	"poolgit/internal/snapshot"
)

// A trail is what has become of an item's world since one pin.
type trail struct {
	pin        gate.Pin
	stale, cut *Cause
	caveats    []Caveat
	lineage    []string // what its present sources led to
}

// harm ranks trails, so that the least harmed can be chosen.
func (t trail) harm() int {
	switch {
	case t.stale != nil:
		return 2
	case t.cut != nil:
		return 1
	}
	return 0
}

// A citing is a source, and the commit from which an item named it.
type citing struct {
	source string
	since  git.ID
}

// follow checks each source over the time in which the item named it: from the
// pin or the edit that added it, to the tip or to just before the edit that dropped it.
func (x *examiner) follow(f git.File, life gate.Life, pin gate.Pin) trail {
	t := trail{pin: pin}
	begun, dropped := x.sourceEdits(life, pin)
	// A change of policy can make a source a pool path, or a pool path mere text.
	current := x.tip.Sources(f)
	for _, source := range current {
		if !slices.ContainsFunc(begun, func(c citing) bool { return c.source == source }) {
			begun = append(begun, citing{source, pin.Commit})
		}
	}
	if then := x.pools.At(pin.Commit).Policy; !then.SameGate(x.tip.Policy) {
		current = append(current, then.ResolveAll(f.Path, x.archive.Meta(f).Sources)...)
	}
	for _, c := range begun {
		ends := dropped[c.source]
		end := slices.IndexFunc(ends, func(end git.ID) bool { return x.ledger.Before(c.since, end) })
		switch {
		case end >= 0:
			x.followDropped(&t, c, ends[end])
		case slices.Contains(current, c.source):
			x.followToTip(&t, c)
		}
	}
	return t
}

// followToTip checks a source that the item still names, and gathers its caveats.
func (x *examiner) followToTip(t *trail, c citing) {
	from := x.pools.At(c.since)
	files := provenance.Lineage(from, c.source)
	t.cut = cmp.Or(t.cut, x.firstCut(files, from, x.tip))
	for _, file := range files {
		t.lineage = append(t.lineage, file.Path)
		for _, text := range x.archive.Meta(file).Caveats {
			if !slices.ContainsFunc(t.caveats, func(known Caveat) bool { return known.Text == text }) {
				t.caveats = append(t.caveats, Caveat{file.Path, text})
			}
		}
	}
}

// followDropped checks a source up to the commit that dropped it.
func (x *examiner) followDropped(t *trail, c citing, end git.ID) {
	from, last := x.pools.At(c.since), x.pools.At(x.archive.FirstParent(end))
	t.cut = cmp.Or(t.cut, x.firstCut(provenance.Lineage(from, c.source), from, last))
	if t.cut == nil && x.ledger.Withdraws(end, from.File(c.source).Path) {
		t.cut = &Cause{Kind: SourceWithdrawn, Path: c.source}
	}
}

func (x *examiner) firstCut(files []git.File, from, to snapshot.Snapshot) *Cause {
	cuts := x.cuts.Among(files, from, to)
	if cuts == nil {
		return nil
	}
	return &Cause{Kind: SourceCut, Path: cuts[0].Path, Loss: cuts[0].Loss}
}

// sourceEdits returns where the item began to name each source, and where it ceased to, oldest first.
func (x *examiner) sourceEdits(life gate.Life, pin gate.Pin) (begun []citing, dropped map[string][]git.ID) {
	for _, source := range x.sourcesAt(pin.Commit, pin.Path) {
		begun = append(begun, citing{source, pin.Commit})
	}
	dropped = map[string][]git.ID{}
	for _, e := range life.Events {
		if e.Kind != gate.Edited && e.From == "" || x.ledger.Leads(e.Commit, pin.Commit) {
			continue
		}
		parents := x.archive.Parents(e.Commit)
		namedBy := map[string]int{} // how many of the parents name each source
		for _, parent := range parents {
			for _, source := range x.sourcesAt(parent, cmp.Or(e.From, e.Path)) {
				namedBy[source]++
			}
		}
		for _, source := range x.sourcesAt(e.Commit, e.Path) {
			if namedBy[source] == 0 {
				begun = append(begun, citing{source, e.Commit})
			}
			delete(namedBy, source)
		}
		for source, count := range namedBy {
			if count == len(parents) { // otherwise a merge only follows one of its sides
				dropped[source] = append(dropped[source], e.Commit)
			}
		}
	}
	return begun, dropped
}

func (x *examiner) sourcesAt(commit git.ID, path string) []string {
	pool := x.pools.At(commit)
	return distinct(pool.Sources(pool.File(path)))
}
