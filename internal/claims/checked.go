package claims

import (
	"iter"
	"strconv"
	"strings"

	"poolgit/internal/claims/definition"
	"poolgit/internal/git"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
)

func (t target) key() string {
	if strings.Contains(t.entry, "#") { // Its globs depend on whether a file precedes the #.
		return hashOf(keyLength, "watch", t.entry)
	}
	return hashOf(keyLength, append([]string{"watch"}, t.globs...)...)
}

// definitionMark begins the mark of a definition, which is its digest. Any other watch has a digest of files.
const definitionMark = "="

// FingerprintOf returns the fingerprint of what a watch covers in a tree.
func (t *Tree) FingerprintOf(watch tiers.Globs) Fingerprint {
	p := Fingerprint{marks: map[string]string{}}
	for _, target := range NewWatcher(t, nil, nil).targets(t.Snapshot, watch) {
		if target.defined != nil {
			p.marks[target.key()] = definitionMark + strconv.FormatUint(definition.Sum(target.defined), 16)
		} else {
			p.marks[target.key()] = t.digest(target.globs)
		}
	}
	return p
}

// digest sums up the files that some globs match. For a gated item only the body counts. The other files that
// poolgit's commands write are left out, since writing the fingerprint changes them.
func (t *Tree) digest(globs tiers.Globs) string {
	key := strings.Join(globs, "\x00")
	if t.digests[key] != "" {
		return t.digests[key]
	}
	var parts []string
	var items []git.File
	for _, f := range t.Files(globs) {
		switch {
		case !t.written(f.Path):
			parts = append(parts, f.Path, f.Mode.String(), string(f.ID))
		case f.IsFile() && t.Policy.Place(f.Path).GatedItem():
			items = append(items, f)
		}
	}
	for i, body := range t.Archive.BodyIDs(items) {
		parts = append(parts, items[i].Path, string(body))
	}
	t.digests[key] = hashOf(digestLength, parts...)
	return t.digests[key]
}

// written reports whether the writing commands may change a path.
func (t *Tree) written(name string) bool { return t.Policy.Place(name).Gated() }

// lapsesSinceCheck yields how a target differs between a fingerprint's mark and the tip.
func (w *Watcher) lapsesSinceCheck(pin snapshot.Snapshot, t target, mark string, found *Watched) iter.Seq[Lapse] {
	if digits, isDefinition := strings.CutPrefix(mark, definitionMark); isDefinition {
		sum, _ := strconv.ParseUint(digits, 16, 64) // A damaged mark matches nothing.
		return w.definitionSinceCheck(pin, t, sum, found)
	}
	t.defined = nil
	return func(yield func(Lapse) bool) {
		same := w.tip.digest(t.globs) == mark
		for lapse := range w.lapses(pin, t, found) {
			if !same || w.tip.written(lapse.Path) {
				yield(lapse)
				return
			}
		}
		// Another policy may count other files.
		if same || !pin.Policy.SameGate(w.tip.Policy) && NewTree(pin).digest(t.globs) == mark {
			return
		}
		lapse := Lapse{Kind: ChangedOnTheWay, Entry: t.entry}
		if files := w.tip.Files(t.globs); len(files) == 1 {
			lapse.Path = files[0].Path
		}
		yield(lapse)
	}
}

func (w *Watcher) definitionSinceCheck(pin snapshot.Snapshot, t target, sum uint64, found *Watched) iter.Seq[Lapse] {
	if definition.Sum(t.defined) == sum {
		return w.lapses(pin, t, found)
	}
	if t.name == "" { // Its file was gone before it landed.
		for file, name := range splits(t.entry) {
			t.file = cleanPath(file)
			t.name = name
		}
	}
	return func(yield func(Lapse) bool) {
		everywhere := func() []git.File { return w.tip.mentioning(w.tip.Files(tiers.Globs{"**"}), t.file, t.name) }
		if lapse := w.compare(t, sum, found, everywhere); lapse != nil {
			yield(Lapse{Kind: ChangedOnTheWay, Entry: t.entry, Path: lapse.Path, Line: lapse.Line, Name: t.name})
		}
	}
}
