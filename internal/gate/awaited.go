package gate

import (
	"cmp"
	"slices"

	"poolgit/internal/git"
	"poolgit/internal/provenance"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
)

// Awaited is the approval that a path lacks: what a person would approve, and who may.
type Awaited struct {
	provenance.Statement          // from the last approved content to the present one
	Commits              []git.ID // that asked for it, oldest first
	What                 string   // what the last of them did
	Agent                string   // whose warrant one of them has, if not a person's
	Carried              bool     // it includes a change that awaited approval at another path
	SignedBy             []string // the approvers who have signed it so far
	Lacking              int      // how many more must sign; zero where no key is asked for
	Damaged              string   // a file that came with it and is no good approval, and why

	rules Regime
	keys  []tiers.PublicKey // that have signed it
}

// Approvers returns who could give one of the signatures that it lacks.
func (a *Awaited) Approvers() []string {
	var names []string
	for _, terms := range a.rules.signed() {
		for key, name := range terms.Keys {
			if a.Takes(key) {
				names = append(names, name)
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// Takes reports whether a signature by the key would bring it nearer to its quorum.
func (a *Awaited) Takes(key tiers.PublicKey) bool {
	return slices.ContainsFunc(a.rules.signed(), func(terms Terms) bool {
		_, now := terms.Signers(a.Path, a.keys)
		_, then := terms.Signers(a.Path, append(slices.Clip(a.keys), key))
		return then < now
	})
}

func (a *Awaited) count(signatures []Signature) {
	g, lacking := grantBy(a.Statement, signatures, a.rules)
	a.SignedBy = g.Signers
	a.Lacking = lacking
	a.keys = g.Keys
}

// Awaited returns, by path, the approvals that the gated files lack in a ledger that At has given.
func (l *Ledger) Awaited(pools *snapshot.Pools) []Awaited {
	if l.horizon == "" {
		return nil
	}
	pool := pools.At(l.horizon)
	var all []Awaited
	for _, path := range l.approvalPaths() {
		open := l.Open(path)
		if open == nil {
			continue
		}
		a := Awaited{rules: l.regimeAfter(l.horizon).withIncomingKeys(path, pool)}
		a.Statement = provenance.Statement{Path: path, After: gatedAt(pool, path), Follows: l.follows(path)}
		a.Before, _ = l.lastApproved(pools, path, open)
		for _, r := range open {
			a.Commits = append(a.Commits, r.Commit)
			a.Agent = cmp.Or(r.Agent, a.Agent)
			a.Carried = a.Carried || r.Carried
			a.Ratifies = a.Ratifies || r.Renews
			if r.Kind != ToRatify || a.What == "" {
				a.What = r.What
			}
		}
		a.Commits = slices.Compact(a.Commits)
		a.count(l.unusedSignatures(path, a.Follows))
		a.Damaged = l.damagedSince(a.Commits[0])
		all = append(all, a)
	}
	return all
}

// AsOneCommit returns what the ledger's last commit would need for an approval to be complete in it.
// A policy that this same commit brings has no effect on that.
func (l *Ledger) AsOneCommit(a Awaited) Awaited {
	if a.Path != tiers.PolicyFile && l.Open(a.Path) != nil {
		a.rules = l.regimeBefore(l.horizon)
		a.count(l.unusedSignatures(a.Path, a.Follows))
	}
	return a
}

// damagedSince names a file that came to the folder of approvals from a commit on, and that does not verify.
func (l *Ledger) damagedSince(commit git.ID) string {
	for _, s := range l.byPath().damaged {
		if l.Leads(commit, s.Commit) && l.counts(s.Commit) {
			return s.Path + " is damaged: " + s.Damage
		}
	}
	return ""
}

// approvesDirectly reports whether what is awaited has been approved since it was asked for. It is for what
// the ledger keeps no requests of: a compaction, or a forced change. Signatures that spent holds do not count.
func (l *Ledger) approvesDirectly(a *Awaited, pools *snapshot.Pools, spent *Ledger) bool {
	asked := a.Commits[0]
	if len(a.rules.signed()) > 0 {
		all := l.logFor(a.Path).signatures[""]
		a.count(slices.DeleteFunc(slices.Clone(all), func(s Signature) bool {
			old := func(copied Signature) bool { return copied.Signing == s.Signing && spent.counts(copied.Commit) }
			return !l.counts(s.Commit) || spent != nil && slices.ContainsFunc(all, old)
		}))
		return a.Lacking == 0
	}
	for commit, w := range l.Warrants {
		approves := func(approval provenance.Approval) bool {
			return approval.Path == a.Path &&
				(approval.Content == a.After || approval.Content == pools.Lookup(commit, a.Path))
		}
		if w.Approves == nil || !l.Leads(asked, commit) || !l.counts(commit) {
			continue
		}
		if slices.ContainsFunc(w.Approves, approves) {
			return true
		}
	}
	return false
}
