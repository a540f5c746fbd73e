package gate

import (
	"maps"
	"slices"

	"poolgit/internal/git"
	"poolgit/internal/provenance"
	"poolgit/internal/tiers"
)

// grantAll takes the commit as approved.
func (s *settler) grantAll() {
	for _, path := range s.at.Waiting() {
		s.ledger.addGrant(Grant{Commit: s.commit.ID, Path: path, Ratifies: true})
	}
}

// grant records the approvals of a path that the commit completes.
func (s *settler) grant(path string) {
	open := s.at.Open(path)
	rules := s.rules.withIncomingKeys(path, s.pool)
	signed := len(rules.signed()) > 0
	if open == nil && !signed {
		return
	}
	now := s.contentAt(path)
	approved, sole := s.at.lastApproved(s.pools, path, open)
	word, given := s.personsWord(path, now, open)
	var grants []Grant
	switch {
	case signed && (given || len(s.rules.signed()) > 0):
		grants = s.signedGrants(path, approved, now, rules)
	case given && !signed:
		grants = []Grant{word}
	}
	if grants == nil && sole && now == approved && undone(open, now) {
		grants = []Grant{{Path: path, Restores: true, Ratifies: !now.Exists()}}
	}
	for _, g := range grants {
		g.Commit = s.commit.ID
		s.ledger.addGrant(g)
	}
	if grants != nil && s.ledger.Open(path) == nil {
		delete(s.waiting, path)
	}
}

// contentAt returns the gated file that the commit has at a path. Its own event there spares asking Git.
func (s *settler) contentAt(path string) git.Entry {
	for _, e := range slices.Backward(s.ledger.eventsAt(path)) {
		if e.Commit == s.commit.ID {
			return e.After
		}
	}
	return gatedAt(s.pool, path)
}

// undone reports whether putting the last approved content back leaves nothing of the open changes.
func undone(open []Request, now git.Entry) bool {
	changes := slices.DeleteFunc(slices.Clone(open), func(r Request) bool { return r.Kind == ToRatify })
	remains := func(r Request) bool { return r.Lasting || r.Renews && now.Exists() }
	return len(changes) > 0 && !slices.ContainsFunc(changes, remains)
}

// personsWord returns the approval that the commit's message gives a path, where no key is asked for.
func (s *settler) personsWord(path string, now git.Entry, open []Request) (g Grant, given bool) {
	g.Path = path
	for _, approval := range s.warrant.Approves {
		if approval.Path == path && approval.Content == now {
			given = true
			g.Ratifies = g.Ratifies || approval.Ratifies
		}
	}
	if s.selfApproved() && s.warrant.Valid() && (s.ratifies(path) || s.replacesWhole(path)) {
		given = true
		g.Ratifies = true
	}
	return g, given || !slices.ContainsFunc(open, func(r Request) bool { return !r.Vouched })
}

func (s *settler) ratifies(path string) bool {
	for key := range tiers.KeyOf(path).Enclosing {
		if slices.Contains(s.at.byPath().ratifiers[key], s.commit.ID) {
			return true
		}
	}
	return false
}

// replacesWhole reports whether the commit removes the file at a path or writes it anew, so that
// nothing of the earlier changes is left.
func (s *settler) replacesWhole(path string) bool {
	return slices.ContainsFunc(s.at.eventsAt(path), func(e Event) bool {
		anew := e.Kind == Added && e.From == "" && len(s.commit.Parents) < 2
		return e.Commit == s.commit.ID && !e.Regated && (anew || e.Kind == Removed)
	})
}

func (s *settler) signedGrants(path string, approved, now git.Entry, rules Regime) []Grant {
	starts := []provenance.StatementID{s.at.follows(path)}
	if s.shallow && starts[0] == "" { // the approval before may lie beyond the history
		starts = slices.Sorted(maps.Keys(s.at.logFor(path).signatures))
	}
	for _, follows := range starts {
		if grants, arrives := s.at.signedChain(path, approved, now, follows, rules); arrives && grants != nil {
			return grants
		}
	}
	return nil
}
