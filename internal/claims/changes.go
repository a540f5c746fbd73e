package claims

import (
	"bytes"
	"slices"
	"strings"

	"poolgit/internal/claims/definition"
	"poolgit/internal/git"
	"poolgit/internal/tiers"
)

// Changes are the files that differ between an earlier commit and a tree's.
type Changes struct {
	tree       *Tree
	changed    *listing // those that count, as the tree has them; one that is gone has a zero entry
	free       *listing // the others
	submodules bool     // a submodule has come or gone
}

// Since returns the changes that a diff to the tree's commit lists.
func (t *Tree) Since(diff []git.Change) *Changes {
	var changed, free []git.File
	submodules := false
	for _, c := range diff {
		submodules = submodules || c.Old.IsSubmodule() != c.New.IsSubmodule()
		if f := (git.File{Path: c.Path, Entry: c.New}); t.counts(c.Path) {
			changed = append(changed, f)
		} else {
			free = append(free, f)
		}
	}
	return &Changes{tree: t, changed: newListing(changed), free: newListing(free), submodules: submodules}
}

// touch reports whether a file that counts and that the globs match has changed.
func (c *Changes) touch(globs tiers.Globs) bool { return c.changed.index.Any(globs) }

// revive reports whether the changes could make globs that match nothing match again, or fail for another reason.
func (c *Changes) revive(globs tiers.Globs) bool {
	return c.submodules || c.touch(globs) || c.free.index.Any(globs)
}

func (c *Changes) has(name string) bool {
	_, found := slices.BinarySearchFunc(c.changed.files, name, func(f git.File, name string) int {
		return strings.Compare(f.Path, name)
	})
	return found
}

// Affect reports whether the changes can alter what was found of an item's watches.
func (c *Changes) Affect(watch tiers.Globs, found *Watched) bool {
	if len(watch) == 0 {
		return false
	}
	globs := WatchedFiles(watch)
	if c.touch(globs) || found.Weak != nil && c.revive(globs) {
		return true
	}
	for _, away := range found.Away {
		if c.has(away.To) || away.To == "" && c.mention(away) {
			return true
		}
	}
	return false
}

// mention reports whether a changed file could hold a definition that has gone.
func (c *Changes) mention(away Move) bool {
	return c.tree.mentioning(c.changed.files, away.From, away.Name) != nil
}

// mentioning returns those of the files that could hold a definition which has left another.
func (t *Tree) mentioning(files []git.File, from, name string) []git.File {
	files = slices.DeleteFunc(slices.Clone(files), func(f git.File) bool {
		return !f.IsFile() || !definition.Akin(f.Path, from)
	})
	word := []byte(definition.Trace(from, name))
	mentions := make([]bool, len(files))
	readTexts(t.Archive, files, func(i int, text []byte) { mentions[i] = bytes.Contains(text, word) })
	var found []git.File
	for i, f := range files {
		if mentions[i] {
			found = append(found, f)
		}
	}
	return found
}
