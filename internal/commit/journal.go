package commit

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"poolgit/internal/disk"
	"poolgit/internal/git"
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
	Captured  bool    // Will may be the only copy, so after a kill it stays, uncommitted
	Copy      Content // a capture that lies in the work tree only in order to be committed
}

func (j journal) save(repo *git.Repo) error {
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(j); err != nil {
		return err
	}
	return disk.Write(repo.JournalFile(), data.Bytes(), 0o600)
}

// differences returns what a commit holds at the paths where that is not the change's content.
func (j journal) differences(store *git.Store, commit git.ID) map[string]git.Entry {
	entries := map[string]git.Entry{}
	for _, e := range j.Entries {
		if committed := store.Lookup(commit, string(e.Path)); !holds(e.Will, committed) {
			entries[string(e.Path)] = committed
		}
	}
	return entries
}

// restage stages what a hook has committed in place of the change's content. Git leaves the
// earlier content in the index, where the user's next commit would take it for a change.
func (j journal) restage(store *git.Store, head git.ID) error {
	entries := j.differences(store, head)
	if err := cmp.Or(store.Err(), store.Repo.SetIndex(entries)); err != nil {
		return fmt.Errorf("the commit was made, but then: %w", err)
	}
	return nil
}

// recoverJournal undoes what an interrupted command left uncommitted.
func recoverJournal(repo *git.Repo) error {
	data, err := os.ReadFile(repo.JournalFile())
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	var j journal
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&j); err != nil {
		return os.Remove(repo.JournalFile()) // nothing can be undone from a damaged journal
	}
	store := git.NewStore(repo)
	defer store.Close()
	return j.undo(store, false)
}

// undo puts the files and the index back. It runs either at once, after a failure, or
// in the next command, after a kill. In the second case the user may have worked on,
// so it touches only what is uncommitted and still as the change left it.
//
// Suppose that a promotion of raw/a.md was killed before it could commit:
//
//	path            was     will    on disk now         undo
//	raw/a.md        text    gone    gone                writes the text back
//	canonical/a.md  none    text    text                removes it
//	canonical/b.md  old     new     edited since        leaves it
//	canonical/c.md  old     new     new, and committed  leaves it
func (j journal) undo(store *git.Store, atOnce bool) error {
	repo := store.Repo
	head := store.Commit("HEAD")
	var paths, files []string
	for _, e := range j.Entries {
		paths = append(paths, string(e.Path))
		files = append(files, repo.File(string(e.Path)))
	}
	disk.Sweep(files)
	index, indexErr := repo.Index(paths)
	if err := cmp.Or(indexErr, store.Err()); err != nil {
		return err
	}
	entries := map[string]git.Entry{}
	for _, e := range j.Entries {
		name := string(e.Path)
		committed := store.Lookup(head, name)
		now, err := OnDisk(repo, name)
		writtenByChange := now.equal(e.Will) || now.Exists && now.equal(e.Copy)
		committedSince := head != j.Head && holds(now, committed)
		asLeft := !e.Captured && writtenByChange && !committedSince
		if err == nil && !now.equal(e.Was) && (atOnce || asLeft) {
			if err := Put(repo, name, e.Was); err != nil {
				return err
			}
		}
		if err == nil && !now.Exists && !atOnce { // it was killed between making a folder and filling it
			prune(repo, name)
		}
		want := e.Staged
		if head != j.Head {
			want = committed
		}
		staged := index[name].Entry
		ours := holds(e.Will, staged) || holds(e.Was, staged) || e.Copy.Exists && holds(e.Copy, staged)
		if staged != want && (atOnce || staged == e.Staged || ours) {
			entries[name] = want
		}
	}
	if err := cmp.Or(store.Err(), repo.SetIndex(entries)); err != nil {
		return err
	}
	return os.Remove(repo.JournalFile())
}
