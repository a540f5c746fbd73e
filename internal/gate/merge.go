package gate

import (
	"slices"

	"poolgit/internal/git"
	"poolgit/internal/snapshot"
)

// A merger compares a merge with the three-way merge of its parents' gated
// files: path by path, with no renames and no attributes.
type merger struct {
	step
	history History
	pools   *snapshot.Pools
	bases   [][]snapshot.Snapshot // for each parent after the first, those that may serve
	doubt   bool                  // a shallow clone hides a base
}

func (l *Ledger) mergeEvents(history History, pools *snapshot.Pools, s step) []Event {
	m := merger{step: s, history: history, pools: pools}
	var events []Event
	for _, r := range s.rows {
		now, before := s.sides(r)
		if !slices.ContainsFunc(before, func(g gated) bool { return g != now }) {
			continue
		}
		if m.bases == nil {
			m.findBases(l)
		}
		clean := m.cleanResults(r.path, before, now)
		if slices.Contains(clean, now) {
			continue
		}
		e := s.event(r, now, before)
		e.Detail = m.explain(r, now, before, clean)
		e.Doubt = m.doubt
		events = append(events, e)
	}
	return events
}

func (m *merger) findBases(l *Ledger) {
	for i := 1; i < len(m.Parents); i++ {
		ids, known := l.mergeBases(m.Parents[i], m.Parents[:i])
		if !known {
			ids = m.history.MergeBases(m.Parents[i], m.Parents[:i]...)
		}
		if len(ids) == 0 {
			ids = []git.ID{""}
			m.doubt = m.history.Shallow()
		}
		var bases []snapshot.Snapshot
		for _, id := range ids {
			bases = append(bases, m.pools.At(id))
		}
		m.bases = append(m.bases, bases)
	}
}

// cleanResults returns the clean merges of the parents' files, trying each of Git's ways until one gives wanted.
func (m *merger) cleanResults(path string, parents []gated, wanted gated) []gated {
	var clean []gated
	for _, how := range git.TextMerges {
		if !slices.Contains(clean, wanted) {
			clean = append(clean, m.fold(path, parents, how)...)
		}
	}
	return clean
}

// fold returns every clean result of merging the parents pairwise.
func (m *merger) fold(path string, parents []gated, how git.TextMerge) []gated {
	results := parents[:1]
	for i, theirs := range parents[1:] {
		var next []gated
		for _, pool := range m.bases[i] {
			base := gatedIn(pool, path, m.pools.Lookup(pool.Commit, path))
			for _, ours := range results {
				if merged, clean := m.merge(base, ours, theirs, how); clean && !slices.Contains(next, merged) {
					next = append(next, merged)
				}
			}
		}
		results = next
	}
	return results
}

func (m *merger) merge(base, ours, theirs gated, how git.TextMerge) (gated, bool) {
	if merged, clean := pick(base, ours, theirs); clean || !ours.IsFile() || !theirs.IsFile() {
		return merged, clean
	}
	place, placeClean := pick(base.place, ours.place, theirs.place)
	mode, modeClean := pick(base.Mode, ours.Mode, theirs.Mode)
	id, idClean := pick(base.ID, ours.ID, theirs.ID)
	if !idClean && !base.IsSubmodule() {
		id = m.history.MergeBlobs(how, base.ID, ours.ID, theirs.ID)
	}
	return gated{git.Entry{Mode: mode, ID: id}, place}, placeClean && modeClean && id != ""
}

// pick takes one side's value where the other left it alone.
func pick[T comparable](base, ours, theirs T) (picked T, clean bool) {
	switch {
	case ours == theirs || theirs == base:
		return ours, true
	case ours == base:
		return theirs, true
	}
	return picked, false
}

// explain says how a merge came to differ from the clean result.
func (m *merger) explain(r row, now gated, before, clean []gated) string {
	if from, to, ok := m.carried(r); ok {
		across := "move"
		switch {
		case !m.pool.Policy.Place(from).Gated():
			across = "promotion"
		case !m.pool.Policy.Place(to).Gated():
			across = "retraction"
		}
		return "the merge carried one side's edit of " + from + " across a " + across + " to " + to
	}
	switch {
	case len(clean) == 0:
		return "the merge resolves a conflict here"
	case slices.Contains(before, now):
		return "the merge throws away one side's change"
	}
	return "the merge makes an edit of its own"
}

// carried reports whether the row is one end of a rename that Git followed: one
// side moved a file, and the other edited it where it was.
func (m *merger) carried(r row) (from, to string, ok bool) {
	if len(m.Parents) != 2 {
		return "", "", false
	}
	base := m.bases[0][0].Commit
	for mover := range 2 {
		left := func(r row) bool {
			if r.now.Exists() || r.before[mover].Exists() || !r.before[1-mover].Exists() {
				return false
			}
			was := m.pools.Lookup(base, r.path)
			return was.Exists() && was != r.before[1-mover]
		}
		arrived := func(r row) bool {
			onlyMoverHadIt := r.before[mover].Exists() && !r.before[1-mover].Exists()
			return onlyMoverHadIt && r.now.Exists() && r.now != r.before[mover]
		}
		if arrived(r) {
			if i := slices.IndexFunc(m.rows, left); i >= 0 {
				return m.rows[i].path, r.path, true
			}
		} else if left(r) {
			if i := slices.IndexFunc(m.rows, arrived); i >= 0 {
				return r.path, m.rows[i].path, true
			}
		}
	}
	return "", "", false
}
