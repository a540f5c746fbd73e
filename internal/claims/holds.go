package claims

import (
	"maps"
	"slices"

	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/tiers"
)

// A Verdict is what a commit makes of one entry of holds_while.
type Verdict struct {
	Entry   string
	Verb    item.Verb
	Witness string // the first file, by path, that has the text or, for "exists", that matches
	Line    int    // on which the witness has the text
	Empty   Weak   // why the glob matches no file; zero if it matches one
}

// Lapse returns how the entry is false, or nil if it is true.
func (v Verdict) Lapse() *Lapse {
	if (v.Verb == item.Lacks) == (v.Witness == "") {
		return nil
	}
	claim, _ := item.ParseClaim(v.Entry) // Only an entry that fits has a verdict.
	switch {
	case claim.Verb == item.Lacks:
		return &Lapse{Kind: TextFound, Entry: v.Entry, Path: v.Witness, Line: v.Line}
	case v.Empty.Flaw != 0:
		return &Lapse{Kind: FileGone, Entry: v.Entry, Path: claim.Glob}
	}
	return &Lapse{Kind: TextGone, Entry: v.Entry, Path: claim.Glob}
}

// Dead returns the entry as a condition that cannot fire, if it is one.
func (v Verdict) Dead() (Weak, bool) {
	weak := v.Empty
	weak.Key = item.KeyHoldsWhile
	weak.Entry = v.Entry
	return weak, weak.Flaw != 0 && v.Lapse() == nil
}

// A Question asks whether one entry of an item holds.
type Question struct {
	Item    string // its own file never counts
	Entry   string
	Earlier *Verdict // the verdict before the changes, if it is known
}

// A search is the questions that are put to one file.
type search struct {
	file      git.File
	questions []int
}

// Judge answers questions, reading each file at most once. With the changes since the earlier
// verdicts, it reads only the files that can alter them.
func (t *Tree) Judge(questions []Question, changes *Changes) []Verdict {
	verdicts := make([]Verdict, len(questions))
	phrases := make([]phrase, len(questions))
	searches := map[string]*search{}
	for i, q := range questions {
		claim, _ := item.ParseClaim(q.Entry) // The caller has left out what does not fit.
		var files []git.File
		verdicts[i], files = t.begin(q, claim, changes)
		phrases[i] = phraseOf(claim.Text)
		for _, f := range files {
			if searches[f.Path] == nil {
				searches[f.Path] = &search{file: f}
			}
			searches[f.Path].questions = append(searches[f.Path].questions, i)
		}
	}
	var files []git.File
	for _, name := range slices.Sorted(maps.Keys(searches)) {
		files = append(files, searches[name].file)
	}
	// The files are read in batches, so that a text that is found early spares reading the rest.
	for batch := range slices.Chunk(files, 512) {
		batch = slices.DeleteFunc(batch, func(f git.File) bool {
			open := func(i int) bool { return verdicts[i].open(f.Path) }
			return !slices.ContainsFunc(searches[f.Path].questions, open)
		})
		readTexts(t.Archive, batch, func(n int, text []byte) {
			name := batch[n].Path
			switch place := t.Policy.Place(name); {
			case place.Surface:
				text = withoutExport(text)
			case place.GatedItem():
				text = withoutClaims(name, text)
			}
			for _, i := range searches[name].questions {
				verdicts[i].look(name, text, phrases[i])
			}
		})
	}
	return verdicts
}

// open reports whether a file could still be the first witness.
func (v *Verdict) open(name string) bool { return v.Witness == "" || name < v.Witness }

func (v *Verdict) look(name string, text []byte, p phrase) {
	if !v.open(name) {
		return
	}
	if line := p.lineIn(text); line > 0 {
		v.Witness = name
		v.Line = line
	}
}

// begin returns what is known of a question without reading a file, and the files that must be read.
func (t *Tree) begin(q Question, claim item.Claim, changes *Changes) (Verdict, []git.File) {
	globs := tiers.Globs{claim.Glob}
	eligible := func(f git.File) bool {
		return f.Exists() && !tiers.SamePath(f.Path, q.Item) && (f.IsFile() || claim.Verb == item.Exists)
	}
	v := Verdict{Entry: q.Entry, Verb: claim.Verb}
	var files []git.File
	switch earlier := q.Earlier; {
	case earlier == nil || changes == nil:
		files = t.Files(globs)
	case earlier.Empty.Flaw == 0 && !changes.touch(globs):
		return *earlier, nil
	case earlier.Empty.Flaw != 0 && !changes.revive(globs):
		return *earlier, nil
	case changes.has(earlier.Witness):
		files = t.Files(globs)
	default: // The files that have not changed would answer as they did.
		v.Witness = earlier.Witness
		v.Line = earlier.Line
		files = slices.Collect(changes.changed.matching(globs))
	}
	files = slices.DeleteFunc(files, func(f git.File) bool { return !eligible(f) })
	if len(files) == 0 && v.Witness == "" {
		v.Empty = t.flaw(globs, eligible)
	}
	if claim.Verb != item.Exists {
		return v, files
	}
	if len(files) > 0 && v.open(files[0].Path) {
		v.Witness = files[0].Path
	}
	return v, nil
}
