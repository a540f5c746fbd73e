package action

import (
	"maps"
	"slices"
	"strings"

	"poolgit/internal/gate"
	"poolgit/internal/item"
	"poolgit/internal/standing"
	"poolgit/internal/view"
)

// A change is the net effect of a landing on one gated path.
type change struct {
	path    string
	kind    gate.Kind
	from    string   // the gated path that it was moved from
	reaches bool     // agents get it without asking
	grounds []string // of the commits that changed or ratified it
	meta    *item.Meta

	text       []string // its lines, if it is quoted
	neighbours []view.Quote
	warrant    standing.Warrant // It is the one behind the present words.
}

// changes returns what enters, changes and leaves the canonical tier, by path.
func (l *landing) changes() []change {
	byPath := map[string][]gate.Event{}
	moved := map[string]bool{}
	for _, e := range l.verdict.Ledger.Events {
		byPath[e.Path] = append(byPath[e.Path], e)
		moved[e.From] = true
	}
	var changes []change
	for _, path := range slices.Sorted(maps.Keys(byPath)) {
		c, shown := l.netChange(byPath[path], moved[path])
		if shown {
			changes = append(changes, c)
		}
	}
	return changes
}

// netChange sums up the events of one path, and reports whether the outcome is worth showing.
func (l *landing) netChange(events []gate.Event, movedAway bool) (c change, shown bool) {
	first := events[0]
	tip := l.verdict.Pools.At(l.Tip)
	file := tip.File(first.Path)
	place := tip.Policy.Place(first.Path)
	remains := file.Exists() && place.Gated()
	placeholder := strings.HasSuffix(first.Path, "/.gitkeep") && file.IsFile() && !place.Surface
	if placeholder || !remains && (first.Kind == gate.Added || movedAway) {
		return change{}, false
	}
	c = change{path: first.Path, kind: gate.Removed, from: first.From, meta: new(item.Meta)}
	if remains {
		c.kind = gate.Edited
		c.reaches = place.HighReach()
		c.meta = tip.Archive.Meta(file)
	}
	if remains && first.Kind == gate.Added && first.From == "" {
		c.kind = gate.Added
	}
	ledger := l.verdict.Ledger
	for _, e := range events {
		c.grounds = append(c.grounds, ledger.Warrants[e.Commit].Grounds)
	}
	for _, pin := range ledger.Life(first.Path).Pins {
		c.grounds = append(c.grounds, ledger.Warrants[pin.Commit].Grounds)
	}
	c.grounds = slices.DeleteFunc(sorted(c.grounds), func(grounds string) bool { return grounds == "" })
	return c, true
}

// gated reports whether gated files change.
func (l *landing) gated() bool {
	rewrites := func(f gate.Finding) bool { return f.Rule == gate.TrunkRewritten }
	return len(l.verdict.Ledger.Events) > 0 || slices.ContainsFunc(l.verdict.Findings, rewrites)
}

// warranted returns the paths whose changes need a warrant.
func (l *landing) warranted() []string { return l.verdict.NeedingWarrant() }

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

func sorted(names []string) []string {
	slices.Sort(names)
	return slices.Compact(names)
}
