package git

import (
	"path/filepath"
	"strings"

	"poolgit/internal/disk"
)

// OtherWorkTrees opens those of the clone's other work trees whose top folder is wanted.
// One that has been deleted or cannot be opened is left out.
func (r *Repo) OtherWorkTrees(wanted func(dir string) bool) []*Repo {
	out, _ := r.Run("worktree", "list", "--porcelain", "-z")
	var trees []*Repo
	for _, line := range records(out) {
		dir, isTree := strings.CutPrefix(line, "worktree ")
		if !isTree || filepath.Clean(dir) == r.Dir || !wanted(dir) {
			continue
		}
		// In a hook, GIT_DIR would lead back to this work tree's index.
		if tree, err := Open(r.ctx, dir); err == nil && tree.GitDir != r.GitDir {
			trees = append(trees, tree)
		}
	}
	return trees
}

// Superproject opens the repository of which this one is a submodule, or returns nil.
// Its Prefix leads to the folder that was opened here.
func (r *Repo) Superproject() (*Repo, error) {
	dir, err := r.Run("rev-parse", "--show-superproject-working-tree")
	if err != nil || dir == "" {
		return nil, err
	}
	outer, err := Open(r.ctx, dir)
	if err != nil {
		return nil, err
	}
	below, err := filepath.Rel(outer.Dir, r.Dir)
	outer.Prefix = filepath.ToSlash(below) + "/" + r.Prefix
	return outer, err
}

// JournalFile returns the file that exists while a writing command changes the work tree.
func (r *Repo) JournalFile() string { return filepath.Join(r.GitDir, "poolgit-writer", "journal") }

// Changing reports whether Git or a writing command is part of the way through changing the work tree.
func (r *Repo) Changing() bool {
	return disk.Exists(filepath.Join(r.GitDir, "index.lock")) || disk.Exists(r.JournalFile())
}
