package gate

import (
	"slices"

	"poolgit/internal/git"
	"poolgit/internal/provenance"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
)

// A RequestKind is what about a path needs a person's approval.
type RequestKind uint8

// The kinds of request.
const (
	ToChange RequestKind = iota // the commit changed the file
	ToRatify                    // the commit ratified it
	ToRejoin                    // the commit is a merge, and brings in what was not approved under the present keys
)

// A Request is something that a commit did at a path, and that its own warrant does not approve.
// It is open until a Grant follows it.
type Request struct {
	Commit git.ID
	Path   string
	Kind   RequestKind
	Before git.Entry // the content that it replaced
	What   string
	Agent  string // who wrote its warrant, if that was not a person

	Renews  bool // it gives the file a new pin, so its approval must take in a ratification
	Lasting bool // putting the old content back does not undo it
	Carried bool // the file was moved here while a change to it awaited approval
	Vouched bool // it lacks only a signature under the keys that it brings in
}

// A Grant approves a path as one commit has it, and so closes the requests that came before.
type Grant struct {
	Commit   git.ID
	Path     string
	Ratifies bool // it closes the requests that renew the file, too

	Restores  bool                   // the last approved content is back, so nobody had to approve it
	Statement provenance.StatementID // what was signed, if that gave the path other content
	Signings  []string               // the names of the signed approvals that it has used up
	Keys      []tiers.PublicKey
	Signers   []string
}

// lastGrants returns those of a path's grants that pass the test, and that no other such grant follows.
func (l *Ledger) lastGrants(path string, test func(*Grant) bool) []*Grant {
	var last []*Grant
	grants := l.logFor(path).grants
	for i := range slices.Backward(grants) {
		g := &grants[i]
		if test(g) && !l.anyFollows(g.Commit, last) && l.counts(g.Commit) {
			last = append(last, g)
		}
	}
	return last
}

// anyFollows reports whether one of the grants is in the commit or in a descendant of it.
func (l *Ledger) anyFollows(commit git.ID, grants []*Grant) bool {
	return slices.ContainsFunc(grants, func(g *Grant) bool { return l.Leads(commit, g.Commit) })
}

// Open returns the requests at a path that no grant has closed, oldest first. This is the
// one test of whether a change or a ratification still awaits a person.
func (l *Ledger) Open(path string) []Request {
	log := l.byPath().approvals[path]
	if log == nil || log.requests == nil {
		return nil
	}
	approving := l.lastGrants(path, func(*Grant) bool { return true })
	ratifying := l.lastGrants(path, func(g *Grant) bool { return g.Ratifies })
	var open []Request
	for _, r := range log.requests {
		closing := approving
		if r.Renews {
			closing = ratifying
		}
		if !l.anyFollows(r.Commit, closing) && l.counts(r.Commit) {
			open = append(open, r)
		}
	}
	slices.SortStableFunc(open, func(a, b Request) int { return l.Order(a.Commit, b.Commit) })
	return open
}

// Unapproved returns the latest change at a path that awaits its approval, or nil. A ratification
// that awaits one is no such change: it only fails to renew the file.
func (l *Ledger) Unapproved(path string) *Request {
	for _, r := range slices.Backward(l.Open(path)) {
		if r.Kind != ToRatify {
			return &r
		}
	}
	return nil
}

// Approval returns the grant that approved what a commit did at a path. It is nil if the
// commit's own warrant or its landing did, or if nothing has yet.
func (l *Ledger) Approval(commit git.ID, path string) *Grant {
	log := l.byPath().approvals[path]
	if log == nil {
		return nil
	}
	asked := l.requested(commit, path)
	var first *Grant
	for i := range log.grants {
		g := &log.grants[i]
		approves := !g.Restores && (asked || g.Signers != nil) && l.Leads(commit, g.Commit) && l.counts(g.Commit)
		// Of several in one commit, as after a squash, the last is about the content that it has.
		if approves && (first == nil || l.Order(g.Commit, first.Commit) <= 0) {
			first = g
		}
	}
	return first
}

// Restores reports whether an event only puts back the last approved content, under a warrant that nobody approved.
func (l *Ledger) Restores(e Event) bool {
	restores := func(g Grant) bool { return g.Restores && g.Commit == e.Commit }
	return l.requested(e.Commit, e.Path) && slices.ContainsFunc(l.logFor(e.Path).grants, restores)
}

// follows returns what a new signed approval of a path must name as the one before it.
func (l *Ledger) follows(path string) provenance.StatementID {
	var ids []provenance.StatementID
	for _, g := range l.lastGrants(path, func(g *Grant) bool { return g.Statement != "" }) {
		ids = append(ids, g.Statement)
	}
	return provenance.JoinIDs(ids)
}

// lastApproved returns the content of a path that was last approved. It reports false if
// another branch has approved a change meanwhile, so that no one content is the last.
func (l *Ledger) lastApproved(pools *snapshot.Pools, path string, open []Request) (content git.Entry, sole bool) {
	var start *Request
	for i, r := range open {
		if r.Kind == ToRejoin || r.Kind == ToChange && start == nil {
			start = &open[i]
		}
	}
	if start == nil {
		return gatedAt(pools.At(l.horizon), path), true
	}
	var beside *Event
	for _, e := range l.eventsAt(path) {
		if !l.concurrent(e.Commit, start.Commit) {
			continue
		}
		approved := !slices.ContainsFunc(open, func(r Request) bool { return l.Leads(r.Commit, e.Commit) })
		if approved && (beside == nil || l.Order(e.Commit, beside.Commit) > 0) {
			beside = &e
		}
	}
	if beside != nil {
		return beside.After, false
	}
	return start.Before, true
}

// ApprovedByLanding reports whether the policy took a commit's landing for its approval.
func (l *Ledger) ApprovedByLanding(commit git.ID) bool {
	byLanding := func(terms Terms) bool { return !terms.Signed() && terms.Landing != tiers.LandByPush }
	return slices.ContainsFunc(l.regimeBefore(commit), byLanding)
}

// Waiting returns the sorted paths at which something awaits its approval.
func (l *Ledger) Waiting() []string {
	return slices.DeleteFunc(l.approvalPaths(), func(path string) bool { return l.Open(path) == nil })
}

// AsIfApproved returns a copy of the ledger in which tip approves all that awaits approval, except
// at the paths where one of the landed commits, or an ancestor of theirs, is waiting.
func (l *Ledger) AsIfApproved(tip git.ID, landed []git.ID) *Ledger {
	hasLanded := func(r Request) bool {
		return slices.ContainsFunc(landed, func(commit git.ID) bool { return l.Leads(r.Commit, commit) })
	}
	assumed := *l
	assumed.Grants = slices.Clone(l.Grants)
	assumed.lookup = nil
	for _, path := range l.Waiting() {
		if !slices.ContainsFunc(l.Open(path), hasLanded) {
			assumed.addGrant(Grant{Commit: tip, Path: path, Ratifies: true})
		}
	}
	return &assumed
}
