package citation

import (
	"slices"

	"poolgit/internal/git"
)

// A history is read backwards from a tip, and only as far as it is needed.
type history struct {
	store    *git.Store
	boundary map[git.ID]bool
	changes  map[git.ID][]git.Change // against the first parent
	texts    map[git.ID]text
	origins  map[git.ID]string // the pool that each text says it is copied from, if any
	fetched  bool              // a partial clone has had its first batch of texts
}

// A step is one commit compared with one of its parents. Its next steps form a path to the tip.
type step struct {
	commit, parent git.ID
	changes        []git.Change
	next           *step
	citers         map[target][]git.Change // nil until it is needed
}

// The first few commits of a line are compared one at a time, since most lines are short. After
// that Git compares them in batches, each twice as long as all before it.
const (
	singleSteps = 12
	minBatch    = 256
)

func newHistory(store *git.Store) *history {
	return &history{
		store: store, boundary: store.Repo.Boundary(),
		changes: map[git.ID][]git.Change{}, texts: map[git.ID]text{}, origins: map[git.ID]string{},
	}
}

// parents returns the parents of a commit that this clone has.
func (h *history) parents(commit git.ID) []git.ID {
	if h.boundary[commit] {
		return nil
	}
	return h.store.Parents(commit)
}

// comparesAlone reports whether a commit is compared by itself, and not in a batch with those behind it.
func (h *history) comparesAlone(commit git.ID, depth int) bool {
	if h.store.IsDraft(commit) {
		return true
	}
	return depth < singleSteps && (h.fetched || !h.store.Partial())
}

// firstStep returns the step to a commit from its first parent, or nil if it has none.
// depth is how many commits of this line have been looked at.
func (h *history) firstStep(commit git.ID, depth int, next *step) *step {
	parents := h.parents(commit)
	if len(parents) == 0 {
		return nil
	}
	if _, known := h.changes[commit]; !known {
		if next == nil || h.comparesAlone(commit, depth) {
			h.changes[commit] = h.store.Diff(parents[0], commit, nil)
		} else {
			h.loadLine(commit, max(minBatch, 2*depth))
		}
	}
	return &step{commit: commit, parent: parents[0], changes: h.changes[commit], next: next}
}

func (h *history) loadLine(from git.ID, count int) {
	var commits []git.Commit
	for _, c := range h.store.FirstParents(from, count) {
		if _, known := h.changes[c.ID]; known {
			break
		}
		if len(c.Parents) > 0 {
			commits = append(commits, git.Commit{ID: c.ID, Parents: c.Parents[:1]})
		}
	}
	h.store.Walk(commits, func(c git.Commit, changes [][]git.Change) { h.changes[c.ID] = changes[0] })
	if len(commits) > 0 && h.store.Partial() {
		h.fetchTexts(git.Selection{Tip: from, Not: commits[len(commits)-1].Parents})
	}
}

// fetchTexts gets a partial clone all the Markdown that some commits changed, on their branches too.
func (h *history) fetchTexts(selection git.Selection) {
	var versions []git.ID
	h.store.Walk(h.store.History(selection), func(_ git.Commit, changes [][]git.Change) {
		for _, change := range slices.Concat(changes...) {
			for _, version := range []git.Entry{change.Old, change.New} {
				if version.IsFile() && IsText(change.Path) {
					versions = append(versions, version.ID)
				}
			}
		}
	})
	h.store.Ready(versions)
	h.fetched = true
}

// stepFrom returns the step to a merge from any of its parents.
func (h *history) stepFrom(parent, merge git.ID, next *step) *step {
	return &step{commit: merge, parent: parent, changes: h.store.Diff(parent, merge, nil), next: next}
}

// loadTexts reads the citations of many versions at once.
func (h *history) loadTexts(files []git.File) {
	unread := slices.DeleteFunc(slices.Clone(files), func(f git.File) bool {
		_, known := h.texts[f.ID]
		return known || !f.IsFile()
	})
	readAll(h.store, unread, func(f git.File, data []byte) { h.texts[f.ID], h.origins[f.ID] = read(f.Path, data) })
}

// mentions returns the places where a version gives a target.
func (h *history) mentions(f git.File, t target) []mention {
	if _, known := h.texts[f.ID]; !known {
		h.loadTexts([]git.File{f})
	}
	return h.texts[f.ID][t]
}
