// Package captures keeps what is captured outside the work tree.
//
// Private captures are plain files below Git's common directory, so every work tree reads
// them and no Git command deletes or publishes them. Shared captures lie under one ref for
// each person, and are never trusted: each is a raw item, whatever it says or is named.
// Only Remote uses the network.
package captures

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"poolgit/internal/cache"
	"poolgit/internal/disk"
	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/tiers"
	"poolgit/internal/worktree"
)

// autoFolder is where, inside a free tier, the private captures appear.
const autoFolder = "auto"

var freeShelves = [...]tiers.Shelf{tiers.Raw, tiers.Provisional}

// AutoFolder returns the folder in which a free shelf's private captures appear.
func AutoFolder(policy *tiers.Policy, shelf tiers.Shelf) string {
	return path.Join(policy.Folder(shelf), autoFolder)
}

// InAuto reports whether a path lies where private captures appear.
func InAuto(policy *tiers.Policy, name string) bool {
	return slices.ContainsFunc(freeShelves[:], func(shelf tiers.Shelf) bool {
		return strings.HasPrefix(name, AutoFolder(policy, shelf)+"/")
	})
}

// Dir returns the folder of a clone's private captures. Unlike the cache, it is not disposable.
//
//	raw/auto/, provisional/auto/   the captures
//	compacted/                     the same two folders, for originals that are out of sight
//	shares.json                    which items were shared, and under which names
func Dir(repo *git.Repo) string { return filepath.Join(repo.CommonDir, "poolgit-captures") }

// A Store is a folder of private captures. Its methods name them by their paths in the pool.
// The pool's root is no part of their place on disk, so a change of root loses none.
type Store struct {
	repo   *git.Repo
	files  *git.Repo // the repository, as if this folder were its work tree
	policy *tiers.Policy
}

// Private returns the captures that are items.
func Private(repo *git.Repo, policy *tiers.Policy) Store { return storeAt(repo, policy, Dir(repo)) }

// Compacted returns the captures that a summary or a promotion has replaced. They are no items.
func (s Store) Compacted() Store {
	return storeAt(s.repo, s.policy, filepath.Join(Dir(s.repo), "compacted"))
}

func storeAt(repo *git.Repo, policy *tiers.Policy, dir string) Store {
	files := *repo
	files.Dir = dir
	return Store{repo, &files, policy}
}

// key returns a capture's path below the store's folder.
func (s Store) key(name string) string { return strings.TrimPrefix(name, s.policy.Root+"/") }

// File returns where a capture lies on disk.
func (s Store) File(name string) string { return s.files.File(s.key(name)) }

// Read returns a capture's bytes.
func (s Store) Read(name string) ([]byte, error) {
	data, _, err := worktree.Read(s.files, s.key(name))
	return data, err
}

// Write makes or replaces a capture.
func (s Store) Write(name string, data []byte) error {
	if err := s.prepare(); err != nil {
		return err
	}
	return disk.Write(s.File(name), data, 0o600)
}

// prepare makes the folder, which only its owner may enter.
func (s Store) prepare() error { return os.MkdirAll(Dir(s.repo), 0o700) }

// Add keeps a capture under its name, or under a numbered one if another text has that.
func (s Store) Add(name string, data []byte) error {
	ending := path.Ext(name)
	return s.Write(plain.FreeName(strings.TrimSuffix(name, ending), ending, func(candidate string) bool {
		there, err := os.ReadFile(s.File(candidate))
		return err == nil && !bytes.Equal(there, data)
	}), data)
}

// Delete removes a capture, if it is there.
func (s Store) Delete(name string) error {
	if err := os.Remove(s.File(name)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Paths lists every file in the store, even those that cannot be items.
func (s Store) Paths() []string {
	var paths []string
	for _, shelf := range freeShelves {
		for _, key := range regularFiles(s.files, path.Join(shelf.String(), autoFolder)) {
			paths = append(paths, path.Join(s.policy.Root, key))
		}
	}
	return paths
}

// regularFiles lists the files below a folder of a tree, and follows no link.
func regularFiles(tree *git.Repo, folder string) []string {
	if info, err := os.Lstat(tree.File(folder)); err != nil || !info.IsDir() {
		return nil
	}
	var names []string
	// What cannot be read is left out, so the walk's errors are dropped.
	_ = fs.WalkDir(os.DirFS(tree.Dir), folder, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			names = append(names, name)
		}
		return nil
	})
	return names
}

// A Listing is some captures, sorted, by their paths from the pool's root.
type Listing []worktree.File

// Under returns the captures by their paths from the repository root. The listing must not be used afterwards.
func (l Listing) Under(policy *tiers.Policy) []worktree.File {
	for i := 0; i < len(l) && policy.Root != "."; i++ {
		l[i].Path = policy.Root + "/" + l[i].Path
	}
	return l
}

// ScanPrivate lists the private captures. It reads only those that have changed since it last looked.
func ScanPrivate(repo *git.Repo) Listing {
	if !disk.Exists(Dir(repo)) {
		return nil
	}
	s := Private(repo, tiers.Default())
	found := worktree.NewNamedScanner("private", s.files, s.policy).Scan()
	return slices.DeleteFunc(found, func(f worktree.File) bool { return !f.Place.Free() })
}

// DropIndexes deletes, for every work tree, the parts of the cache that hold words of captures:
// the search index, and the lists of files with their frontmatter.
func DropIndexes(repo *git.Repo) (err error) {
	for _, gitDir := range append(linkedGitDirs(repo), repo.CommonDir) {
		for _, name := range []string{"search", "worktree", "private", "shared"} {
			err = errors.Join(err, os.RemoveAll(filepath.Join(cache.Dir(gitDir), name)))
		}
	}
	return err
}

func linkedGitDirs(repo *git.Repo) []string {
	parent := filepath.Join(repo.CommonDir, "worktrees")
	entries, _ := os.ReadDir(parent) // most clones have none
	var dirs []string
	for _, entry := range entries {
		dirs = append(dirs, filepath.Join(parent, entry.Name()))
	}
	return dirs
}
