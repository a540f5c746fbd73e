package verbs

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"time"

	"poolgit/internal/captures"
	"poolgit/internal/commit"
	"poolgit/internal/disk"
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
)

// Save writes notes, all or none. It never loses a byte that is there.
func Save(repo *git.Repo, notes []Note) error {
	for i, note := range notes {
		if err := note.save(repo); err != nil {
			for _, written := range notes[:i] {
				err = errors.Join(err, written.unsave(repo))
			}
			return err
		}
	}
	return nil
}

func (n Note) save(repo *git.Repo) error {
	if n.private != nil {
		return n.savePrivately()
	}
	return disk.Create(repo.File(n.Path), n.Data)
}

// unsave takes back a new note. One that extends another stays, since it holds that one's text.
func (n Note) unsave(repo *git.Repo) error {
	switch {
	case n.extends:
		return nil
	case n.private != nil:
		return n.private.Delete(n.Path)
	}
	return commit.Put(repo, n.Path, commit.Content{})
}

// Keep prepares and saves notes in one step.
func (k Capture) Keep(repo *git.Repo, inputs ...Input) ([]Note, error) {
	notes, err := k.Prepare(repo, inputs, time.Now())
	if err != nil {
		return nil, err
	}
	return notes, Save(repo, notes)
}

// Rescue keeps a text that could not be recorded and that has no other copy, and returns the cause
// with where it is. It tries Git's own folder, then the work tree's ignored auto folder, and
// then the folder for temporary files. repo may be nil.
func Rescue(repo *git.Repo, data []byte, cause error) error {
	if len(bytes.TrimSpace(data)) == 0 {
		return cause
	}
	kept := func(file string) error { return fmt.Errorf("%w\nthe text is kept in %s", cause, plain.Line(file)) }
	name := fmt.Sprintf("%s-unsaved-%s.md", item.DateOf(time.Now()), unique())
	if repo != nil {
		file := filepath.Join(commit.StateDir(repo), "unsaved", name)
		if err := disk.Write(file, data, 0o600); err == nil {
			return kept(file)
		}
		if policy, err := standing.HomePolicy(repo); err == nil {
			parked := path.Join(captures.AutoFolder(policy, tiers.Raw), name)
			if err := captures.Private(repo, policy).Park(parked, data); err == nil {
				return kept(repo.File(parked))
			}
		}
	}
	file := filepath.Join(os.TempDir(), "poolgit-"+name)
	if err := disk.Write(file, data, 0o600); err != nil {
		return fmt.Errorf("%w\nthe text could not be kept anywhere, so here it is:\n%s", cause, data)
	}
	return kept(file)
}

// Rescue keeps inputs that could not be captured, redacted as a capture would be. It returns the cause together
// with where they are.
func (k Capture) Rescue(repo *git.Repo, inputs []Input, cause error) error {
	for _, in := range inputs {
		if !k.KeepSecrets {
			redactAll(&in, new(item.Meta))
		}
		cause = Rescue(repo, in.Data, cause)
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
		if note.private != nil {
			return nil, commit.Refuse("it is made from a private capture, so it stays private and cannot be " +
				"committed; leave out --commit, and give it to teammates with `poolgit share`")
		}
		if c.Taken(note.Path) {
			c.Fail(commit.Refuse("%s exists", plain.Line(note.Path)))
		}
		c.Capture(note.Path, note.Data)
		c.IncludeShared(note.Path)
	}
	return c.Commit()
}
