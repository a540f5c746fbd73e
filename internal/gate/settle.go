package gate

import (
	"maps"
	"slices"

	"poolgit/internal/git"
	"poolgit/internal/provenance"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
)

// A settler works out, commit by commit, what asks for an approval and what gives one.
// It reads the ledger's events, warrants and signatures, and adds the requests, grants and regimes.
type settler struct {
	ledger  *Ledger
	pools   *snapshot.Pools
	how     Approvals
	waiting map[string]bool // the paths at which a request may be open on some branch
	shallow bool            // the ledger does not reach back to the first commit

	// The commit in hand.
	commit  git.Commit
	at      *Ledger // the ledger as that commit has it
	pool    snapshot.Snapshot
	warrant provenance.Warrant
	rules   Regime
	first   bool            // it brings the first policy
	due     map[string]bool // the paths at which it may complete an approval
}

func newSettler(l *Ledger, pools *snapshot.Pools, how Approvals) *settler {
	if len(l.Regimes) == 0 {
		l.Regimes = []Regime{nil} // that of a commit without a pool
	}
	isCut := func(node Node) bool { return node.Cut || node.Outside }
	s := &settler{ledger: l, pools: pools, how: how, waiting: map[string]bool{}}
	s.shallow = slices.ContainsFunc(l.Nodes, isCut)
	for _, path := range l.Waiting() {
		s.waiting[path] = true
	}
	return s
}

// settleAll settles commits, given their events and signatures. All three are in the order of the nodes.
func (s *settler) settleAll(commits []git.Commit, events []Event, signatures []Signature) {
	for _, c := range commits {
		var ownEvents []Event
		var ownSignatures []Signature
		ownEvents, events = leading(events, func(e Event) bool { return e.Commit == c.ID })
		ownSignatures, signatures = leading(signatures, func(sig Signature) bool { return sig.Commit == c.ID })
		_, claims := s.ledger.Warrants[c.ID]
		if len(ownEvents)+len(ownSignatures) > 0 || claims || c.ID == s.ledger.Anchor || !s.inheritRegime(c) {
			s.settle(c, ownEvents, ownSignatures)
		}
	}
}

// leading splits a list after the entries at its start that pass the test.
func leading[T any](list []T, test func(T) bool) (head, rest []T) {
	end := 0
	for end < len(list) && test(list[end]) {
		end++
	}
	return list[:end], list[end:]
}

// inheritRegime hands a commit its parents' regime, and reports whether that is all there is to do. There is more
// to do at a root commit, and at a merge that may bring signatures or regimes together.
func (s *settler) inheritRegime(c git.Commit) bool {
	node := &s.ledger.Nodes[s.ledger.index[c.ID]]
	if len(node.Parents) == 0 {
		return false
	}
	node.Regime = s.ledger.Nodes[node.Parents[0]].Regime
	differs := func(parent int32) bool { return s.ledger.Nodes[parent].Regime != node.Regime }
	return len(node.Parents) == 1 ||
		!slices.ContainsFunc(node.Parents, differs) && len(s.ledger.Regimes[node.Regime].signed()) == 0
}

func (s *settler) settle(c git.Commit, events []Event, signatures []Signature) {
	s.commit = c
	s.at = s.ledger.At(c.ID)
	s.pool = s.pools.At(c.ID)
	s.warrant = s.ledger.Warrants[c.ID]
	s.rules = s.ledger.regimeBefore(c.ID)
	s.due = map[string]bool{}
	s.first = len(s.rules) == 0 && s.pool.Policy != nil
	if s.first {
		s.rules = Regime{{c.ID, s.pool.Policy.Vouching}}
	}
	if len(c.Parents) > 1 {
		s.rejoin()
		s.refuseRevivals()
	}
	s.requestChanges(events)
	s.requestRatifications()
	for _, signature := range signatures {
		if signature.Damage == "" {
			s.due[signature.Path] = true
		}
	}
	for _, approval := range s.warrant.Approves {
		s.due[approval.Path] = true
	}
	if c.ID == s.ledger.Anchor {
		s.grantAll()
	}
	for _, path := range slices.Sorted(maps.Keys(s.due)) {
		s.grant(path)
	}
	s.ledger.setRegime(c.ID, s.nextRegime())
}

// selfApproved reports whether the commit's own warrant, or its landing, approves what it does.
func (s *settler) selfApproved() bool { return s.rules.takesWarrant(s.warrant, s.how) }

// nextRegime returns the regime that the commit leaves in force. Its own policy takes effect
// once every change to it is warranted and approved.
func (s *settler) nextRegime() Regime {
	policy := s.pool.Policy
	if policy != nil && len(s.rules) == 1 && s.rules[0].Same(&policy.Vouching) {
		return s.rules
	}
	unwarranted := func(e Event) bool { return s.recent(e) && s.at.Refused(e) }
	vouched := s.at.Unapproved(tiers.PolicyFile) == nil &&
		!slices.ContainsFunc(s.at.eventsAt(tiers.PolicyFile), unwarranted)
	switch {
	case !vouched && s.commit.ID != s.ledger.Anchor:
		return s.rules
	case policy == nil:
		return nil
	}
	return Regime{{s.commit.ID, policy.Vouching}}
}

// recent reports whether an event came after the terms that are in force took effect.
func (s *settler) recent(e Event) bool {
	return !slices.ContainsFunc(s.rules, func(terms Terms) bool { return s.at.Leads(e.Commit, terms.Since) })
}
