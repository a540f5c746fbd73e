package gate

import (
	"maps"
	"slices"

	"poolgit/internal/git"
)

// rejoin judges a merge's sides under each other's keys. What one side did without knowing of the
// other's keys needs a signature under them, and so does what was signed by a key that they no longer list.
//
//	A ── K ── B ── M    K brings in keys. C was a person's own warrant, which counted on its branch.
//	 \            /     It is no ancestor of K, so the merge M asks for a signature.
//	  C ─────────
func (s *settler) rejoin() {
	for _, terms := range s.rules.signed() {
		knows := func(parent git.ID) bool { return s.at.Leads(terms.Since, parent) }
		informed := slices.IndexFunc(s.commit.Parents, knows)
		if informed >= 0 && slices.ContainsFunc(s.commit.Parents, func(parent git.ID) bool { return !knows(parent) }) {
			s.rejoinUnder(terms, s.ledger.At(s.commit.Parents[informed]))
		}
	}
	// One side may have the change, and the other a signature or a key that it lacked.
	for path := range s.waiting {
		s.due[path] = true
	}
}

// rejoinUnder requests a new approval for each change that the informed parent has not seen, unless the change's
// present approval satisfies the terms.
func (s *settler) rejoinUnder(terms Terms, informed *Ledger) {
	unseen := func(commit git.ID) bool { return s.at.Before(commit, s.commit.ID) && !informed.counts(commit) }
	void := map[string]bool{} // by path, whether it was ratified
	for _, e := range s.ledger.Events {
		if unseen(e.Commit) && !s.at.requested(e.Commit, e.Path) {
			void[e.Path] = void[e.Path] || e.Kind == Added && gatedAt(s.pools.At(informed.horizon), e.Path).Exists()
		}
	}
	for commit, w := range s.ledger.Warrants {
		if w.Ratifies == nil || !unseen(commit) {
			continue
		}
		for _, path := range covered(w.Ratifies, s.at.byPath().events) {
			if !s.at.requested(commit, path) && gatedAt(s.pool, path).Exists() {
				void[path] = true
			}
		}
	}
	for _, g := range s.ledger.Grants {
		if _, lacking := terms.Signers(g.Path, g.Keys); unseen(g.Commit) && lacking > 0 && !g.Restores {
			void[g.Path] = void[g.Path] || g.Ratifies
		}
	}
	for _, path := range slices.Sorted(maps.Keys(void)) {
		approved, _ := informed.lastApproved(s.pools, path, informed.Open(path))
		s.addRequest(Request{
			Commit: s.commit.ID, Path: path, Kind: ToRejoin, Before: approved, Renews: void[path],
			What: "merged from a branch on which it was not approved under the present keys",
		})
	}
}
