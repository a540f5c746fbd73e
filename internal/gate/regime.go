package gate

import (
	"slices"

	"poolgit/internal/git"
	"poolgit/internal/provenance"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
)

// A Regime is what counts as an approval at one point of a history. It is one policy's
// terms, except after a merge of branches that each changed them: then an approval must satisfy
// both, until a policy that is approved under both takes their place. It is empty where there is no pool.
type Regime []Terms

// Terms are a policy's rules on approvals, and the commit with which they took effect.
type Terms struct {
	Since git.ID
	tiers.Vouching
}

// signed returns those of the terms under which an approval is a signature.
func (r Regime) signed() Regime {
	return slices.DeleteFunc(slices.Clone(r), func(t Terms) bool { return !t.Signed() })
}

// takesWarrant reports whether a commit's own warrant, or its landing, approves what it does.
func (r Regime) takesWarrant(w provenance.Warrant, how Approvals) bool {
	for _, terms := range r {
		landingApproves := terms.Landing != tiers.LandByPush && how == AsLanding
		if terms.Signed() || w.Agent != "" && !terms.AgentsMayWarrant && !landingApproves {
			return false
		}
	}
	return true
}

// signers returns the approvers of a path who hold one of the keys, and how many more must sign.
func (r Regime) signers(path string, keys []tiers.PublicKey) (names []string, lacking int) {
	for _, terms := range r.signed() {
		signed, more := terms.Signers(path, keys)
		names = append(names, signed...)
		lacking = max(lacking, more)
	}
	return slices.Compact(slices.Sorted(slices.Values(names))), lacking
}

// regimeAfter returns the regime that a commit leaves in force.
func (l *Ledger) regimeAfter(commit git.ID) Regime {
	i, known := l.find(commit)
	if !known || len(l.Regimes) == 0 {
		return nil
	}
	return l.Regimes[l.Nodes[i].Regime]
}

// regimeBefore returns the regime under which a commit is judged: that of its parents,
// less the terms that later ones have replaced.
func (l *Ledger) regimeBefore(commit git.ID) Regime {
	i, _ := l.find(commit)
	var all Regime
	for _, parent := range l.Nodes[i].Parents {
		for _, terms := range l.Regimes[l.Nodes[parent].Regime] {
			if !slices.ContainsFunc(all, func(listed Terms) bool { return listed.Since == terms.Since }) {
				all = append(all, terms)
			}
		}
	}
	if len(all) < 2 {
		return all
	}
	return slices.DeleteFunc(slices.Clone(all), func(terms Terms) bool {
		return slices.ContainsFunc(all, func(later Terms) bool { return l.Before(terms.Since, later.Since) })
	})
}

// setRegime records the regime that a commit leaves in force.
func (l *Ledger) setRegime(commit git.ID, r Regime) {
	sameSince := func(a, b Terms) bool { return a.Since == b.Since }
	at := slices.IndexFunc(l.Regimes, func(known Regime) bool { return slices.EqualFunc(known, r, sameSince) })
	if at < 0 {
		at = len(l.Regimes)
		l.Regimes = append(l.Regimes, r)
	}
	i, _ := l.find(commit)
	l.Nodes[i].Regime = int32(at)
}

// withIncomingKeys adds the terms of a policy that brings in keys, which must be signed under those keys too.
func (r Regime) withIncomingKeys(path string, pool snapshot.Snapshot) Regime {
	if path != tiers.PolicyFile || pool.Policy == nil || !pool.Policy.Signed() || len(r.signed()) > 0 {
		return r
	}
	return append(slices.Clip(r), Terms{pool.Commit, pool.Policy.Vouching})
}
