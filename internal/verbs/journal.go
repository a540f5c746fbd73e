package verbs

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"path"
	"path/filepath"
	"slices"
	"syscall"

	"poolgit/internal/cache"
	"poolgit/internal/disk"
	"poolgit/internal/git"
	"poolgit/internal/tiers"
)

// A journal is written before a change touches anything, and removed when the
// change is whole. It holds what is needed to undo the change.
type journal struct {
	Head    git.ID
	Entries []entry
}

type entry struct {
	Path      []byte // a path need not be UTF-8
	Was, Will Content
	Staged    git.Entry
}

func journalFile(repo *git.Repo) string { return filepath.Join(cache.Dir(repo.GitDir), "journal") }

// apply makes the commits, or leaves everything as it was.
func (c *Change) apply(drafts []git.Commit, index map[string]git.Staged) (git.ID, error) {
	// An interrupt ends Git, and the change is then undone as after any other failure.
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM)
	defer signal.Stop(interrupts)

	repo, store := c.w.Repo, c.w.Pool.Archive.Store
	j := journal{Head: c.w.Pool.Head}
	for _, name := range c.paths() {
		j.Entries = append(j.Entries, entry{[]byte(name), c.files[name].was, c.files[name].will, index[name].Entry})
	}
	data, err := json.Marshal(j)
	if err = cmp.Or(err, disk.Write(journalFile(repo), data, 0o600)); err != nil {
		return "", fmt.Errorf("nothing was written: %w", err)
	}
	reached, err := c.write(drafts, index)
	if err == nil {
		return store.Commit("HEAD"), os.Remove(journalFile(repo))
	}
	if now := store.Commit("HEAD"); now != reached { // Git failed after it had committed
		return "", fmt.Errorf("the commit was made, but then: %w", errors.Join(err, recoverJournal(repo)))
	}
	var undoErr error
	if reached != j.Head {
		undoErr = repo.MoveHead(reached, j.Head)
	}
	if undoErr = cmp.Or(undoErr, j.undo(store, true)); undoErr != nil {
		return "", fmt.Errorf("%w\nthe next writing command will put the files back, since this one could not: %w", err, undoErr)
	}
	return "", fmt.Errorf("%w\nnothing was changed", err)
}

// write carries out the change, and returns the last commit that it is known to have reached.
func (c *Change) write(drafts []git.Commit, index map[string]git.Staged) (git.ID, error) {
	repo, reached := c.w.Repo, c.w.Pool.Head
	messageFile := filepath.Join(cache.Dir(repo.GitDir), "message")
	commit := func(message string, paths []string, content func(*file) Content) error {
		untracked := slices.DeleteFunc(slices.Clone(paths), func(name string) bool { return index[name].Exists() || !content(c.files[name]).Exists })
		if err := cmp.Or(disk.Write(messageFile, []byte(message), 0o666), repo.Track(untracked)); err != nil {
			return err
		}
		return repo.CommitPaths(messageFile, paths)
	}
	if len(drafts) > 1 {
		if err := commit(drafts[0].Message, c.originals(), func(f *file) Content { return f.was }); err != nil {
			return reached, err
		}
		reached = c.w.Pool.Archive.Commit("HEAD")
	}
	for _, removing := range []bool{false, true} { // the new is in place before the old goes
		for _, name := range c.paths() {
			if f := c.files[name]; f.will.Exists != removing && !f.will.equal(f.was) {
				if err := put(repo, name, f.will); err != nil {
					return reached, err
				}
			}
		}
	}
	return reached, commit(drafts[len(drafts)-1].Message, c.paths(), func(f *file) Content { return f.will })
}

func (c Content) equal(other Content) bool {
	return c.Exists == other.Exists && bytes.Equal(c.Data, other.Data)
}

// put makes a path hold that content. Folders that it empties go too, as with Git.
func put(repo *git.Repo, name string, content Content) error {
	if content.Exists {
		return disk.Write(repo.File(name), content.Data, content.Perm)
	}
	if err := os.Remove(repo.File(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for dir := path.Dir(name); !tiers.Within(repo.Prefix, dir) && os.Remove(repo.File(dir)) == nil; {
		dir = path.Dir(dir)
	}
	return nil
}

// recoverJournal undoes what an interrupted command left uncommitted.
func recoverJournal(repo *git.Repo) error {
	data, err := os.ReadFile(journalFile(repo))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	var j journal
	if err != nil || json.Unmarshal(data, &j) != nil {
		return cmp.Or(err, os.Remove(journalFile(repo))) // a damaged journal has nothing to give
	}
	store := git.NewStore(repo)
	defer store.Close()
	return j.undo(store, false)
}

// undo puts files and index back. Unless it is at once, the user may have worked
// on since, so it touches only what is still as the change left it, and uncommitted.
func (j journal) undo(store *git.Store, atOnce bool) error {
	repo, head := store.Repo, store.Commit("HEAD")
	var paths []string
	for _, e := range j.Entries {
		paths = append(paths, string(e.Path))
	}
	index, err := repo.Index(paths)
	if err != nil {
		return err
	}
	entries := map[string]git.Entry{}
	for i, e := range j.Entries {
		name, committed := paths[i], store.Lookup(head, paths[i])
		now, err := onDisk(repo, name)
		if err == nil && !now.equal(e.Was) && (atOnce || now.equal(e.Will) && (head == j.Head || !holds(now, committed))) {
			if err := put(repo, name, e.Was); err != nil {
				return err
			}
		}
		want, staged := e.Staged, index[name].Entry
		if head != j.Head {
			want = committed
		}
		if staged != want && (atOnce || staged == e.Staged || holds(e.Will, staged) || holds(e.Was, staged)) {
			entries[name] = want
		}
	}
	if err := cmp.Or(store.Err(), repo.SetIndex(entries)); err != nil {
		return err
	}
	return os.Remove(journalFile(repo))
}
