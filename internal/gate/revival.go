package gate

import (
	"slices"

	"poolgit/internal/git"
)

// refuseRevivals asks for a new signature where a merge takes from one side a text that the other
// side has replaced or retracted meanwhile. An old approval is still good on a branch that starts before it.
//
//	A ── B ── C ── M    B adds a file with its approval, and C retracts it. D is a copy of B.
//	 \            /     The merge M is clean and brings the file back, so it asks for a signature.
//	  D ─────────
func (s *settler) refuseRevivals() {
	if len(s.rules.signed()) == 0 {
		return
	}
	for _, path := range s.ledger.repeatedPaths() {
		for _, parent := range s.commit.Parents {
			revives := func(other git.ID) bool { return s.revives(path, other, parent) }
			if !slices.ContainsFunc(s.commit.Parents, revives) {
				continue
			}
			informed := s.ledger.At(parent)
			approved, _ := informed.lastApproved(s.pools, path, informed.Open(path))
			s.addRequest(Request{
				Commit: s.commit.ID, Path: path, Kind: ToRejoin, Before: approved,
				What: "the merge brings back what the other side has replaced or retracted",
			})
		}
	}
}

// revives reports whether the merge takes from the stale parent what the informed one has given up.
func (s *settler) revives(path string, stale, informed git.ID) bool {
	onlyOn := func(side, other git.ID) []Event {
		return slices.DeleteFunc(s.at.eventsAt(path), func(e Event) bool {
			return !s.at.Leads(e.Commit, side) || s.at.Leads(e.Commit, other)
		})
	}
	brought := onlyOn(stale, informed)
	if len(brought) == 0 {
		return false
	}
	content := brought[len(brought)-1].After
	givenUp := slices.ContainsFunc(onlyOn(informed, stale), func(e Event) bool { return e.Before == content })
	return givenUp && gatedAt(s.pool, path) != gatedAt(s.pools.At(informed), path)
}

// repeatedPaths returns the sorted paths to which two events have given the same content.
func (l *Ledger) repeatedPaths() []string {
	index := l.byPath()
	if index.repeated != nil {
		return index.repeated
	}
	index.repeated = []string{}
	for path, events := range index.events {
		contents := map[git.Entry]bool{}
		for _, e := range events {
			contents[e.After] = true
		}
		if len(contents) < len(events) {
			index.repeated = append(index.repeated, path)
		}
	}
	slices.Sort(index.repeated)
	return index.repeated
}
