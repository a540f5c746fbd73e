package verbs

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"poolgit/internal/captures"
	"poolgit/internal/commit"
	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/provenance"
	"poolgit/internal/tiers"
)

// A Forgetting says what to delete: the items, or of those or of all captures, the old ones.
type Forgetting struct {
	Items     []string
	OlderThan string // a number of days as in 90d, or a date
	DryRun    bool
}

// Forgotten is what a Forgetting deleted, or in a dry run would.
type Forgotten struct {
	Private, Shared, Uncommitted []string

	Commit *commit.Outcome // nil if no committed file was among them
	Kept   []Kept
	Notes  []string
}

// Kept is an item that was not forgotten, and a gated item that relies on it.
type Kept struct{ Path, Holder string }

// Forget deletes captures for good, and committed free files in an ordinary commit.
// The remote comes first, so that if it cannot be reached nothing has changed.
func (w *Writer) Forget(request Forgetting) (*Forgotten, error) {
	unreached := w.fetchShared(request)
	all, err := w.forgettables()
	if err != nil {
		return nil, err
	}
	paths, err := all.choose(request)
	if err != nil {
		return nil, err
	}
	done, committed := all.sort(paths)
	if unreached != nil && !errors.Is(unreached, captures.ErrNoRemote) {
		done.Notes = append(done.Notes, "the remote could not be reached, so what you have shared from "+
			"another clone may be left; run this again when `poolgit sync` works")
	}
	if request.DryRun {
		return done, w.discard(done, committed)
	}
	if len(done.Shared) > 0 {
		remote, err := captures.RemoteOf(w.Pool.Archive.Store, w.Pool.Policy)
		if err == nil {
			err = remote.Withdraw(done.Shared)
		}
		if err != nil {
			return nil, fmt.Errorf("%w\nnothing was forgotten, since the shared copies would have stayed", err)
		}
	}
	if err := w.discard(done, committed); err != nil {
		return nil, err
	}
	return done, w.erase(done)
}

// fetchShared brings the shared captures up to date, if a request may mean some that another clone has shared.
func (w *Writer) fetchShared(request Forgetting) error {
	shared := captures.SharedFolder(w.Pool.Policy, "")
	meansShared := func(name string) bool {
		spellings := w.Pool.Spellings(name)
		return tiers.NewPathSet(spellings...).Covers(shared) ||
			slices.ContainsFunc(spellings, tiers.NewPathSet(shared).Covers)
	}
	if len(request.Items) == 0 && request.OlderThan != "" || slices.ContainsFunc(request.Items, meansShared) {
		_, err := captures.Sync(w.Pool.Archive.Store)
		return err
	}
	return nil
}

// discard commits the removal of some files.
func (w *Writer) discard(done *Forgotten, committed []string) (err error) {
	if len(committed) == 0 {
		return nil
	}
	c := w.change("Forget "+commit.Describe(committed), "")
	for _, name := range committed {
		c.Discard(name)
	}
	c.Note("Git's history still holds what was committed; if that is a secret, replace the secret")
	done.Commit, err = c.Commit()
	return err
}

// erase deletes what only this clone holds.
func (w *Writer) erase(done *Forgotten) error {
	if len(done.Private)+len(done.Shared)+len(done.Uncommitted) == 0 && done.Commit == nil {
		return nil
	}
	var err error
	private := w.Pool.Private()
	for _, name := range done.Private {
		err = errors.Join(err, private.Forget(name), private.Compacted().Forget(name))
	}
	unstaged := map[string]git.Entry{}
	for _, name := range done.Uncommitted {
		unstaged[name] = git.Entry{}
		err = errors.Join(err, commit.Put(w.Repo, name, commit.Content{}))
	}
	return errors.Join(err, w.Repo.SetIndex(unstaged), captures.DropIndexes(w.Repo))
}

// sort decides what becomes of each path. It also returns those whose removal must be committed.
func (all forgettables) sort(paths []string) (done *Forgotten, committed []string) {
	w := all.w
	done = new(Forgotten)
	holder := w.holders()
	chosen := tiers.NewPathSet(paths...)
	for _, name := range paths {
		if by := holder(name); by != "" {
			done.Kept = append(done.Kept, Kept{name, by})
			continue
		}
		if all.private[name] != "" {
			done.Private = append(done.Private, name)
		}
		if all.own[name] {
			done.Shared = append(done.Shared, name)
		}
		if twin := all.copies[name]; twin != "" {
			done.Shared = append(done.Shared, twin)
			if w.Pool.Snapshot().File(twin).Exists() && !chosen.Has(twin) {
				done.Notes = append(done.Notes, twin+" was cited, so the trunk keeps a copy of it")
			}
		}
		switch {
		case !all.files[name] && w.Head().File(name).Exists():
			done.Notes = append(done.Notes, name+" is also committed; name it to forget that copy")
		case !all.files[name]:
		case w.Head().File(name).Exists():
			committed = append(committed, name)
		default:
			done.Uncommitted = append(done.Uncommitted, name)
		}
		if it := w.CaptureAt(name); it != nil {
			for _, original := range w.Pool.Named(it, it.Ties.Replaces) {
				if all.private[original] != "" && !chosen.Has(original) {
					done.Notes = append(done.Notes, name+" replaced "+original+", which stays until you forget it too")
				}
			}
		}
	}
	done.Shared = plain.Union(done.Shared)
	done.Notes = append(done.Notes, w.publishedAs(done.Private)...)
	return done, committed
}

// publishedAs returns a note for each of some private captures that was promoted or compacted into a commit.
func (w *Writer) publishedAs(private []string) (notes []string) {
	forgotten := tiers.NewPathSet(private...)
	for _, it := range w.Pool.Items {
		for _, name := range w.Pool.Policy.ResolveAll(it.Path, it.Ties.Replaces) {
			if !it.Captured() && forgotten.Has(name) {
				notes = append(notes, name+" went into "+it.Path+", so Git's history still holds its text")
			}
		}
	}
	return plain.Union(notes)
}

// holders returns a function that names a gated item which relies on a free file, on this branch or the trunk.
func (w *Writer) holders() func(name string) string {
	head, trunk := w.Head(), w.Pool.Snapshot()
	inHead, onTrunk := provenance.NewCiters(head), provenance.NewCiters(trunk)
	return func(name string) string {
		if !head.File(name).Exists() && !trunk.File(name).Exists() {
			return ""
		}
		return cmp.Or(inHead.Holder(head, name), onTrunk.Holder(trunk, name))
	}
}
