package git

import (
	"bytes"
	"cmp"
	"iter"
	"slices"

	"github.com/go-git/go-git/v5/plumbing/filemode"
)

// A Change is a path at which two commits differ. Neither side is ever a folder.
type Change struct {
	Path     string
	Old, New Entry
}

// Diff compares two commits, either of which may be none, and returns the
// changes sorted by path. It enters only the folders that enter accepts; nil accepts all.
func (s *Store) Diff(from, to ID, enter func(dir string) bool) []Change {
	return slices.SortedFunc(s.Changes(from, to, enter), func(a, b Change) int { return cmp.Compare(a.Path, b.Path) })
}

// Changes is Diff for a caller that may stop early. The shallowest paths come first.
func (s *Store) Changes(from, to ID, enter func(dir string) bool) iter.Seq[Change] {
	return func(yield func(Change) bool) {
		queue := []Change{{Old: Entry{ID: s.TreeOf(from)}, New: Entry{ID: s.TreeOf(to)}}}
		for len(queue) > 0 && from != to {
			batch := queue[:min(len(queue), 256)]
			queue = queue[len(batch):]
			ids := make([]ID, 0, 2*len(batch))
			for _, dir := range batch {
				ids = append(ids, dir.Old.ID, dir.New.ID)
			}
			trees := s.loadTrees(ids...)
			for i, dir := range batch {
				for c := range compare(trees[2*i], trees[2*i+1], dir.Path) {
					if c.Old.IsDir() || c.New.IsDir() {
						if enter == nil || enter(c.Path) {
							queue = append(queue, Change{c.Path + "/", c.Old, c.New})
						}
					} else if !yield(c) {
						return
					}
				}
			}
		}
	}
}

// Files lists a commit's files in the folders that enter accepts, sorted by path.
func (s *Store) Files(commit ID, enter func(dir string) bool) []File {
	changes := s.Diff("", commit, enter)
	files := make([]File, len(changes))
	for i, c := range changes {
		files[i] = File{c.Path, c.New}
	}
	return files
}

// compare yields the entries in which two trees differ. A file and a folder of
// one name are separate entries.
func compare(before, after *tree, prefix string) iter.Seq[Change] {
	return func(yield func(Change) bool) {
		left, right := before.raw, after.raw
		for {
			a := before.cut(left)
			if a.whole != nil && bytes.HasPrefix(right, a.whole) {
				left, right = left[len(a.whole):], right[len(a.whole):]
				continue
			}
			b := after.cut(right)
			if a.whole == nil && b.whole == nil {
				return
			}
			var c Change
			order := treeOrder(a, b)
			if order <= 0 {
				c.Path = prefix + string(a.name)
				c.Old = a.entry()
				left = left[len(a.whole):]
			}
			if order >= 0 {
				c.Path = prefix + string(b.name)
				c.New = b.entry()
				right = right[len(b.whole):]
			}
			if c.Old != c.New && !yield(c) {
				return
			}
		}
	}
}

// treeOrder is Git's order of entries, with the end of a tree last.
func treeOrder(a, b slot) int {
	if a.whole == nil || b.whole == nil {
		return cmp.Compare(len(b.whole), len(a.whole))
	}
	return bytes.Compare(sortName(a.name, a.mode()), sortName(b.name, b.mode()))
}

func sortName(name []byte, mode Mode) []byte {
	if mode == filemode.Dir {
		return append(slices.Clip(name), '/')
	}
	return name
}
