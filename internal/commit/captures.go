package commit

import (
	"path/filepath"
	"slices"

	"poolgit/internal/captures"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
)

// CaptureAt returns the private or shared capture at a path, or nil.
func (w *Writer) CaptureAt(name string) *standing.Item {
	if versions := w.Pool.Versions(name); len(versions) > 0 && versions[0].Captured() {
		return versions[0]
	}
	return nil
}

// Cite records that the user named a capture as a source, which lets a private one into a commit.
func (w *Writer) Cite(name string) { w.cited = append(w.cited, name) }

// loadCapture lets a change read a capture as if it were an uncommitted file.
func (c *Change) loadCapture(name string, f *file) {
	f.capture = c.w.CaptureAt(name)
	if f.capture == nil {
		return
	}
	data, err := c.w.Pool.Text(f.capture)
	c.Fail(err)
	f.was = Content{Exists: true, Data: data}
	f.will = f.was
	f.named = slices.Contains(c.w.cited, name)
}

func (f *file) from(origin standing.Origin) bool {
	return f.capture != nil && f.capture.Origin == origin
}

// Shared reports whether a path is that of a shared capture, which a change can only copy.
func (c *Change) Shared(name string) bool { return c.file(name).from(standing.FromShared) }

// StayPrivate makes this a change to the private captures alone, which commits nothing, if it
// makes a file inside auto/ out of captures, or revises a private one. It reports whether it did.
func (c *Change) StayPrivate(target string, inputs ...string) bool {
	isCapture := func(name string) bool { return name != "" && c.file(name).capture != nil }
	if !captures.InAuto(c.w.Policy, target) || !isCapture(target) && !slices.ContainsFunc(inputs, isCapture) {
		return false
	}
	if f := c.file(target); f.capture == nil && (f.was.Exists || f.head.Exists()) {
		c.Fail(Refuse("%s is in Git, so private text cannot go there; choose another name", plain.Line(target)))
	}
	c.private = append(c.private, target)
	return true
}

// commitPrivately carries out a change for which StayPrivate was true. No file in the work tree is touched.
func (c *Change) commitPrivately() (*Outcome, error) {
	outcome := &Outcome{Private: true, DryRun: c.w.options.DryRun, Message: c.Subject, After: c.w.Branch}
	var names []string
	for _, name := range c.paths() {
		f := c.files[name]
		switch {
		case f.from(standing.FromPrivate) || slices.Contains(c.private, name):
			names = append(names, name)
			outcome.Files = append(outcome.Files, Touched{name, kindOf(f.was.Exists, f.will.Exists)})
		case f.named || !f.was.Exists:
			return nil, Refuse("%s is not private, and nothing is committed for an item that goes to auto/; "+
				"leave it out, or choose a place outside auto/", plain.Line(name))
		}
	}
	if len(c.originals()) > 0 {
		c.Note("the originals are out of sight in %s until you `poolgit forget` them",
			filepath.Dir(c.w.Pool.Private().Compacted().File(c.originals()[0])))
	}
	outcome.Notes = slices.Concat(c.w.notes, c.notes)
	if outcome.DryRun {
		return outcome, nil
	}
	return outcome, c.storePrivate(names)
}

// storePrivate brings private captures to what the change makes of them. What it takes away is
// kept out of sight first, and goes last, so that a kill loses nothing.
func (c *Change) storePrivate(names []string) error {
	store := c.w.Pool.Private()
	originals := c.originals()
	for _, name := range names {
		if slices.Contains(originals, name) {
			if err := store.Compacted().Add(name, c.files[name].was.Data); err != nil {
				return err
			}
		}
	}
	for _, name := range names {
		if f := c.files[name]; f.will.Exists && !f.will.equal(f.was) {
			if err := store.Write(name, f.will.Data); err != nil {
				return err
			}
		}
	}
	for _, name := range names {
		if !c.files[name].will.Exists {
			if err := store.Delete(name); err != nil {
				return err
			}
		}
	}
	return nil
}

// dropPrivateNames keeps out of the commit the names of the private captures that a published one had replaced.
func (c *Change) dropPrivateNames() {
	var originals []string
	for _, name := range c.paths() {
		if f := c.files[name]; f.from(standing.FromPrivate) {
			originals = append(originals, c.w.Policy.ResolveAll(name, f.capture.Ties.Replaces)...)
		}
	}
	published := c.paths()
	private := func(key, path string) bool {
		return key == item.KeyReplaces && slices.Contains(originals, path) && !slices.Contains(published, path)
	}
	for _, name := range published {
		f := c.files[name]
		if f.from(standing.FromPrivate) {
			f.was.Data = captures.WithoutNames(c.w.Policy, name, f.was.Data, private)
		}
		if f.will.Exists && len(originals) > 0 {
			f.will.Data = captures.WithoutNames(c.w.Policy, name, f.will.Data, private)
		}
	}
}

// noteCaptures says which captures go into the commit.
func (c *Change) noteCaptures() {
	for _, name := range c.paths() {
		switch f := c.files[name]; {
		case f.from(standing.FromPrivate):
			c.Note("%s was private; its whole text goes into Git's history, and a push will publish it", name)
		case f.from(standing.FromShared) && !f.will.equal(f.was):
			c.Fail(Refuse("%s is a shared capture, which cannot be changed here; choose another name",
				plain.Line(name)))
		case f.from(standing.FromShared):
			c.Note("%s is a shared capture; a copy goes into the commit, so that it outlasts a `forget`", name)
		}
	}
}

// setAsideUnshared takes out of the commit, and returns, the private and the uncommitted notes that were
// only repointed. They must neither be published by a move nor stand in its way.
func (c *Change) setAsideUnshared() []string {
	var unshared []string
	for _, name := range c.paths() {
		f := c.files[name]
		if !f.named && !f.source && !f.head.Exists() && f.was.Exists && c.w.Policy.Place(name).Free() {
			f.planned = false
			unshared = append(unshared, name)
		}
	}
	return unshared
}

// finishUnshared writes, once the commit is made, what lies outside it.
func (c *Change) finishUnshared(unshared []string) error {
	var private []string
	for _, name := range slices.Concat(unshared, c.paths()) {
		f := c.files[name]
		if f.from(standing.FromPrivate) {
			private = append(private, name)
		} else if f.capture == nil && !f.planned {
			if err := Put(c.w.Repo, name, f.will); err != nil {
				return err
			}
		}
	}
	return c.storePrivate(private)
}
