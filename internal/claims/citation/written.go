package citation

import (
	"slices"

	"poolgit/internal/git"
)

// A writing is a commit that added a citation to a text, or reworded a sentence that gives it.
type writing struct {
	commit git.ID
	doc    string // where the text lay then
	onward *step  // the way from the commit to the tip
}

// A trail is the suspects whose first writing is still to be found, by the path of their text.
type trail map[string][]*suspect

func trailOf(suspects []*suspect) trail {
	open := trail{}
	for _, s := range suspects {
		open[s.doc] = append(open[s.doc], s)
	}
	return open
}

// trace follows citations back from a commit, as blame follows lines, and notes their writings.
// What a merge brings in is written by the merge, and also by the commit of the branch that added it:
//
//	A---B---M    If B removes what C cites, the citation resolved at C alone.
//	 \     /     If D adds what C cites, it resolved at M alone.
//	  C---D
func (h *history) trace(commit git.ID, open trail, onward *step) {
	for depth := 0; len(open) > 0 && h.store.Err() == nil; depth++ {
		st := h.firstStep(commit, depth, onward)
		if st == nil {
			for doc, suspects := range open {
				for _, s := range suspects {
					s.writings = append(s.writings, writing{commit: commit, doc: doc, onward: onward})
					s.cut = s.cut || h.boundary[commit]
				}
			}
			return
		}
		added := h.stepBack(st, open)
		for _, parent := range h.parents(commit)[1:] {
			if len(added) == 0 {
				break
			}
			side := h.stepFrom(parent, commit, onward)
			brought := added
			added = h.stepBack(side, brought)
			h.trace(parent, brought, side)
		}
		commit, onward = st.parent, st
	}
}

// stepBack turns the trail at a step's commit into the trail at its parent. It returns what the step added.
func (h *history) stepBack(st *step, open trail) (added trail) {
	var versions []git.File
	for _, change := range st.changes {
		if open[change.Path] != nil {
			versions = append(versions, before(change), after(change))
		}
	}
	if versions == nil {
		return nil
	}
	h.loadTexts(versions)
	added = trail{}
	kept := trail{}
	for _, change := range st.changes {
		for _, s := range open[change.Path] {
			now := h.mentions(after(change), s.target)
			source := h.source(st, change, s.target)
			if !source.Exists() {
				added[change.Path] = append(added[change.Path], s)
			} else {
				kept[source.Path] = append(kept[source.Path], s)
			}
			if reworded(h.mentions(source, s.target), now) {
				s.note(writing{commit: st.commit, doc: change.Path, onward: st.next})
			}
		}
		delete(open, change.Path)
	}
	for doc, suspects := range kept {
		open[doc] = append(open[doc], suspects...)
	}
	return added
}

func (s *suspect) note(w writing) {
	if last := len(s.writings) - 1; last < 0 || s.writings[last].commit != w.commit {
		s.writings = append(s.writings, w)
	}
}

// source returns the version from which a changed text has a citation: its own, or that of a text
// out of which the step moved the sentence. It is zero for a citation that is new.
func (h *history) source(st *step, change git.Change, t target) git.File {
	if h.mentions(before(change), t) != nil {
		return before(change)
	}
	var source git.File
	for _, other := range h.citers(st)[t] {
		then := h.mentions(before(other), t)
		switch {
		case other.Old.ID == change.New.ID:
			return before(other)
		case source.Exists():
		case h.mentions(after(other), t) == nil || !reworded(then, h.mentions(after(change), t)):
			source = before(other)
		}
	}
	return source
}

// citers returns, for each target, a step's changes to the texts that gave it before.
func (h *history) citers(st *step) map[target][]git.Change {
	if st.citers != nil {
		return st.citers
	}
	st.citers = map[target][]git.Change{}
	var changes []git.Change
	var versions []git.File
	for _, change := range st.changes {
		if change.Old.IsFile() && IsText(change.Path) {
			changes = append(changes, change)
			versions = append(versions, before(change))
		}
	}
	h.loadTexts(versions)
	for _, change := range changes {
		for t := range h.texts[change.Old.ID] {
			st.citers[t] = append(st.citers[t], change)
		}
	}
	return st.citers
}

// reworded reports whether any of the mentions stands in a new sentence.
func reworded(then, now []mention) bool {
	return slices.ContainsFunc(now, func(m mention) bool { return !saysTheSame(then, m) })
}

func saysTheSame(mentions []mention, m mention) bool {
	return slices.ContainsFunc(mentions, func(other mention) bool { return other.sentence == m.sentence })
}
