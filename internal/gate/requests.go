package gate

import (
	"cmp"
	"slices"

	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/tiers"
)

// requestChanges records those of the commit's events that need more than its own warrant.
func (s *settler) requestChanges(events []Event) {
	// What a commit carries over from a file that awaits approval still awaits it, whoever moves it.
	unapproved := map[string]*Request{}
	var droppedByMerge *Request
	for _, e := range events {
		if r := s.at.Unapproved(e.Path); r != nil {
			unapproved[e.Path] = r
			if len(s.commit.Parents) > 1 && e.Kind == Removed {
				droppedByMerge = r
			}
		}
	}
	for _, e := range events {
		if s.exempt(e) {
			continue
		}
		carried := unapproved[e.From]
		if e.Kind != Removed {
			carried = cmp.Or(carried, droppedByMerge)
		}
		needsSignature := len(s.rules.withIncomingKeys(e.Path, s.pool).signed()) > 0
		if unapproved[e.Path] != nil || needsSignature {
			s.due[e.Path] = true
		}
		if !s.selfApproved() || needsSignature || carried != nil {
			s.request(e, carried)
		}
	}
}

func (s *settler) request(e Event, carried *Request) {
	r := Request{
		Commit: e.Commit, Path: e.Path, Kind: ToChange, Before: e.Before, What: e.String(), Agent: s.warrant.Agent,
		Lasting: len(s.commit.Parents) > 1 || e.Regated,
		Carried: carried != nil,
		Vouched: s.selfApproved() && carried == nil,
	}
	if carried != nil {
		r.Agent = cmp.Or(r.Agent, carried.Agent)
	}
	if e.Kind == Added { // taking a file away and putting it back would give it a new pin
		approved, _ := s.at.lastApproved(s.pools, e.Path, append(s.at.Open(e.Path), r))
		r.Renews = approved.Exists()
	}
	s.addRequest(r)
}

// exempt reports whether an event needs no approval, because it only starts the pool: the first policy
// unless it has keys, the surfaces that were there already, and the files that keep the empty folders.
func (s *settler) exempt(e Event) bool {
	switch {
	case e.Doubt || len(s.rules) == 0:
		return true
	case !s.first:
		return false
	case e.Path == tiers.PolicyFile:
		return !s.pool.Policy.Signed()
	}
	place := s.pool.Policy.Place(e.Path)
	return e.Regated && place.Surface || place.Dotfile && e.After.ID == git.Hash(nil, len(e.Commit))
}

// requestRatifications records each path that the commit ratifies, unless its own warrant approves that.
// Then its ratification is a person's word on all that was waiting there.
func (s *settler) requestRatifications() {
	if s.warrant.Ratifies == nil || s.commit.Cut {
		return
	}
	if s.selfApproved() {
		for _, path := range covered(s.warrant.Ratifies, s.at.byPath().approvals) {
			s.due[path] = true
		}
		return
	}
	for _, path := range covered(s.warrant.Ratifies, s.at.byPath().events) {
		now := gatedAt(s.pool, path)
		lacksWarrant := func(e Event) bool { return e.Doubt || !s.at.Warrants[e.Commit].Valid() }
		if !now.Exists() && !slices.ContainsFunc(s.at.eventsAt(path), lacksWarrant) {
			continue // there is nothing to renew or to repair
		}
		s.addRequest(Request{
			Commit: s.commit.ID, Path: path, Kind: ToRatify, Before: now, What: "ratified",
			Agent: s.warrant.Agent, Renews: true,
		})
	}
}

// covered returns the sorted paths in an index that some Ratifies lines name.
func covered[T any](names []string, index map[string]T) []string {
	isFile := func(name string) bool {
		_, listed := index[name]
		return listed && plain.ASCII(name) && item.Markdown(name)
	}
	if !slices.ContainsFunc(names, func(name string) bool { return !isFile(name) }) {
		return slices.Compact(slices.Sorted(slices.Values(names))) // this spares trying every path
	}
	named := tiers.NewPathSet(names...)
	var paths []string
	for path := range index {
		if named.Covers(path) {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths
}

// requested reports whether what a commit did at a path asked for an approval.
func (l *Ledger) requested(commit git.ID, path string) bool {
	log := l.byPath().approvals[path]
	return log != nil && slices.ContainsFunc(log.requests, func(r Request) bool { return r.Commit == commit })
}

func (s *settler) addRequest(r Request) {
	s.ledger.addRequest(r)
	s.due[r.Path] = true
	s.waiting[r.Path] = true
}
