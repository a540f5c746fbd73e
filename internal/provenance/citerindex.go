package provenance

import (
	"slices"

	"poolgit/internal/git"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
)

// A CiterIndex lists, for a path, the files that name it as a source. It has every link that leads on
// from a gated item in its commit, and may have links that are gone, so whoever uses one checks it.
// It serves only policies that have the same gate as the one that it was made under.
type CiterIndex struct {
	Commit git.ID                 // none if the index is empty
	Citers map[tiers.Key][]string // each list is sorted
}

// Advance brings the index to another commit, and returns how many files it had to start from.
func (x *CiterIndex) Advance(to snapshot.Snapshot) int {
	files := x.unread(to)
	x.read(to, files, nil)
	return len(files)
}

// unread returns the snapshot's files whose links the index may lack.
func (x *CiterIndex) unread(to snapshot.Snapshot) []git.File {
	if x.Commit == "" {
		return to.GatedItems()
	}
	var files []git.File
	for change := range to.Archive.Changes(x.Commit, to.Commit, nil) {
		if change.New.IsFile() && x.leadsOn(to.Policy, change.Path) {
			files = append(files, git.File{Path: change.Path, Entry: change.New})
		}
	}
	return files
}

// among returns those of some other versions of files whose links belong in the index.
func (x *CiterIndex) among(policy *tiers.Policy, versions map[tiers.Key][]git.File) []git.File {
	var files []git.File
	for key, ofOnePath := range versions {
		if x.leadsOn(policy, string(key)) {
			files = append(files, ofOnePath...)
		}
	}
	return files
}

// leadsOn reports whether a path is that of a gated item, or of a free file that one may rely on.
func (x *CiterIndex) leadsOn(policy *tiers.Policy, path string) bool {
	place := policy.Place(path)
	return place.GatedItem() || place.Free() && x.Citers[tiers.KeyOf(path)] != nil
}

// read adds the links of some files. It goes on to each free file that they are the first
// to name, in the snapshot's version and in the others.
func (x *CiterIndex) read(pool snapshot.Snapshot, level []git.File, versions map[tiers.Key][]git.File) {
	if x.Citers == nil {
		x.Citers = map[tiers.Key][]string{}
	}
	grown := tiers.PathSet{}
	for len(level) > 0 {
		pool.Archive.Preload(level)
		var next []git.File
		for _, f := range level {
			for _, source := range pool.Sources(f) {
				key := tiers.KeyOf(source)
				if x.Citers[key] == nil && pool.Policy.Place(source).Free() {
					next = append(next, pool.File(source))
					next = append(next, versions[key]...)
				}
				x.Citers[key] = append(x.Citers[key], f.Path)
				grown[key] = true
			}
		}
		level = next
	}
	for key := range grown {
		slices.Sort(x.Citers[key])
		x.Citers[key] = slices.Compact(x.Citers[key])
	}
	x.Commit = pool.Commit
}
