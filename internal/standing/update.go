package standing

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"poolgit/internal/cache"
	"poolgit/internal/claims/citation"
	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
)

// A record holds the facts of every gated file at one tip.
type record struct {
	Tip      git.ID
	Defaults bool         // no policy file was in force
	Files    []Facts      // by path
	Removals []gate.Event // deletions of gated files that still lack a warrant

	citations *citation.Index // nil in a record that was loaded
}

// find returns the facts of the gated file at a path, or nil.
func (r *record) find(path string) *Facts {
	i, found := slices.BinarySearchFunc(r.Files, path, func(f Facts, path string) int {
		return strings.Compare(f.Path, path)
	})
	if !found {
		return nil
	}
	return &r.Files[i]
}

// shareMetas spares an archive from reading the record's files again.
func (r *record) shareMetas(archive *snapshot.Archive) {
	for i := range r.Files {
		archive.Remember(r.Files[i].File(), &r.Files[i].Meta)
	}
}

// An updater brings the stored record and history from their tip to another.
type updater struct {
	archive   *snapshot.Archive
	shallow   bool
	records   cache.Entry[record]
	histories cache.Entry[history]
	citations cache.Entry[citation.Index]
	progress  func(what string) func(done, total int)
}

func newUpdater(archive *snapshot.Archive) *updater {
	gitDir := archive.Repo.CommonDir
	// A deeper fetch changes what the same tip is known to have come from.
	shallow, _ := os.ReadFile(filepath.Join(gitDir, "shallow")) // most clones have none
	return &updater{
		archive:   archive,
		shallow:   len(shallow) > 0,
		records:   cache.Entry[record]{GitDir: gitDir, Name: "standing", Key: string(shallow)},
		histories: cache.Entry[history]{GitDir: gitDir, Name: "history", Key: string(shallow)},
		citations: cache.Entry[citation.Index]{GitDir: gitDir, Name: "citations", Key: string(shallow)},
		progress:  func(string) func(int, int) { return nil },
	}
}

// update returns the record at tip, examining only the files that the commits since the
// old record can affect. It uses up h, the old record's history if that is at hand, and
// returns the new one's if it had to read it.
func (u *updater) update(old *record, h *history, tip git.ID, drafts []git.Commit) (*record, *history) {
	switch {
	case tip == "":
		return new(record), nil
	case old != nil && old.Tip == tip:
		return old, h
	}
	pools := u.archive.Pools(tip)
	h, d := u.advance(h, pools, tip, drafts)
	policy := pools.At(tip).Policy
	if old == nil || old.Tip != d.from || old.Defaults != h.Defaults || !pools.At(d.from).Policy.SameGate(policy) {
		old = new(record)
	}
	old.shareMetas(u.archive)
	current, outdated := u.sortOut(old, pools.At(tip), d)
	examined := newExaminer(u.archive, pools, tip, &h.Ledger).examineAll(outdated, u.progress("checking items"))
	r := &record{Tip: tip, Defaults: h.Defaults, Files: append(current, examined...)}
	slices.SortFunc(r.Files, func(a, b Facts) int { return cmp.Compare(a.Path, b.Path) })
	resolveDecisions(r.Files)
	u.noteCitations(r, old, policy, &h.Ledger, d.commits)
	r.Removals = h.Ledger.RefusedRemovals()
	return r, h
}

// sortOut returns the old facts that still hold at the tip, and the tip's other gated files.
func (u *updater) sortOut(old *record, tip snapshot.Snapshot, d delta) (current []Facts, outdated []git.File) {
	var changed, watchable []string
	for _, c := range u.archive.Diff(old.Tip, tip.Commit, nil) {
		place := tip.Policy.Place(c.Path)
		if c.New.Exists() && place.Gated() {
			outdated = append(outdated, git.File{Path: c.Path, Entry: c.New})
		}
		if old.Tip == "" {
			continue // there are no facts that a change could outdate
		}
		changed = append(changed, c.Path)
		if !place.Free() {
			watchable = append(watchable, c.Path)
		}
	}
	d.touched.Add(changed...)
	watchesAChange := tiers.MatchAny(watchable)
	for i := range old.Files {
		f := &old.Files[i]
		_, replaced := slices.BinarySearch(changed, f.Path)
		switch {
		case replaced:
		case d.affects(f) || watchesAChange(f.Meta.Watch):
			outdated = append(outdated, f.File())
		default:
			current = append(current, *f)
		}
	}
	return current, outdated
}

// affects reports whether the delta can change a file's facts, other than by what it watches.
func (d delta) affects(f *Facts) bool {
	concerns := func(name string) bool { return d.touched.Has(name) || d.ratified.Covers(name) }
	return concerns(f.Path) || slices.ContainsFunc(f.Depends, concerns) || slices.ContainsFunc(f.Lineage, d.touched.Has)
}

// store keeps a record and its history for the next run.
func (u *updater) store(r *record, h *history) {
	u.histories.Store(h)
	if r.citations != nil {
		u.citations.Store(r.citations)
	}
	u.records.Store(r)
}
