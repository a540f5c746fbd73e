package worktree

import (
	"slices"
	"strings"

	"poolgit/internal/git"
	"poolgit/internal/tiers"
)

// A catalog is a scan as it is stored.
type catalog struct{ Folders []folder }

type folder struct {
	Path   string
	Stamp  uint64
	Dirs   []string
	Stamps []uint64
	Files  Packed
}

func newCatalog(listings []*listing) *catalog {
	c := new(catalog)
	for _, l := range listings {
		c.Folders = append(c.Folders, folder{l.path, l.stamp, l.dirs, l.stamps, Pack(l.files)})
	}
	return c
}

// listing unpacks a stored folder. A nil folder is an empty one.
func (f *folder) listing() *listing {
	if f == nil {
		return new(listing)
	}
	return &listing{path: f.Path, stamp: f.Stamp, dirs: f.Dirs, stamps: f.Stamps, files: f.Files.Unpack()}
}

// Packed is a list of files in columns, which load from a cache in a few copies however long the list is.
type Packed struct {
	Names  string        // path and ID of each file, each followed by a NUL
	Places []tiers.Place // the distinct ones
	Place  []byte        // for each file, an index into Places
	Links  []bool
	Notes  map[int]*Notes
}

// Pack prepares files for a cache.
func Pack(files []File) Packed {
	p := Packed{Notes: map[int]*Notes{}}
	var names strings.Builder
	for n, file := range files {
		names.WriteString(file.Path + "\x00" + string(file.ID) + "\x00")
		if !slices.Contains(p.Places, file.Place) {
			p.Places = append(p.Places, file.Place)
		}
		p.Place = append(p.Place, byte(slices.Index(p.Places, file.Place)))
		p.Links = append(p.Links, file.Links)
		if file.Notes != noNotes {
			p.Notes[n] = file.Notes
		}
	}
	p.Names = names.String()
	return p
}

// Unpack returns the files that were packed.
func (p Packed) Unpack() []File {
	files := make([]File, len(p.Place))
	rest := p.Names
	for i := range files {
		var path, id string
		path, rest, _ = strings.Cut(rest, "\x00")
		id, rest, _ = strings.Cut(rest, "\x00")
		files[i] = File{path, p.Places[p.Place[i]], git.ID(id), p.Links[i], noNotes}
	}
	for i, notes := range p.Notes {
		files[i].Notes = notes
	}
	return files
}
