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
		var clean []gated
		if slices.ContainsFunc(git.TextMerges, func(how git.TextMerge) bool {
			clean = append(clean, m.fold(r.path, before, how)...)
			return slices.Contains(clean, now)
		}) {
			continue
		}
		e := s.event(r, now, before)
		e.Detail, e.Doubt = m.explain(r, now, before, clean), m.doubt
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
			ids, m.doubt = []git.ID{""}, m.history.Shallow()
		}
		var views []snapshot.Snapshot
		for _, id := range ids {
			views = append(views, m.pools.At(id))
		}
		m.bases = append(m.bases, views)
	}
}

// fold returns every clean result of merging the parents pairwise.
func (m *merger) fold(path string, parents []gated, how git.TextMerge) []gated {
	results := parents[:1]
	for i, theirs := range parents[1:] {
		var next []gated
		for _, view := range m.bases[i] {
			base := gatedIn(view, path, m.pools.Lookup(view.Commit, path))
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
		case !m.view.Policy.Place(from).Gated():
			across = "promotion"
		case !m.view.Policy.Place(to).Gated():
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
			return r.now.Exists() && r.before[mover].Exists() && r.now != r.before[mover] && !r.before[1-mover].Exists()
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
