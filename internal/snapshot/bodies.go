package snapshot

import (
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/plain"
)

// A reading is a blob as Markdown, or as a file without frontmatter.
type reading struct {
	id       git.ID
	markdown bool
}

func readingOf(f git.File) reading { return reading{f.ID, item.Markdown(f.Path)} }

// BodyIDs returns an ID for each regular file that two share if they have the same body.
func (a *Archive) BodyIDs(files []git.File) []git.ID {
	var unread []git.File
	var blobs []git.ID
	for _, f := range files {
		if a.bodies[readingOf(f)] == "" {
			unread = append(unread, f)
			blobs = append(blobs, f.ID)
		}
	}
	a.Blobs(blobs, func(i int, data []byte, _ int) {
		f := unread[i]
		doc := item.Parse(f.Path, data)
		a.bodies[readingOf(f)] = git.Hash(plain.BodyKey(doc.Body), len(f.ID))
		a.Remember(f, new(doc.Meta))
	})
	ids := make([]git.ID, len(files))
	for i, f := range files {
		ids[i] = a.bodies[readingOf(f)]
	}
	return ids
}

// Imports returns the paths that a file names as @path. The caller must not change them.
func (a *Archive) Imports(f git.File) []string {
	if item.Markdown(f.Path) && !a.Meta(f).HasAt {
		return nil
	}
	imports, known := a.imports[readingOf(f)]
	if !known {
		imports = a.Doc(f).Imports()
		a.imports[readingOf(f)] = imports
	}
	return imports
}
