package commit

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"poolgit/internal/disk"
	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/tiers"
	"poolgit/internal/worktree"
)

// A Content is a file as it lies on disk, or as it will.
type Content struct {
	Exists bool
	Data   []byte
	Perm   fs.FileMode // zero for a new file, whose mode the umask sets
}

// holds reports whether a tree's or the index's entry has that content.
func holds(c Content, entry git.Entry) bool {
	return c.Exists == entry.Exists() && (!c.Exists || worktree.Holds(c.Data, entry.ID))
}

// OnDisk reads a regular file of the work tree, which no link may lead to.
func OnDisk(repo *git.Repo, name string) (Content, error) {
	if !filepath.IsLocal(name) || slices.Contains(strings.Split(plain.Fold(name), "/"), ".git") {
		return Content{}, fmt.Errorf("%s lies outside the work tree", plain.Line(name))
	}
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if info, err := os.Lstat(repo.File(dir)); err == nil && !info.IsDir() {
			return Content{}, Refuse("%s is a link or a file, where a folder is needed", plain.Line(dir))
		}
	}
	info, err := os.Lstat(repo.File(name))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Content{}, nil
	case err != nil:
		return Content{}, err
	case !info.Mode().IsRegular():
		return Content{}, Refuse("%s is a folder or a link, where a file is needed", plain.Line(name))
	}
	data, err := os.ReadFile(repo.File(name))
	return Content{true, data, info.Mode().Perm()}, err
}

func (c Content) equal(other Content) bool {
	return c.Exists == other.Exists && bytes.Equal(c.Data, other.Data)
}

// Put makes a path hold that content. Folders that it empties go too, as with Git.
func Put(repo *git.Repo, name string, content Content) error {
	if content.Exists && content.Perm == 0 {
		return disk.Write(repo.File(name), content.Data, 0o666)
	}
	if content.Exists {
		return disk.WriteWithMode(repo.File(name), content.Data, content.Perm)
	}
	if err := os.Remove(repo.File(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	prune(repo, name)
	return nil
}

// prune removes the empty folders above a path, but not the one that the user is in.
func prune(repo *git.Repo, name string) {
	for dir := path.Dir(name); !tiers.Within(repo.Prefix, dir); dir = path.Dir(dir) {
		if err := os.Remove(repo.File(dir)); err != nil {
			return
		}
	}
}
