package standing

import (
	"slices"
	"strings"

	"poolgit/internal/claims/citation"
	"poolgit/internal/git"
	"poolgit/internal/snapshot"
)

// A record holds the facts of every gated file at one tip.
type record struct {
	Tip      git.ID
	Defaults bool     // no policy file was in force
	Files    []Facts  // by path
	Removals []Facts  // of the deleted files whose deletion still lacks its warrant or its approval
	Waiting  []string // the paths at which something awaits its approval
	Anchor   git.ID   // the commit that was taken as approved, if any

	citations *citation.Index // nil in a record that was loaded
}

// find returns the facts of the gated file at a path, or nil.
func (r *record) find(path string) *Facts {
	i, found := slices.BinarySearchFunc(r.Files, path, func(f Facts, path string) int {
		return strings.Compare(f.Path, path)
	})
	if !found {
		return nil
	}
	return &r.Files[i]
}

// shareMetas spares an archive from reading the record's files again.
func (r *record) shareMetas(archive *snapshot.Archive) {
	for i := range r.Files {
		archive.Remember(r.Files[i].File(), &r.Files[i].Meta)
	}
}
