package commit

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"

	"golang.org/x/sync/errgroup"

	"poolgit/internal/disk"
	"poolgit/internal/git"
)

// apply makes the commits, or leaves everything as it was.
func (c *Change) apply(drafts []git.Commit, index map[string]git.Staged) (git.ID, error) {
	// An interrupt ends Git, and the change is then undone as after any other failure.
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer signal.Stop(interrupts)

	repo := c.w.Repo
	j := journal{Head: c.w.Pool.Head}
	for _, name := range c.paths() {
		f := c.files[name]
		e := entry{Path: []byte(name), Was: f.was, Will: f.will, Staged: index[name].Entry, Captured: f.captured}
		if f.capture != nil {
			e.Copy = f.was
			e.Was = Content{}
		}
		j.Entries = append(j.Entries, e)
	}
	if err := j.save(repo); err != nil {
		return "", fmt.Errorf("nothing was written: %w", err)
	}
	err := c.write(drafts, index)
	store := git.NewStore(repo) // an interrupt has ended the pool's own
	defer store.Close()
	head := store.Commit("HEAD")
	if err == nil {
		return head, cmp.Or(j.restage(store, head), os.Remove(repo.JournalFile()))
	}
	if head != j.Head && len(j.differences(store, head)) == 0 { // Git failed after it had committed
		return "", fmt.Errorf("the commit was made, but then: %w", errors.Join(err, j.undo(store, false)))
	}
	var undoErr error
	if len(drafts) > 1 && head != j.Head && head != "" && c.recordsOriginals(store, head) {
		undoErr = repo.MoveHead(head, j.Head)
	}
	undoErr = cmp.Or(undoErr, j.undo(store, true))
	if undoErr != nil {
		return "", fmt.Errorf("%w\nthe next writing command will put the files back, since this one could not: %w",
			err, undoErr)
	}
	return "", fmt.Errorf("%w\nnothing was changed", err)
}

// recordsOriginals reports whether a commit is the first of the change's two, and not someone else's.
func (c *Change) recordsOriginals(store *git.Store, commit git.ID) bool {
	originals := c.originals()
	foreign := func(d git.Change) bool { return !slices.Contains(originals, d.Path) }
	head := c.w.Pool.Head
	return store.FirstParent(commit) == head && !slices.ContainsFunc(store.Diff(head, commit, nil), foreign)
}

// write carries out the change.
func (c *Change) write(drafts []git.Commit, index map[string]git.Staged) error {
	repo := c.w.Repo
	messageFile := filepath.Join(StateDir(repo), "message")
	commit := func(draft git.Commit, paths []string, content func(*file) Content) error {
		untracked := slices.DeleteFunc(slices.Clone(paths), func(name string) bool {
			return index[name].Exists() || !content(c.files[name]).Exists
		})
		if err := cmp.Or(disk.Write(messageFile, []byte(draft.Message), 0o666), repo.Track(untracked)); err != nil {
			return err
		}
		err := repo.CommitPaths(messageFile, paths, draft.ID)
		mended := func(name string) bool {
			now, _ := OnDisk(repo, name) // what cannot be read was not mended
			return now.Exists && !now.equal(content(c.files[name]))
		}
		// A hook that formats files fails the commit after changing them, and expects a second attempt.
		if err != nil && slices.ContainsFunc(paths, mended) {
			err = repo.CommitPaths(messageFile, paths, draft.ID)
		}
		return err
	}
	for _, name := range c.paths() {
		if f := c.files[name]; f.capture != nil { // Git commits what lies in the work tree
			if err := Put(repo, name, f.was); err != nil {
				return err
			}
		}
	}
	if len(drafts) > 1 {
		if err := commit(drafts[0], c.originals(), func(f *file) Content { return f.was }); err != nil {
			return err
		}
	}
	for _, removing := range []bool{false, true} { // files are written before any is removed
		var putting errgroup.Group
		putting.SetLimit(runtime.GOMAXPROCS(0))
		for _, name := range c.paths() {
			if f := c.files[name]; f.will.Exists != removing && !f.will.equal(f.was) {
				putting.Go(func() error { return Put(repo, name, f.will) })
			}
		}
		if err := putting.Wait(); err != nil {
			return err
		}
	}
	return commit(drafts[len(drafts)-1], c.paths(), func(f *file) Content { return f.will })
}
