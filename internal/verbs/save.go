package verbs

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"time"

	"poolgit/internal/commit"
	"poolgit/internal/disk"
	"poolgit/internal/git"
	"poolgit/internal/plain"
)

// Save writes notes to the work tree, all or none. It never loses a byte that is there.
func Save(repo *git.Repo, notes []Note) error {
	for i, note := range notes {
		if err := note.save(repo); err != nil {
			for _, written := range notes[:i] {
				if !written.extends {
					err = errors.Join(err, commit.Put(repo, written.Path, commit.Content{}))
				}
			}
			return err
		}
	}
	return nil
}

func (n Note) save(repo *git.Repo) error {
	if n.auto {
		if err := ignoreAll(repo, path.Dir(n.Path)); err != nil {
			return err
		}
	}
	if n.extends {
		return disk.Write(repo.File(n.Path), n.Data, 0o666)
	}
	return disk.Create(repo.File(n.Path), n.Data)
}

// Keep prepares and saves notes in one step.
func (k Capture) Keep(repo *git.Repo, inputs ...Input) ([]Note, error) {
	notes, err := k.Prepare(repo, inputs, time.Now())
	if err != nil {
		return nil, err
	}
	return notes, Save(repo, notes)
}

// Rescue keeps, in Git's own folder, notes that could not be recorded and that
// have no other copy. It returns the cause, with where they are.
func Rescue(repo *git.Repo, notes []Note, cause error) error {
	for _, note := range notes {
		file := filepath.Join(commit.StateDir(repo), "unsaved", path.Base(note.Path))
		if err := disk.Write(file, note.Data, 0o600); err == nil {
			cause = fmt.Errorf("%w\nthe text is kept in %s", cause, plain.Line(file))
		}
	}
	return cause
}

// Record writes notes and commits them.
func (w *Writer) Record(notes []Note) (*commit.Outcome, error) {
	var paths []string
	for _, note := range notes {
		paths = append(paths, note.Path)
	}
	c := w.change("Capture "+commit.Describe(paths), "")
	for _, note := range notes {
		if c.Taken(note.Path) {
			c.Fail(commit.Refuse("%s exists", plain.Line(note.Path)))
		}
		c.Capture(note.Path, note.Data)
	}
	return c.Commit()
}
