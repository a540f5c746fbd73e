package standing

import (
	"cmp"
	"slices"

	"poolgit/internal/claims"
	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/provenance"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
)

// A trail is what has become of an item's sources and watched files since one pin.
type trail struct {
	pin     gate.Pin
	checked claims.Fingerprint // the world in which it was checked, where a command recorded that
	watched claims.Watched
	cut     *Cause
	caveats []Caveat
	lineage []string // what its present sources led to
}

// harm ranks trails, so that the least harmed can be chosen.
func (t trail) harm() int {
	switch {
	case t.watched.Lapse != nil:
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
	t := trail{pin: pin, checked: x.fingerprint(pin)}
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
		case slices.Contains(current, c.source): // dropping it and naming it again hides nothing
			x.followToTip(&t, c)
		case end >= 0:
			x.followDropped(&t, c, ends[end], current)
		}
	}
	return t
}

// followToTip checks a source that the item still names, and gathers its caveats.
func (x *examiner) followToTip(t *trail, c citing) {
	from := x.pools.At(c.since)
	files := provenance.Lineage(from, c.source)
	t.cut = cmp.Or(t.cut, x.firstCut(t, files, from, x.tip))
	for _, file := range files {
		t.lineage = append(t.lineage, file.Path)
		for _, text := range x.archive.Meta(file).Caveats {
			if !slices.ContainsFunc(t.caveats, func(known Caveat) bool { return known.Text == text }) {
				t.caveats = append(t.caveats, Caveat{file.Path, text})
			}
		}
	}
}

// followDropped checks a source up to the commit that dropped it. A gated source that was
// not sound then leaves its lapse behind, unless it only moved to one of the current sources.
func (x *examiner) followDropped(t *trail, c citing, end git.ID, current []string) {
	from := x.pools.At(c.since)
	last := x.pools.At(x.archive.FirstParent(end))
	t.cut = cmp.Or(t.cut, x.firstCut(t, provenance.Lineage(from, c.source), from, last))
	if t.cut != nil || !from.Policy.Place(c.source).GatedItem() {
		return
	}
	path := x.ledger.MovedTo(from.File(c.source).Path, c.since, last.Commit)
	if x.ledger.Withdraws(end, path) {
		t.cut = &Cause{Kind: SourceWithdrawn, Path: c.source}
		return
	}
	if tiers.NewPathSet(current...).Has(x.ledger.MovedTo(path, last.Commit, x.tip.Commit)) {
		return
	}
	day := item.DateOf(x.archive.Authors([]git.ID{end})[end].Time)
	earlier := newExaminer(x.archive, x.pools, claims.NewTree(last), x.ledger.At(last.Commit))
	if reason := earlier.reasonOn(day, path, map[string]bool{}); reason != Warranted {
		t.cut = &Cause{Kind: SourceDropped, Path: c.source, Reason: reason, Commit: end}
	}
}

// reasonOn returns the standing of one gated file on a day, with that of its gated sources.
// The files in visited have been found sound, or are being looked at.
func (x *examiner) reasonOn(day item.Date, path string, visited map[string]bool) Reason {
	file := x.tip.File(path)
	if visited[path] || !file.Exists() {
		return Warranted
	}
	visited[path] = true
	facts := x.examineAll([]git.File{file}, nil)
	resolveDecisions(facts)
	judgeClaims(facts, new(record), x.tree, nil)
	if reason, _ := facts[0].reason(facts[0].Place, day); reason != Warranted {
		return reason
	}
	for _, source := range facts[0].GatedSources {
		if x.reasonOn(day, source, visited) != Warranted {
			return SourceLapsed
		}
	}
	return Warranted
}

// firstCut returns the first of a source's files that has lost something between two commits.
// A gated file that has only moved is compared at its new path.
// For the files of the pin, the versions that were checked count.
func (x *examiner) firstCut(t *trail, files []git.File, from, to snapshot.Snapshot) *Cause {
	if from.Commit == t.pin.Commit && !t.checked.Empty() {
		files = slices.Clone(files)
		for i, f := range files {
			var known bool
			files[i], known = t.checked.Source(x.archive, f)
			if !known {
				return &Cause{Kind: SourceUnseen, Path: f.Path, Commit: from.Commit}
			}
		}
	}
	for _, cut := range x.cuts.Among(files, from, to) {
		moved := x.ledger.MovedTo(cut.Path, from.Commit, to.Commit)
		if moved != cut.Path && !to.File(cut.Path).Exists() {
			cut.Loss = provenance.Lost(from, to.File(moved), from.File(cut.Path))
		}
		if cut.Loss.Any() {
			return &Cause{Kind: SourceCut, Path: cut.Path, Loss: cut.Loss}
		}
	}
	return nil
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
