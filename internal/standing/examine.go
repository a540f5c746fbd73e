package standing

import (
	"cmp"
	"slices"

	"poolgit/internal/agents/rulefile"
	"poolgit/internal/claims"
	"poolgit/internal/decision"
	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/provenance"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
	"poolgit/internal/worktree"
)

// An examiner works out facts at one tip.
type examiner struct {
	archive *snapshot.Archive
	pools   *snapshot.Pools
	tip     snapshot.Snapshot
	ledger  *gate.Ledger

	tree    *claims.Tree
	watcher *claims.Watcher
	cuts    provenance.Cuts
}

func newExaminer(archive *snapshot.Archive, pools *snapshot.Pools, tree *claims.Tree, ledger *gate.Ledger) *examiner {
	return &examiner{archive: archive, pools: pools, tip: tree.Snapshot, ledger: ledger, tree: tree}
}

// examineAll returns the facts of the files, reading their texts and sources in bulk.
func (x *examiner) examineAll(files []git.File, progress func(done, total int)) []Facts {
	all := x.readAll(files)
	var sources []git.File
	for _, f := range files {
		for _, source := range x.tip.Sources(f) {
			sources = append(sources, x.tip.File(source))
		}
	}
	x.archive.Preload(sources)
	lives := make([]gate.Life, len(all))
	for i := range all {
		lives[i] = x.ledger.Life(all[i].Path)
	}
	x.prepareWatches(all, lives)
	for i := range all {
		x.examine(&all[i], lives[i])
		if progress != nil {
			progress(i+1, len(all))
		}
	}
	x.noteWarrants(all, lives)
	return all
}

// readAll returns the facts that each file's own text gives.
func (x *examiner) readAll(files []git.File) []Facts {
	all := make([]Facts, len(files))
	var ids []git.ID
	var regular []*Facts
	for i, f := range files {
		all[i] = Facts{Path: f.Path, Entry: f.Entry, Place: x.tip.Policy.Place(f.Path), Skip: worktree.Link}
		if f.IsFile() {
			ids = append(ids, f.ID)
			regular = append(regular, &all[i])
		}
	}
	x.archive.Blobs(ids, func(i int, data []byte, size int) {
		f := regular[i]
		f.read(item.Parse(f.Path, data), size)
		x.archive.Remember(f.File(), &f.Meta)
	})
	return all
}

func (f *Facts) read(doc *item.Doc, size int) {
	f.Meta = doc.Meta
	f.Skip = ""
	switch {
	case size > item.MaxBytes:
		f.Skip = worktree.TooLarge
	case doc.LFS:
		f.Skip = worktree.InLFS
	case doc.Binary:
		f.Skip = worktree.Binary
	default:
		f.readText(doc)
	}
}

func (f *Facts) readText(doc *item.Doc) {
	if f.isRecord() {
		f.Stated = decision.Read(doc)
	}
	if f.Place.Shelf == tiers.Push {
		f.Digest = rulefile.Digest(doc)
	}
	if f.Place.Surface {
		f.Holds = rulefile.HeldIn(doc.Text)
	}
}

func (x *examiner) examine(f *Facts, life gate.Life) {
	x.noteHistory(f, life)
	x.noteFaults(f)
	x.noteUnmappedStatus(f)
	x.noteTrail(f, life)
	f.Depends = slices.DeleteFunc(distinct(f.Depends), func(path string) bool {
		_, listed := slices.BinarySearch(f.Lineage, path)
		return listed
	})
}

// noteHistory records whether every change in the file's life is vouched for.
func (x *examiner) noteHistory(f *Facts, life gate.Life) {
	for _, e := range life.Events {
		if e.Path != f.Path {
			f.Depends = append(f.Depends, e.Path)
		}
	}
	f.Unapproved = x.ledger.Unapproved(f.Path)
	f.Unverified = life.Pins == nil
	for _, e := range life.Refused {
		if e.Doubt {
			f.Unverified = true
		} else {
			f.Refusal = &e
		}
	}
}

// noteFaults applies the rules on the tip.
func (x *examiner) noteFaults(f *Facts) {
	for _, fault := range gate.Faults(x.tip, f.File()) {
		fault.Commit = "" // it would be the tip, which moves on
		f.Faults = append(f.Faults, fault)
	}
	f.Depends = append(f.Depends, gate.Dependencies(x.tip, f.File())...)
	for _, source := range x.tip.Sources(f.File()) {
		if x.tip.Policy.Place(source).GatedItem() {
			f.GatedSources = append(f.GatedSources, x.tip.File(source).Path)
		}
	}
}

// noteTrail records what has become of the item's sources and watched files since it was last checked. Where
// branches have given it several last pins, it is sound if it is sound by any.
func (x *examiner) noteTrail(f *Facts, life gate.Life) {
	var best trail
	for i, pin := range life.Pins {
		t := trail{pin: pin}
		if f.Place.Item() {
			t = x.follow(f.File(), life, pin)
			t.watched = x.watched(f, pin, t.checked)
		}
		f.Depends = append(f.Depends, t.lineage...)
		if i == 0 || t.harm() < best.harm() {
			best = t
		}
	}
	if life.Pins == nil && f.Place.Item() { // its sources' caveats still go with it, as they are now
		best = x.follow(f.File(), gate.Life{}, gate.Pin{Commit: x.tip.Commit, Path: f.Path})
		best.pin = gate.Pin{}
	}
	f.Pin = Pin{best.pin.Commit, x.ledger.Warrants[best.pin.Commit].Grounds}
	if best.pin.Path != f.Path {
		f.PinPath = best.pin.Path
	}
	f.Watched = best.watched
	f.Cut = best.cut
	f.Lineage = distinct(best.lineage)
	isOwn := func(c Caveat) bool { return slices.Contains(f.Meta.Caveats, c.Text) }
	f.SourceCaveats = slices.DeleteFunc(best.caveats, isOwn)
}

func distinct[T cmp.Ordered](values []T) []T {
	slices.Sort(values)
	return slices.Compact(values)
}
