package claims

import (
	"iter"
	"path"
	"slices"
	"strings"

	"poolgit/internal/git"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
)

// A Tree finds a commit's files by glob. A few questions read only the folders that they lead
// to. After many, it lists the whole commit once.
type Tree struct {
	snapshot.Snapshot

	walked  int // how many entries have been read for single questions
	whole   *listing
	digests map[string]string // of the files that some globs match
}

// walkBudget is how many entries a Tree reads for single questions. Each question counts as walkCost more.
const walkBudget, walkCost = 20000, 100

// NewTree returns the tree of a snapshot.
func NewTree(s snapshot.Snapshot) *Tree { return &Tree{Snapshot: s, digests: map[string]string{}} }

// A listing is some files, sorted by path, with an index of their paths.
type listing struct {
	files []git.File
	index *tiers.Index
}

func newListing(files []git.File) *listing {
	paths := make([]string, len(files))
	for i, f := range files {
		paths[i] = f.Path
	}
	return &listing{files, tiers.NewIndex(paths)}
}

func (l *listing) matching(globs tiers.Globs) iter.Seq[git.File] {
	return func(yield func(git.File) bool) {
		for i := range l.index.Matching(globs) {
			if !yield(l.files[i]) {
				return
			}
		}
	}
}

// matching yields all that the globs match, free files too, in no fixed order.
func (t *Tree) matching(globs tiers.Globs) iter.Seq[git.File] {
	t.walked += walkCost
	if t.whole == nil && t.walked > walkBudget {
		t.whole = newListing(t.Archive.Files(t.Commit, nil))
	}
	if t.whole != nil {
		return t.whole.matching(globs)
	}
	return func(yield func(git.File) bool) {
		for c := range t.Archive.Changes("", t.Commit, globs.MayHold) {
			t.walked++
			if globs.Match(c.Path) && !yield(git.File{Path: c.Path, Entry: c.New}) {
				return
			}
		}
	}
}

// Files returns the files that count and that the globs match, sorted by path.
func (t *Tree) Files(globs tiers.Globs) []git.File {
	files := slices.DeleteFunc(slices.Collect(t.matching(globs)), func(f git.File) bool { return !t.counts(f.Path) })
	slices.SortFunc(files, func(a, b git.File) int { return strings.Compare(a.Path, b.Path) })
	return files
}

// counts reports whether a condition may depend on a path. A surface's name in a free folder changes nothing.
func (t *Tree) counts(name string) bool {
	shelf := t.Policy.Place(name).Shelf
	return (shelf == tiers.Outside || shelf.Gated()) && !tiers.Within(name, tiers.ApprovalsFolder)
}

// flaw says why the globs match nothing that counts and that wanted accepts, or returns zero if they do.
func (t *Tree) flaw(globs tiers.Globs, wanted func(git.File) bool) Weak {
	weak := Weak{Flaw: NoMatch, Glob: globs[0]}
	for f := range t.matching(globs) {
		switch {
		case !t.counts(f.Path):
			weak.Flaw = OnlyFree
		case wanted(f):
			return Weak{}
		}
	}
	for folder := range tiers.KeyOf(cleanPath(globs[0])).Enclosing {
		if t.File(string(folder)).IsSubmodule() {
			return Weak{Flaw: InSubmodule, Glob: globs[0], Path: string(folder)}
		}
	}
	return weak
}

func cleanPath(name string) string {
	return strings.TrimPrefix(path.Clean("/"+strings.ReplaceAll(name, `\`, "/")), "/")
}

// fileNamed returns the regular file of that name in a snapshot, in any letter case, as a glob would.
func fileNamed(s snapshot.Snapshot, name string) git.File {
	name = cleanPath(name)
	if f := s.File(name); f.Exists() {
		return f
	}
	glob := tiers.Globs{tiers.Literal(name)}
	for c := range s.Archive.Changes("", s.Commit, glob.MayHold) {
		if strings.EqualFold(c.Path, name) {
			return git.File{Path: c.Path, Entry: c.New}
		}
	}
	return git.File{Path: name}
}
