package action

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"poolgit/internal/gate"
	"poolgit/internal/item"
	"poolgit/internal/tiers"
)

// A change is the net effect of a landing on one gated path.
type change struct {
	path    string
	kind    gate.Kind
	from    string   // the gated path that it was moved from
	reaches bool     // agents get it without asking
	grounds []string // of the commits that changed or ratified it
	meta    *item.Meta
}

// changes returns what enters, changes and leaves the canonical tier, by path.
func (l *landing) changes() []change {
	ledger, tip := l.verdict.Ledger, l.verdict.Pools.At(l.Tip)
	byPath := map[string][]gate.Event{}
	moved := map[string]bool{}
	for _, e := range ledger.Events {
		byPath[e.Path], moved[e.From] = append(byPath[e.Path], e), true
	}
	var changes []change
	for _, path := range slices.Sorted(maps.Keys(byPath)) {
		first, f, place := byPath[path][0], tip.File(path), tip.Policy.Place(path)
		c := change{path: path, kind: gate.Edited, from: first.From, reaches: place.HighReach(), meta: tip.Archive.Meta(f)}
		switch remains := f.Exists() && place.Gated(); {
		case !remains && (first.Kind == gate.Added || moved[path]), strings.HasSuffix(path, "/.gitkeep") && f.IsFile() && !place.Surface:
			continue
		case !remains:
			c.kind, c.reaches, c.meta = gate.Removed, false, new(item.Meta)
		case first.Kind == gate.Added && first.From == "":
			c.kind = gate.Added
		}
		for _, e := range byPath[path] {
			c.grounds = append(c.grounds, ledger.Warrants[e.Commit].Grounds)
		}
		for _, pin := range ledger.Life(path).Pins {
			c.grounds = append(c.grounds, ledger.Warrants[pin.Commit].Grounds)
		}
		c.grounds = slices.DeleteFunc(sorted(c.grounds), func(grounds string) bool { return grounds == "" })
		changes = append(changes, c)
	}
	return changes
}

// gated reports whether gated files change.
func (l *landing) gated() bool {
	return len(l.verdict.Ledger.Events) > 0 || slices.ContainsFunc(l.verdict.Findings, func(f gate.Finding) bool { return f.Rule == gate.TrunkRewritten })
}

// warranted returns the paths whose changes need a warrant.
func (l *landing) warranted() []string {
	var paths []string
	for _, e := range l.verdict.Ledger.Events {
		paths = append(paths, e.Path)
	}
	for _, c := range l.verdict.Compactions {
		paths = append(paths, c.Path)
	}
	return sorted(paths)
}

// ratified returns the paths and folders that the landing ratifies.
func (l *landing) ratified() []string {
	var names []string
	for _, w := range l.verdict.Ledger.Warrants {
		names = append(names, w.Ratifies...)
	}
	return sorted(names)
}

// groundsFor returns the grounds of the commits that ratify a name.
func (l *landing) groundsFor(name string) []string {
	var grounds []string
	for _, w := range l.verdict.Ledger.Warrants {
		if slices.Contains(w.Ratifies, name) {
			grounds = append(grounds, w.Grounds)
		}
	}
	return sorted(grounds)
}

// vouched returns all that an approver vouches for.
func (l *landing) vouched() []string { return sorted(append(l.warranted(), l.ratified()...)) }

// covers reports whether ratifying those names ratifies the path.
func covers(names []string, path string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return tiers.Within(path, name) })
}

func sorted(names []string) []string {
	slices.Sort(names)
	return slices.Compact(names)
}

// some names the first few of many.
func some(names []string) string {
	const shown = 3
	if len(names) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
	}
	return strings.Join(names, ", ")
}
