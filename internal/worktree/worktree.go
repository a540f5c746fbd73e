// Package worktree lists the pool's files as they lie on disk, whether they are
// committed, uncommitted or ignored. It reads only the files that have changed
// since it last looked, follows no symbolic link, and does not depend on the
// index or on Git's configuration.
package worktree

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/tiers"
)

// A Skip says why a file in a tier is no item. It is empty for an item.
type Skip string

// The reasons for leaving a file out.
const (
	Binary     Skip = "binary"
	TooLarge   Skip = item.OverLimit
	InLFS      Skip = "a pointer to Git LFS, which holds its text"
	Link       Skip = "a link, not a file"
	Unreadable Skip = "cannot be read"
)

// A File is an item or a surface on disk.
type File struct {
	Path  string
	Place tiers.Place
	ID    git.ID // of its bytes as a blob
	Links bool   // it may have a link to another file
	*Notes
}

// Notes are what only some files have. They are never nil, and must not be changed.
type Notes struct {
	Skip Skip
	LF   git.ID    // of a gated file with CRLF line ends, as Git may have stored it
	Ties item.Ties // of a free file
}

var noNotes = new(Notes)

// Is reports whether the file is that blob as it would be checked out.
func (f File) Is(blob git.ID) bool { return blob != "" && (f.ID == blob || f.LF == blob) }

// Holds reports whether data is that blob as it would be checked out.
func Holds(data []byte, blob git.ID) bool {
	return blob != "" && (git.Hash(data, len(blob)) == blob || hashLF(data, len(blob)) == blob)
}

func hashLF(data []byte, idLength int) git.ID {
	return git.Hash(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), idLength)
}

// Policy returns the work tree's policy, or the defaults if it has none.
func Policy(repo *git.Repo) (*tiers.Policy, error) {
	data, skip, err := Read(repo, tiers.PolicyFile)
	switch {
	case os.IsNotExist(err):
	case err != nil:
		return nil, err
	case skip != "":
		return nil, fmt.Errorf("%s is %s", tiers.PolicyFile, skip)
	}
	policy, problems := tiers.Parse(data)
	var errs []error
	for _, p := range problems {
		errs = append(errs, fmt.Errorf("%s, %w", tiers.PolicyFile, p))
	}
	return policy, errors.Join(errs...)
}

// Read returns the bytes of a file on disk, unless it is a link or too large to be an item.
func Read(repo *git.Repo, path string) ([]byte, Skip, error) {
	info, err := os.Lstat(repo.File(path))
	if err != nil {
		return nil, Unreadable, err
	}
	return read(repo.File(path), stat{size: info.Size(), regular: info.Mode().IsRegular()})
}

func read(file string, st stat) ([]byte, Skip, error) {
	switch {
	case !st.regular:
		return nil, Link, nil
	case st.size > item.MaxBytes:
		return nil, TooLarge, nil
	}
	f, err := os.Open(file)
	if err != nil {
		return nil, Unreadable, err
	}
	defer f.Close()
	data := bytes.NewBuffer(make([]byte, 0, st.size+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(f, item.MaxBytes)); err != nil {
		return nil, Unreadable, fmt.Errorf("read %s: %w", file, err)
	}
	return data.Bytes(), "", nil
}

// Inspect reads one file without the cache, and reports whether there is one.
func Inspect(repo *git.Repo, path string, place tiers.Place) (File, bool) {
	data, skip, err := Read(repo, path)
	return Describe(repo, File{Path: path, Place: place}, data, skip), err == nil
}

// Describe returns a file with the ID and the notes of its content.
func Describe(repo *git.Repo, f File, data []byte, skip Skip) File {
	f.ID = git.Hash(data, repo.IDLength)
	f.Notes = noNotes
	name := f.Path
	if f.Place.Gated() {
		name = "" // its frontmatter is read from the trunk
	}
	doc := item.Parse(name, data)
	f.Links = mayLink(doc.Body)
	ties := doc.Ties()
	switch {
	case skip != "":
		f.Notes = &Notes{Skip: skip}
	case doc.Binary:
		f.Notes = &Notes{Skip: Binary}
	case doc.LFS:
		f.Notes = &Notes{Skip: InLFS}
	case f.Place.Gated() && bytes.Contains(data, []byte("\r\n")):
		f.Notes = &Notes{LF: hashLF(data, repo.IDLength)}
	case ties.Any():
		f.Notes = &Notes{Ties: ties}
	}
	return f
}

// mayLink reports, without parsing it, whether a body has what looks like a link that is no URL.
func mayLink(body []byte) bool {
	inline := bytes.Count(body, []byte("]("))
	return inline > 0 && inline > bytes.Count(body, []byte("](https://")) ||
		bytes.Contains(body, []byte("]:")) || bytes.Contains(body, []byte("[["))
}

// Search returns where a path is, or would be, among sorted files.
func Search(files []File, path string) (int, bool) {
	return slices.BinarySearchFunc(files, path, func(f File, path string) int { return strings.Compare(f.Path, path) })
}

// Sorted sorts files by path. Mostly they are in order already.
func Sorted(files []File) []File {
	order := func(a, b File) int { return strings.Compare(a.Path, b.Path) }
	if !slices.IsSortedFunc(files, order) {
		slices.SortFunc(files, order)
	}
	return files
}
