package claims

import (
	"path"
	"slices"
	"strings"

	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/tiers"
)

// WeakOf returns an item's weak conditions, but for those whose files are still to come.
func WeakOf(meta *item.Meta, watched Watched, verdicts []Verdict) []Weak {
	all := slices.Clone(watched.Weak)
	for _, v := range verdicts {
		if weak, dead := v.Dead(); dead {
			all = append(all, weak)
		}
	}
	awaited := func(w Weak) bool { return w.Flaw == NoMatch && slices.Contains(meta.ToCome, w.Glob) }
	return slices.DeleteFunc(all, awaited)
}

// Weak returns the weak conditions that an item would have if it were checked against the tree.
func (t *Tree) Weak(name string, meta *item.Meta) []Weak {
	questions := make([]Question, len(meta.HoldsWhile))
	for i, entry := range meta.HoldsWhile {
		questions[i] = Question{Item: name, Entry: entry}
	}
	watched := NewWatcher(t, nil, nil).Check(t.Snapshot, meta.Watch, Fingerprint{})
	return WeakOf(meta, watched, t.Judge(questions, nil))
}

// maxRenames is how many renames of one path in a row are followed.
const maxRenames = 8

// Renamed returns a glob or a watched definition that matches nothing, with the path that it begins with
// under the name that Git shows for it now. It returns nothing if there is no such name.
func (t *Tree) Renamed(store *git.Store, entry string) string {
	anything := func(git.File) bool { return true }
	lives := func(entry string) bool { return t.flaw(WatchedFiles(tiers.Globs{entry}), anything).Flaw == 0 }
	if strings.HasPrefix(entry, "!") || t.Commit == "" || lives(entry) {
		return ""
	}
	fixed := entry
	if wild := strings.IndexAny(entry, "*?{"); wild >= 0 {
		fixed = entry[:max(0, strings.LastIndexByte(entry[:wild], '/'))]
	}
	for file := range splits(fixed) {
		if path.Ext(file) != "" {
			fixed = file
			break
		}
	}
	name := cleanPath(fixed)
	for i := 0; i < maxRenames && name != "" && !t.File(name).Exists(); i++ {
		name = store.Renamed(t.Commit, name)
	}
	if moved := name + entry[len(fixed):]; name != "" && lives(moved) {
		return moved
	}
	return ""
}
