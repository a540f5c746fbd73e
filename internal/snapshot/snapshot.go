// Package snapshot reads the pool's files as a commit has them. It only reads, and it
// parses each version of a file once however many commits share it.
package snapshot

import (
	"io"
	"iter"
	"slices"

	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/tiers"
)

// A Reader reads files out of Git. It cannot write, fetch or resolve a ref's name.
type Reader interface {
	Lookup(commit git.ID, path string) git.Entry
	Find(commit git.ID, path string) git.File
	Files(commit git.ID, enter func(dir string) bool) []git.File
	Diff(from, to git.ID, enter func(dir string) bool) []git.Change
	Changes(from, to git.ID, enter func(dir string) bool) iter.Seq[git.Change]

	Blob(id git.ID) (data []byte, size int)
	Blobs(ids []git.ID, read func(i int, data []byte, size int))
	Stream(id git.ID, read func(io.Reader))

	Doc(f git.File) *item.Doc
	Meta(f git.File) *item.Meta
	Preload(files []git.File)
	Imports(f git.File) []string
	BodyIDs(files []git.File) []git.ID
	PolicyAt(commit git.ID) (PolicyFile, bool)
}

// A Snapshot is the pool as one commit has it. Its Policy is nil if there is no pool.
type Snapshot struct {
	Archive Reader
	Commit  git.ID
	Policy  *tiers.Policy
}

// File returns what lies at a path, in whichever Unicode form the path is stored.
func (s Snapshot) File(path string) git.File { return s.Archive.Find(s.Commit, path) }

// Sources returns the pool paths that a file names as its sources.
func (s Snapshot) Sources(f git.File) []string {
	return s.Policy.ResolveAll(f.Path, s.Archive.Meta(f).Sources)
}

// SourcesOfRecord is Sources for judging what has landed already. Under version 1 of the policy a link
// was once plain words, so no fault that it had then may turn that history into a finding.
func (s Snapshot) SourcesOfRecord(f git.File) []string {
	entries := s.Archive.Meta(f).Sources
	if s.Policy != nil && s.Policy.Version < 2 {
		entries = slices.DeleteFunc(slices.Clone(entries), func(entry string) bool {
			_, isLink := tiers.ParseLink(entry)
			return isLink
		})
	}
	return s.Policy.ResolveAll(f.Path, entries)
}

// GatedItems lists the files at the paths of canonical and push items, with their frontmatter loaded.
func (s Snapshot) GatedItems() []git.File {
	mayHoldItems := func(dir string) bool { return s.Policy.MayHold(dir, tiers.Canonical) }
	files := slices.DeleteFunc(s.Archive.Files(s.Commit, mayHoldItems), func(f git.File) bool {
		return !f.IsFile() || !s.Policy.Place(f.Path).GatedItem()
	})
	s.Archive.Preload(files)
	return files
}
