package claims

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"poolgit/internal/claims/definition"
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
)

// Watched is what has become of all that an item watches.
type Watched struct {
	Lapse *Lapse // the first entry that has fired
	Weak  []Weak
	Away  []Move // the definitions that have left their files
}

// A Move is a watched definition that has left its file.
type Move struct {
	Entry, Name string
	From, To    string // To holds it unchanged, and is empty if no file does
}

// A Watcher compares what items watch between their pins and one tip.
type Watcher struct {
	tip    *Tree
	places map[git.ID]int // of each pin in the order of comparison
	paths  []string       // all that is watched and differs between two pins or the tip, sorted
	last   map[string]int // for each of those, the place of the last pin that differs from the next
	index  *tiers.Index

	definitions map[git.File][]definition.Definition
}

// NewWatcher compares each pin with the next one, and the last with the tip, wherever the watches lead. So if
// the pins are in the order of history, the work is that of the history, however many there are.
func NewWatcher(tip *Tree, pins []git.ID, watches tiers.Globs) *Watcher {
	w := &Watcher{
		tip: tip, places: map[git.ID]int{}, last: map[string]int{}, definitions: map[git.File][]definition.Definition{},
	}
	enter := WatchedFiles(watches).Reaching()
	commits := append(slices.Clip(pins), tip.Commit)
	for i, pin := range pins {
		w.places[pin] = i
		for c := range tip.Archive.Changes(pin, commits[i+1], enter) {
			w.last[c.Path] = i
		}
	}
	w.paths = slices.DeleteFunc(slices.Sorted(maps.Keys(w.last)), func(name string) bool { return !tip.counts(name) })
	w.index = tiers.NewIndex(w.paths)
	return w
}

// Changed lists all that an item watches and that differs between two snapshots.
func Changed(pin, tip snapshot.Snapshot, watch tiers.Globs) []Lapse {
	w := NewWatcher(NewTree(tip), []git.ID{pin.Commit}, watch)
	var lapses []Lapse
	for _, t := range w.targets(pin, watch) {
		lapses = slices.AppendSeq(lapses, w.lapses(pin, t, new(Watched)))
	}
	return lapses
}

// Check compares what an item watches with one of the watcher's pins or, for the entries that a
// fingerprint covers, with that.
func (w *Watcher) Check(pin snapshot.Snapshot, watch tiers.Globs, checked Fingerprint) Watched {
	var found Watched
	for _, t := range w.targets(pin, watch) {
		lapses := w.lapses(pin, t, &found)
		if mark, covered := checked.marks[t.key()]; covered {
			lapses = w.lapsesSinceCheck(pin, t, mark, &found)
		}
		for lapse := range lapses {
			if found.Lapse == nil {
				found.Lapse = &lapse
			}
			break
		}
		w.noteWeak(t, &found)
	}
	return found
}

func (w *Watcher) noteWeak(t target, found *Watched) {
	followed := slices.ContainsFunc(found.Away, func(m Move) bool { return m.Entry == t.entry && m.To != "" })
	weak := w.tip.flaw(t.globs, func(git.File) bool { return true })
	switch {
	case followed:
		return
	case weak.Flaw == 0 && t.name != "" && t.defined == nil:
		weak = Weak{Flaw: Untold, Path: t.file}
	case weak.Flaw == 0:
		return
	}
	weak.Key = item.KeyWatch
	weak.Entry = t.entry
	weak.Glob = t.entry
	found.Weak = append(found.Weak, weak)
}

// lapses yields how a target differs between a pin and the tip.
func (w *Watcher) lapses(pin snapshot.Snapshot, t target, found *Watched) iter.Seq[Lapse] {
	return func(yield func(Lapse) bool) {
		if t.defined != nil {
			if lapse := w.definitionSince(pin, t, found); lapse != nil {
				yield(*lapse)
			}
			return
		}
		for i := range w.index.Matching(t.globs) {
			name := w.paths[i]
			differs := w.last[name] >= w.places[pin.Commit] && entryAt(pin, name) != entryAt(w.tip.Snapshot, name)
			if differs && !yield(Lapse{Kind: FileChanged, Entry: t.entry, Path: name}) {
				return
			}
		}
	}
}

// entryAt returns what lies at a path, unless that is a folder.
func entryAt(s snapshot.Snapshot, name string) git.Entry {
	if entry := s.Archive.Lookup(s.Commit, name); !entry.IsDir() {
		return entry
	}
	return git.Entry{}
}

// WatchedFiles returns globs that match every file on which a watch can depend, but for one to which a
// definition has moved.
func WatchedFiles(watch tiers.Globs) tiers.Globs {
	globs := slices.Clip(watch)
	for _, entry := range watch {
		for file := range splits(entry) {
			globs = append(globs, tiers.Literal(cleanPath(file)))
		}
	}
	return globs
}

// splits yields each way to read an entry as a file and the name of a definition.
func splits(entry string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for i := 1; i < len(entry)-1 && !strings.HasPrefix(entry, "!"); i++ {
			if entry[i] == '#' && entry[i+1] != '/' && !yield(entry[:i], entry[i+1:]) {
				return
			}
		}
	}
}
