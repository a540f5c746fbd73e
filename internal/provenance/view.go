package provenance

import (
	"slices"

	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/tiers"
)

// A View is the pool as one commit has it. Its Policy is nil if there is no pool.
type View struct {
	Archive *Archive
	Commit  git.ID
	Policy  *tiers.Policy
}

// File returns what lies at a path, in whichever Unicode form the path is stored.
func (v View) File(path string) git.File { return v.Archive.Find(v.Commit, path) }

// Sources returns the pool paths that a file names as its sources.
func (v View) Sources(f git.File) []string {
	return PoolPaths(v.Policy, f.Path, v.Archive.Meta(f).Sources)
}

// GatedItems lists the files at the paths of canonical and push items, with their frontmatter loaded.
func (v View) GatedItems() []git.File {
	files := v.Archive.Files(v.Commit, func(dir string) bool { return v.Policy.MayHold(dir, tiers.Canonical) })
	files = slices.DeleteFunc(files, func(f git.File) bool { return !f.IsFile() || !v.Policy.Place(f.Path).GatedItem() })
	v.Archive.Preload(files)
	return files
}

// Lineage returns a source and every file that it leads to through free files'
// sources, nearest first. Paths at which there is nothing have a zero entry.
func (v View) Lineage(source string) []git.File {
	files, seen := []git.File{v.File(source)}, map[string]bool{source: true}
	for i := 0; i < len(files); i++ {
		if !v.Policy.Place(files[i].Path).Free() {
			continue
		}
		for _, next := range v.Sources(files[i]) {
			if !seen[next] {
				seen[next], files = true, append(files, v.File(next))
			}
		}
	}
	return files
}

// PoolPaths returns the pool paths among the entries of a list in the item at from.
func PoolPaths(policy *tiers.Policy, from string, entries []string) []string {
	var paths []string
	for _, entry := range entries {
		if path, ok := policy.Resolve(from, entry); ok {
			paths = append(paths, path)
		}
	}
	return paths
}

// kept returns the frontmatter entries that a change must not drop, in a form
// that does not depend on how a path is spelt.
func kept(policy *tiers.Policy, doc *item.Doc) []string {
	var entries []string
	for i, list := range [][]string{doc.Sources, doc.Replaces, doc.Caveats} {
		key := []string{item.KeySources, item.KeyReplaces, item.KeyCaveats}[i]
		for _, entry := range list {
			if path, ok := policy.Resolve(doc.Path, entry); ok && key != item.KeyCaveats {
				entry = path
			}
			entries = append(entries, key+": "+entry)
		}
	}
	return entries
}
