package gate

import (
	"slices"

	"poolgit/internal/git"
)

// A Pin is a warranted commit that made an item gated or ratified it: the state of the repository that the item
// was checked against.
type Pin struct {
	Commit git.ID
	Path   string // the item's path in that commit
}

// A Life is what a ledger holds about the file that is now at a gated path.
type Life struct {
	Events   []Event // since it was last added anew, through its moves, oldest first
	Refused  []Event // those of them that still lack a warrant, and such edits made beside a move
	Pins     []Pin   // the last ones, newest first; several where branches each have one
	Renewals []Pin   // every pin that it has had, newest first
}

// Life returns the life of the file at a gated path.
func (l *Ledger) Life(path string) Life {
	life := Life{Events: l.lineage(path, "")}
	slices.SortStableFunc(life.Events, func(a, b Event) int { return l.Order(a.Commit, b.Commit) })
	var arrivals []Event
	for _, e := range life.Events {
		if l.Refused(e) {
			life.Refused = append(life.Refused, e)
		}
		if e.arrives() {
			arrivals = append(arrivals, e)
		}
		// Git carries into a moved file what another branch did to it under its old name.
		for _, beside := range l.eventsAt(e.From) {
			if beside.Kind == Edited && l.concurrent(beside.Commit, e.Commit) && l.Refused(beside) {
				life.Refused = append(life.Refused, beside)
			}
		}
	}
	life.Renewals = l.pins(arrivals)
	for _, pin := range life.Renewals {
		if !slices.ContainsFunc(life.Pins, func(later Pin) bool { return l.Leads(pin.Commit, later.Commit) }) {
			life.Pins = append(life.Pins, pin)
		}
	}
	return life
}

// lineage returns the events of the file at a path, before a move away from it if there is one.
func (l *Ledger) lineage(path string, move git.ID) []Event {
	var arrivals, lineage []Event
	for _, e := range slices.Backward(l.eventsAt(path)) {
		replacedSince := slices.ContainsFunc(arrivals, func(anew Event) bool { return l.Before(e.Commit, anew.Commit) })
		if replacedSince || move != "" && !l.Before(e.Commit, move) {
			continue
		}
		lineage = append(lineage, e)
		if e.arrives() {
			arrivals = append(arrivals, e)
		}
		if e.From != "" {
			lineage = append(lineage, l.lineage(e.From, e.Commit)...)
		}
	}
	return lineage
}

// pins returns the pins of a file that arrived at its paths by these events, newest first.
//
//	A ── B ── C ── D ── E    A adds a.md, B ratifies a.md, C moves it to b.md,
//	                         D ratifies a.md, and E ratifies b.md.
//
// The arrivals are A and C. The pins are E, B and A: a move is none, and D names a path that
// the file had left. If A had no warrant, and neither B nor E were there, D would be the pin.
func (l *Ledger) pins(arrivals []Event) []Pin {
	var pins, byOldName []Pin
	for _, e := range arrivals {
		if e.From == "" && !e.Doubt && l.Warrants[e.Commit].Valid() {
			pins = append(pins, Pin{e.Commit, e.Path})
		}
		for _, commit := range l.ratifications(e.Path, e.Commit) {
			latest := e
			for _, later := range arrivals {
				movesOn := later.From == latest.Path && l.Before(latest.Commit, later.Commit)
				if movesOn && l.Leads(later.Commit, commit) {
					latest = later
				}
			}
			if latest == e || latest.Commit == commit {
				pins = append(pins, Pin{commit, latest.Path})
			} else {
				byOldName = append(byOldName, Pin{commit, latest.Path})
			}
		}
	}
	// Ratifying a path that the file has left renews nothing, but it does supply a first warrant.
	if pins == nil {
		pins = byOldName
	}
	slices.SortFunc(pins, func(a, b Pin) int { return l.Order(b.Commit, a.Commit) })
	return slices.Compact(pins)
}
