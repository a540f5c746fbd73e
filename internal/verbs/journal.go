package verbs

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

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
	Captured  bool // Will may be the only copy, so after a kill it stays, uncommitted
}

func journalFile(repo *git.Repo) string { return filepath.Join(stateDir(repo), "journal") }

func (j journal) save(repo *git.Repo) error {
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(j); err != nil {
		return err
	}
	return disk.Write(journalFile(repo), data.Bytes(), 0o600)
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
	data, err := os.ReadFile(journalFile(repo))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	var j journal
	if gob.NewDecoder(bytes.NewReader(data)).Decode(&j) != nil {
		return os.Remove(journalFile(repo)) // a damaged journal has nothing to give
	}
	store := git.NewStore(repo)
	defer store.Close()
	return j.undo(store, false)
}

// undo puts files and index back. Unless it is at once, the user may have worked
// on since, so it touches only what is still as the change left it, and uncommitted.
func (j journal) undo(store *git.Store, atOnce bool) error {
	repo, head := store.Repo, store.Commit("HEAD")
	var paths, files []string
	for _, e := range j.Entries {
		paths, files = append(paths, string(e.Path)), append(files, repo.File(string(e.Path)))
	}
	disk.Sweep(files)
	index, err := repo.Index(paths)
	if err = cmp.Or(err, store.Err()); err != nil {
		return err
	}
	entries := map[string]git.Entry{}
	for i, e := range j.Entries {
		name, committed := paths[i], store.Lookup(head, paths[i])
		now, err := onDisk(repo, name)
		if err == nil && !now.equal(e.Was) && (atOnce || !e.Captured && now.equal(e.Will) && (head == j.Head || !holds(now, committed))) {
			if err := put(repo, name, e.Was); err != nil {
				return err
			}
		}
		if err == nil && !now.Exists && !atOnce { // it was killed between making a folder and filling it
			prune(repo, name)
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
