package gate

import (
	"cmp"
	"path"
	"slices"

	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/provenance"
	"poolgit/internal/snapshot"
)

// A Kind is what a commit did to a gated path.
type Kind string

// The kinds of event.
const (
	Added   Kind = "added"
	Edited  Kind = "edited"
	Removed Kind = "removed"
)

// An Event is one commit's own change to one gated path.
type Event struct {
	Commit git.ID
	Path   string
	Kind   Kind
	From   string // the gated path that it was moved from, with its body unchanged
	Detail string // what happened, where Kind does not say enough
	Doubt  bool   // a shallow clone hides whether this commit made the change
}

func (e Event) String() string {
	switch {
	case e.Detail != "":
		return e.Detail
	case e.From != "":
		return "moved here from " + e.From
	}
	return string(e.Kind)
}

// A Ledger is the gate's record of a history: each gated change, and the
// warrants that go with them. A commit's entries depend on that commit and its
// ancestors alone, so a ledger can be stored and extended.
type Ledger struct {
	Graph
	Events   []Event                       // in the order of Nodes
	Warrants map[git.ID]provenance.Warrant // of the commits that have events or ratify

	byPath    map[string][]Event
	movesFrom map[string][]Event
	ratifiers map[string][]git.ID // by the path or folder that they name
}

// Extend adds commits, whose parents come before them or are in the ledger already.
func (l *Ledger) Extend(history History, pools *snapshot.Pools, commits []git.Commit, progress func(done, total int)) {
	l.trace(history, pools, commits, progress, func(step) {})
}

// Prune drops every commit that tip does not lead to, and returns their part of the ledger.
func (l *Ledger) Prune(tip git.ID) (events []Event, warrants []provenance.Warrant) {
	dropped := l.keepAncestors(tip)
	l.Events = slices.DeleteFunc(l.Events, func(e Event) bool {
		if dropped[e.Commit] {
			events = append(events, e)
		}
		return dropped[e.Commit]
	})
	for commit := range dropped {
		warrants = append(warrants, l.Warrants[commit])
		delete(l.Warrants, commit)
	}
	l.byPath = nil
	return events, warrants
}

func (l *Ledger) prepare() {
	if l.byPath != nil {
		return
	}
	l.byPath, l.movesFrom, l.ratifiers = map[string][]Event{}, map[string][]Event{}, map[string][]git.ID{}
	for _, e := range l.Events {
		l.byPath[e.Path] = append(l.byPath[e.Path], e)
		if e.From != "" {
			l.movesFrom[e.From] = append(l.movesFrom[e.From], e)
		}
	}
	for commit, w := range l.Warrants {
		for _, name := range w.Ratifies {
			l.ratifiers[name] = append(l.ratifiers[name], commit)
		}
	}
}

// Refused reports whether an event still lacks its warrant: its commit has none,
// and no later one ratifies the path, or a path that the file was moved to.
func (l *Ledger) Refused(e Event) bool {
	return (e.Doubt || !l.Warrants[e.Commit].Valid()) && !l.ratified(e.Path, e.Commit)
}

func (l *Ledger) ratified(name string, since git.ID) bool {
	return len(l.ratifications(name, since)) > 0 || slices.ContainsFunc(l.movesFrom[name], func(move Event) bool {
		return !l.Leads(move.Commit, since) && l.ratifiedAfter(move, since) // the move may be on another branch
	})
}

// ratifiedAfter reports whether a commit that follows both a move and since ratifies where the file went.
func (l *Ledger) ratifiedAfter(move Event, since git.ID) bool {
	return slices.ContainsFunc(l.ratifications(move.Path, move.Commit), func(commit git.ID) bool { return l.Leads(since, commit) }) ||
		slices.ContainsFunc(l.movesFrom[move.Path], func(next Event) bool { return l.Before(move.Commit, next.Commit) && l.ratifiedAfter(next, since) })
}

// ratifications returns the commits from since on that ratify a path.
func (l *Ledger) ratifications(name string, since git.ID) []git.ID {
	l.prepare()
	var commits []git.ID
	for name = plain.NFC(name); len(l.ratifiers) > 0; name = path.Dir(name) {
		for _, commit := range l.ratifiers[name] {
			if l.Leads(since, commit) {
				commits = append(commits, commit)
			}
		}
		if name == "." || name == "/" {
			break
		}
	}
	return commits
}

// Withdraws reports whether a commit retracts or deletes the gated file at a path.
// A move to another gated path does neither.
func (l *Ledger) Withdraws(commit git.ID, name string) bool {
	l.prepare()
	return slices.ContainsFunc(l.byPath[name], func(e Event) bool { return e.Commit == commit && e.Kind == Removed }) &&
		!slices.ContainsFunc(l.movesFrom[name], func(e Event) bool { return e.Commit == commit })
}

// RefusedRemovals returns the retractions and deletions that still lack a warrant, by
// path, of files that have not come back since.
func (l *Ledger) RefusedRemovals() []Event {
	var removals []Event
	for _, e := range l.Events {
		if e.Kind == Removed && !e.Doubt && l.Refused(e) && l.Withdraws(e.Commit, e.Path) &&
			!slices.ContainsFunc(l.byPath[e.Path], func(later Event) bool { return l.Before(e.Commit, later.Commit) }) {
			removals = append(removals, e)
		}
	}
	slices.SortFunc(removals, func(a, b Event) int { return cmp.Or(cmp.Compare(a.Path, b.Path), l.Order(a.Commit, b.Commit)) })
	return removals
}
