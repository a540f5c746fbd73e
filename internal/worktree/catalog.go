package worktree

import (
	"strings"

	"poolgit/internal/git"
	"poolgit/internal/tiers"
)

// A catalog is a scan as it is stored. Its files are kept in columns, which load
// in a few copies however many files there are.
type catalog struct{ Folders []folder }

type folder struct {
	Path   string
	Stamp  uint64
	Dirs   []string
	Names  string // path and ID of each file, each followed by a NUL
	Stamps []uint64
	Places []tiers.Place // the distinct ones
	Place  []byte        // for each file, an index into Places
	Notes  map[int]*Notes
}

func newCatalog(listings []*listing) *catalog {
	c := &catalog{make([]folder, len(listings))}
	for i, l := range listings {
		f := folder{Path: l.path, Stamp: l.stamp, Dirs: l.dirs, Stamps: l.stamps, Notes: map[int]*Notes{}}
		var names strings.Builder
		places := map[tiers.Place]byte{}
		for n, file := range l.files {
			for _, part := range []string{file.Path, "\x00", string(file.ID), "\x00"} {
				names.WriteString(part)
			}
			index, known := places[file.Place]
			if !known {
				index = byte(len(f.Places))
				places[file.Place], f.Places = index, append(f.Places, file.Place)
			}
			if f.Place = append(f.Place, index); file.Notes != noNotes {
				f.Notes[n] = file.Notes
			}
		}
		f.Names = names.String()
		c.Folders[i] = f
	}
	return c
}

// listing unpacks a stored folder. A nil folder is an empty one.
func (f *folder) listing() *listing {
	if f == nil {
		return new(listing)
	}
	l := &listing{path: f.Path, stamp: f.Stamp, dirs: f.Dirs, stamps: f.Stamps, files: make([]File, len(f.Stamps))}
	rest := f.Names
	for i := range l.files {
		var path, id string
		path, rest, _ = strings.Cut(rest, "\x00")
		id, rest, _ = strings.Cut(rest, "\x00")
		l.files[i] = File{path, f.Places[f.Place[i]], git.ID(id), noNotes}
	}
	for i, notes := range f.Notes {
		l.files[i].Notes = notes
	}
	return l
}
