package claims

import (
	"slices"
	"strings"

	"poolgit/internal/claims/definition"
	"poolgit/internal/git"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
)

// A target is one entry of a watch, as a pin has it.
type target struct {
	entry      string
	globs      tiers.Globs // the entry or its file, and then the watch's exceptions
	file, name string      // of a definition
	defined    []definition.Definition
}

// targets reads a watch. A # splits an entry where what precedes it is a file, and the whole is none.
func (w *Watcher) targets(pin snapshot.Snapshot, watch tiers.Globs) []target {
	isException := func(entry string) bool { return strings.HasPrefix(entry, "!") }
	exceptions := slices.DeleteFunc(slices.Clone(watch), func(entry string) bool { return !isException(entry) })
	var targets []target
	for _, entry := range slices.DeleteFunc(slices.Clone(watch), isException) {
		t := target{entry: entry, globs: append(tiers.Globs{entry}, exceptions...)}
		for file, name := range splits(entry) {
			f := fileNamed(pin, file)
			found := f
			if !f.IsFile() {
				found = fileNamed(w.tip.Snapshot, file)
			}
			if found.IsFile() && w.tip.counts(found.Path) && !w.tip.File(cleanPath(entry)).Exists() {
				t = target{entry, tiers.Globs{tiers.Literal(found.Path)}, found.Path, name, w.find(f, name)}
				break
			}
		}
		targets = append(targets, t)
	}
	return targets
}

// find returns what a name means in a file, or nil if that cannot be told.
func (w *Watcher) find(f git.File, name string) []definition.Definition {
	return definition.Find(w.list(f), name)
}

func (w *Watcher) list(f git.File) []definition.Definition {
	all, known := w.definitions[f]
	if !known && f.IsFile() && definition.Known(f.Path) {
		data, _ := w.tip.Archive.Blob(f.ID)
		if listed, parsed := definition.List(f.Path, data); parsed {
			all = append([]definition.Definition{}, listed...)
		}
		w.definitions[f] = all
	}
	return all
}

// definitionSince compares a definition with the pin's. One that has left its file is looked for in
// the files that have changed, and that did not hold it before.
func (w *Watcher) definitionSince(pin snapshot.Snapshot, t target, found *Watched) *Lapse {
	sum := definition.Sum(t.defined)
	return w.compare(t, sum, found, func() []git.File {
		var changed []git.File
		for _, c := range w.tip.Archive.Diff(pin.Commit, w.tip.Commit, nil) {
			if w.tip.counts(c.Path) {
				changed = append(changed, git.File{Path: c.Path, Entry: c.New})
			}
		}
		return slices.DeleteFunc(w.tip.mentioning(changed, t.file, t.name), func(f git.File) bool {
			return definition.Sum(w.find(pin.File(f.Path), t.name)) == sum
		})
	})
}

// compare returns how a definition at the tip differs from a digest. If it has left its file, elsewhere gives
// the files that may hold it.
func (w *Watcher) compare(t target, sum uint64, found *Watched, elsewhere func() []git.File) *Lapse {
	f := w.tip.File(t.file)
	now := w.find(f, t.name)
	switch {
	case now != nil && definition.Sum(now) == sum:
		return nil
	case now != nil:
		return &Lapse{Kind: DefinitionChanged, Entry: t.entry, Path: t.file, Line: now[0].Line, Name: t.name}
	case f.IsFile() && w.list(f) == nil: // It no longer parses, so all of it is watched.
		return &Lapse{Kind: FileChanged, Entry: t.entry, Path: t.file}
	}
	move := Move{Entry: t.entry, Name: t.name, From: t.file}
	for _, other := range elsewhere() {
		if definition.Sum(w.find(other, t.name)) == sum {
			move.To = other.Path
			break
		}
	}
	found.Away = append(found.Away, move)
	if move.To != "" {
		return nil
	}
	return &Lapse{Kind: DefinitionGone, Entry: t.entry, Path: t.file, Name: t.name}
}

// Names lists the definitions of a file, for suggesting one.
func (t *Tree) Names(file string) []string {
	var names []string
	for _, d := range NewWatcher(t, nil, nil).list(t.File(file)) {
		names = append(names, d.Name)
	}
	return names
}
