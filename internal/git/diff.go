package git

import (
	"bytes"
	"cmp"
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
	var changes []Change
	level := []Change{{Old: Entry{ID: s.TreeOf(from)}, New: Entry{ID: s.TreeOf(to)}}}
	for len(level) > 0 {
		var next []Change
		for batch := range slices.Chunk(level, 256) {
			ids := make([]ID, 0, 2*len(batch))
			for _, dir := range batch {
				ids = append(ids, dir.Old.ID, dir.New.ID)
			}
			trees := s.loadTrees(ids...)
			for i, dir := range batch {
				compare(trees[2*i], trees[2*i+1], dir.Path, func(c Change) {
					switch {
					case !c.Old.IsDir() && !c.New.IsDir():
						changes = append(changes, c)
					case enter == nil || enter(c.Path):
						next = append(next, Change{c.Path + "/", c.Old, c.New})
					}
				})
			}
		}
		level = next
	}
	slices.SortFunc(changes, func(a, b Change) int { return cmp.Compare(a.Path, b.Path) })
	return changes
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

// compare reports the entries in which two trees differ. A file and a folder of
// one name are separate entries.
func compare(before, after *tree, prefix string, differ func(Change)) {
	left, right := before.raw, after.raw
	for {
		a, b := before.cut(left), after.cut(right)
		if a.whole == nil && b.whole == nil {
			return
		}
		if bytes.Equal(a.whole, b.whole) {
			left, right = left[len(a.whole):], right[len(b.whole):]
			continue
		}
		var c Change
		order := treeOrder(a, b)
		if order <= 0 {
			c.Path, c.Old, left = prefix+string(a.name), a.entry(), left[len(a.whole):]
		}
		if order >= 0 {
			c.Path, c.New, right = prefix+string(b.name), b.entry(), right[len(b.whole):]
		}
		if c.Old != c.New {
			differ(c)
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
