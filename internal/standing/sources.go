package standing

import (
	"fmt"
	"slices"

	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/provenance"
)

// A trail is what has become of an item's world since one pin.
type trail struct {
	pin        gate.Pin
	stale, cut string
	caveats    []Caveat
	lineage    []string // what its present sources led to
}

func (t trail) harm() int {
	switch {
	case t.stale != "":
		return 2
	case t.cut != "":
		return 1
	}
	return 0
}

// A mark is the commit at which an item began or ceased to name a source.
type mark struct {
	source string
	commit git.ID
}

// follow checks each source over the time in which the item named it: from the
// pin or the edit that added it, to the tip or to just before the edit that dropped it.
func (x *examiner) follow(f git.File, life gate.Life, pin gate.Pin) trail {
	t := trail{pin: pin}
	added, dropped := x.marks(life, pin)
	// A change of policy can make a source a pool path, or a pool path mere text.
	current := x.tip.Sources(f)
	for _, source := range current {
		if !slices.ContainsFunc(added, func(m mark) bool { return m.source == source }) {
			added = append(added, mark{source, pin.Commit})
		}
	}
	if then := x.pools.At(pin.Commit).Policy; !then.SameGate(x.tip.Policy) {
		current = append(current, provenance.PoolPaths(then, f.Path, x.pools.Meta(f).Sources)...)
	}
	for _, start := range added {
		from, ended := x.pools.At(start.commit), false
		for _, end := range dropped[start.source] {
			if x.ledger.Before(start.commit, end) {
				x.compare(&t, start.source, from, x.pools.At(x.pools.Parents(end)[0]))
				if t.cut == "" && x.ledger.Withdraws(end, from.File(start.source).Path) {
					t.cut = fmt.Sprintf("its source %s was retracted or deleted", start.source)
				}
				ended = true
				break
			}
		}
		if ended || !slices.Contains(current, start.source) {
			continue
		}
		for _, file := range x.compare(&t, start.source, from, x.tip) {
			t.lineage = append(t.lineage, plain.NFC(file.Path))
			for _, text := range x.pools.Meta(file).Caveats {
				if !slices.ContainsFunc(t.caveats, func(c Caveat) bool { return c.Text == text }) {
					t.caveats = append(t.caveats, Caveat{file.Path, text})
				}
			}
		}
	}
	return t
}

// marks returns where the item began to name each source, and where it ceased to, oldest first.
func (x *examiner) marks(life gate.Life, pin gate.Pin) (added []mark, dropped map[string][]git.ID) {
	sources := func(commit git.ID, path string) []string {
		view := x.pools.At(commit)
		return distinct(view.Sources(view.File(path)))
	}
	for _, source := range sources(pin.Commit, pin.Path) {
		added = append(added, mark{source, pin.Commit})
	}
	dropped = map[string][]git.ID{}
	for _, e := range life.Events {
		if e.Kind != gate.Edited && e.From == "" || x.ledger.Leads(e.Commit, pin.Commit) {
			continue
		}
		parents, was := x.pools.Parents(e.Commit), e.Path
		if e.From != "" {
			was = e.From
		}
		named := map[string]int{}
		for _, parent := range parents {
			for _, source := range sources(parent, was) {
				named[source]++
			}
		}
		for _, source := range sources(e.Commit, e.Path) {
			if named[source] == 0 {
				added = append(added, mark{source, e.Commit})
			}
			delete(named, source)
		}
		for source, n := range named {
			if n == len(parents) { // otherwise a merge only follows one of its sides
				dropped[source] = append(dropped[source], e.Commit)
			}
		}
	}
	return added, dropped
}

// compare notes the first cut in what a source led to, and returns those files.
func (x *examiner) compare(t *trail, source string, from, to provenance.View) []git.File {
	files := from.Lineage(source)
	for _, old := range files {
		if t.cut != "" {
			break
		}
		pair := [2]git.File{old, to.File(old.Path)}
		if pair[0] == pair[1] {
			continue
		}
		lost, known := x.lost[pair]
		if !known {
			lost = from.Lost(pair[1], old)
			x.lost[pair] = lost
		}
		if lost != "" {
			t.cut = fmt.Sprintf("its source %s was cut: %s", old.Path, lost)
		}
	}
	return files
}
