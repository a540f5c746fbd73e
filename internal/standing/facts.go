package standing

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/provenance"
	"poolgit/internal/tiers"
	"poolgit/internal/worktree"
)

// Facts are what the trunk's history says about one gated file. They depend on
// neither the date nor another item's standing, so they can be stored.
type Facts struct {
	Path  string
	Entry git.Entry
	Place tiers.Place
	Meta  item.Meta
	Skip  worktree.Skip

	Refusal    string         // a change that still lacks its warrant
	Faults     []gate.Finding // the rules on the tip that it fails
	Unverified bool
	Status     string // of a mapped file that is not accepted

	Warrant Warrant // its pin
	PinPath string  // its path at the pin, if it has moved since
	Stale   string  // a watched path that differs from the pin
	Cut     string  // how a source was cut

	SourceCaveats []Caveat
	GatedSources  []string // the gated items among its sources
	Lineage       []string // its sources, and what they led to through free files
	Depends       []string // other paths whose change can change these facts
}

// An examiner works out facts at one tip.
type examiner struct {
	pools  *provenance.Pools
	tip    provenance.View
	ledger *gate.Ledger
	stale  map[string]string
	lost   map[[2]git.File]string
}

func newExaminer(pools *provenance.Pools, tip git.ID, ledger *gate.Ledger) *examiner {
	return &examiner{pools, pools.At(tip), ledger, map[string]string{}, map[[2]git.File]string{}}
}

// examineAll returns the facts of the files, reading their texts and sources in bulk.
func (x *examiner) examineAll(files []git.File, progress func(done, total int)) []Facts {
	all := make([]Facts, len(files))
	var ids []git.ID
	var readers []*Facts
	for i, f := range files {
		all[i] = Facts{Path: f.Path, Entry: f.Entry, Place: x.tip.Policy.Place(f.Path), Skip: worktree.Link}
		if f.IsFile() {
			ids, readers = append(ids, f.ID), append(readers, &all[i])
		}
	}
	x.pools.Blobs(ids, func(i int, data []byte, size int) {
		readers[i].read(item.Parse(readers[i].Path, data), size)
		x.pools.Remember(git.File{Path: readers[i].Path, Entry: readers[i].Entry}, &readers[i].Meta)
	})
	var sources []git.File
	for _, f := range files {
		for _, source := range x.tip.Sources(f) {
			sources = append(sources, x.tip.File(source))
		}
	}
	x.pools.Preload(sources)
	for i := range all {
		if x.examine(&all[i]); progress != nil {
			progress(i+1, len(all))
		}
	}
	return all
}

func (f *Facts) read(doc *item.Doc, size int) {
	f.Meta, f.Skip = doc.Meta, ""
	switch {
	case size > item.MaxBytes:
		f.Skip = worktree.TooLarge
	case doc.Binary:
		f.Skip = worktree.Binary
	case f.Place.Mapped && f.Place.Item():
		if status, accepted := doc.Decision(); !accepted {
			f.Status = plain.Short(status, 80)
		}
	}
}

func (x *examiner) examine(f *Facts) {
	file := git.File{Path: f.Path, Entry: f.Entry}
	life := x.ledger.Life(f.Path)
	for _, e := range life.Events {
		if e.Path != f.Path {
			f.Depends = append(f.Depends, plain.NFC(e.Path))
		}
	}
	for _, e := range life.Refused {
		if f.Unverified = f.Unverified || e.Doubt; !e.Doubt {
			f.Refusal = refusal(e)
		}
	}
	f.Unverified = f.Unverified || life.Pins == nil
	for _, fault := range gate.Faults(x.tip, file) {
		fault.Commit = "" // it would be the tip, which moves on
		f.Faults = append(f.Faults, fault)
	}
	for _, source := range x.tip.Sources(file) {
		if f.Depends = append(f.Depends, source); x.tip.Policy.Place(source).GatedItem() {
			f.GatedSources = append(f.GatedSources, x.tip.File(source).Path)
		}
	}
	// It is sound if it is sound by any of its last pins.
	var best trail
	for i, pin := range life.Pins {
		t := trail{pin: pin}
		if f.Place.Item() {
			t = x.follow(file, life, pin)
			t.stale = x.watched(pin.Commit, f.Meta.Watch)
		}
		if f.Depends = append(f.Depends, t.lineage...); i == 0 || t.harm() < best.harm() {
			best = t
		}
	}
	if life.Pins == nil && f.Place.Item() { // its sources' caveats still go with it, as they are now
		best = x.follow(file, gate.Life{}, gate.Pin{Commit: x.tip.Commit, Path: f.Path})
		best.pin, f.Depends = gate.Pin{}, append(f.Depends, best.lineage...)
	}
	f.Warrant = Warrant{best.pin.Commit, x.ledger.Warrants[best.pin.Commit].Grounds}
	if best.pin.Path != f.Path {
		f.PinPath = best.pin.Path
	}
	f.Stale, f.Cut, f.Lineage = best.stale, best.cut, distinct(best.lineage)
	f.SourceCaveats = slices.DeleteFunc(best.caveats, func(c Caveat) bool { return slices.Contains(f.Meta.Caveats, c.Text) })
	f.Depends = slices.DeleteFunc(distinct(f.Depends), func(path string) bool {
		_, listed := slices.BinarySearch(f.Lineage, path)
		return listed
	})
}

func refusal(e gate.Event) string {
	return fmt.Sprintf("%s in commit %s, which has no warrant", e, e.Commit.Short())
}

// Watched returns a path among those watched that differs between a pin and a tip.
func Watched(pin git.ID, tip provenance.View, watch tiers.Globs) string {
	if len(watch) == 0 {
		return ""
	}
	for change := range tip.Archive.Changes(pin, tip.Commit, watch.MayHold) {
		if Watches(tip.Policy, watch, change.Path) {
			return change.Path
		}
	}
	return ""
}

// watched is Watched, asked once for all the items that share a pin and their globs.
func (x *examiner) watched(pin git.ID, watch tiers.Globs) string {
	key := string(pin) + strings.Join(watch, "\x00")
	changed, known := x.stale[key]
	if !known {
		changed = Watched(pin, x.tip, watch)
		x.stale[key] = changed
	}
	return changed
}

// Watches reports whether a change at the path makes an item with these globs stale.
func Watches(policy *tiers.Policy, watch tiers.Globs, path string) bool {
	if !watch.Match(path) {
		return false
	}
	shelf := policy.Place(path).Shelf // not Free, so that a surface's name changes nothing
	return shelf == tiers.Outside || shelf.Gated()
}

func distinct[T cmp.Ordered](values []T) []T {
	slices.Sort(values)
	return slices.Compact(values)
}
