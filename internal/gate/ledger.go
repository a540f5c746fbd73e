package gate

import (
	"slices"

	"poolgit/internal/git"
	"poolgit/internal/provenance"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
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
	Commit        git.ID
	Path          string
	Kind          Kind
	Before, After git.Entry // zero where there is no gated file; of a merge, Before is the first parent's
	From          string    // the gated path that it was moved from, with its body unchanged
	Detail        string    // what happened, where Kind does not say enough
	Regated       bool      // a change of policy made it, and the file itself is as it was
	Doubt         bool      // a shallow clone hides whether this commit made the change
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

// arrives reports whether the event puts a file at its path that was not there: a new one, or one that is moved.
func (e Event) arrives() bool { return e.Kind == Added || e.From != "" }

// A Ledger is the gate's record of a history: each gated change, with the warrants
// and the approvals that go with it. A commit's entries depend on that commit and
// its ancestors alone, so a ledger can be stored and extended.
type Ledger struct {
	*Graph
	Events   []Event                       // in the order of Nodes, as are the lists below
	Warrants map[git.ID]provenance.Warrant // of the commits that change, ratify or approve something

	Anchor     git.ID // a commit that is taken as approved, whatever came before it
	Regimes    []Regime
	Requests   []Request
	Signatures []Signature
	Grants     []Grant

	horizon git.ID // if set, only this commit and its ancestors count
	lookup  *lookup
}

// NewLedger returns the ledger of no commit.
func NewLedger() *Ledger { return &Ledger{Graph: new(Graph)} }

// Extend adds commits, whose parents come before them or are in the ledger already.
func (l *Ledger) Extend(history History, pools *snapshot.Pools, commits []git.Commit, progress func(done, total int)) {
	added := &Ledger{Graph: l.Graph} // merges find their bases in it
	added.trace(history, pools, commits, progress, func(step) {})
	l.absorb(added, commits, pools, AsLanding)
}

// absorb takes in the entries that another ledger has of some commits, which are in this
// one's graph by now, and works out their approvals.
func (l *Ledger) absorb(other *Ledger, commits []git.Commit, pools *snapshot.Pools, how Approvals) {
	wanted := make(map[git.ID]bool, len(commits))
	for _, c := range commits {
		wanted[c.ID] = true
		if w, kept := other.Warrants[c.ID]; kept {
			l.keepWarrant(c.ID, w)
		}
	}
	events := slices.DeleteFunc(slices.Clone(other.Events), func(e Event) bool { return !wanted[e.Commit] })
	signatures := slices.DeleteFunc(slices.Clone(other.Signatures), func(s Signature) bool { return !wanted[s.Commit] })
	l.Events = append(l.Events, events...)
	l.Signatures = append(l.Signatures, signatures...)
	l.lookup = nil
	newSettler(l, pools, how).settleAll(commits, events, signatures)
}

// keepWarrant records what a commit's message claims, if it claims anything.
func (l *Ledger) keepWarrant(commit git.ID, w provenance.Warrant) {
	if !w.Valid() && w.Approves == nil {
		return
	}
	if !w.Valid() {
		w.Ratifies = nil
	}
	if l.Warrants == nil {
		l.Warrants = map[git.ID]provenance.Warrant{}
	}
	l.Warrants[commit] = w
}

// Prune drops every commit that tip does not lead to, and returns their entries.
func (l *Ledger) Prune(tip git.ID) *Ledger {
	removed := new(Ledger)
	dropped := l.keepAncestors(tip)
	if len(dropped) == 0 {
		return removed
	}
	l.Events, removed.Events = partition(l.Events, func(e Event) bool { return dropped[e.Commit] })
	l.Requests, removed.Requests = partition(l.Requests, func(r Request) bool { return dropped[r.Commit] })
	l.Signatures, removed.Signatures = partition(l.Signatures, func(s Signature) bool { return dropped[s.Commit] })
	l.Grants, removed.Grants = partition(l.Grants, func(g Grant) bool { return dropped[g.Commit] })
	for commit := range dropped {
		removed.keepWarrant(commit, l.Warrants[commit])
		delete(l.Warrants, commit)
	}
	l.lookup = nil
	return removed
}

func partition[T any](all []T, leaves func(T) bool) (kept, left []T) {
	for _, entry := range all {
		if leaves(entry) {
			left = append(left, entry)
		} else {
			kept = append(kept, entry)
		}
	}
	return kept, left
}

// Mentions adds to touched the paths of the entries whose commits pass the test,
// and to ratified the paths and folders that those commits ratify.
func (l *Ledger) Mentions(of func(git.ID) bool, touched, ratified tiers.PathSet) {
	mention := func(commit git.ID, path string) {
		if of(commit) {
			touched.Add(path)
		}
	}
	for _, e := range l.Events {
		mention(e.Commit, e.Path)
	}
	for _, r := range l.Requests {
		mention(r.Commit, r.Path)
	}
	for _, g := range l.Grants {
		mention(g.Commit, g.Path)
	}
	for commit, w := range l.Warrants {
		if w.Ratifies != nil && of(commit) {
			ratified.Add(w.Ratifies...)
		}
	}
}
