package action

import (
	"maps"
	"slices"
	"strings"

	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/snapshot"
	"poolgit/internal/textdiff"
)

// A drop is what a compaction leaves out of one file.
type drop struct {
	path    string
	into    string // the item that replaces the file, if one does
	holder  string // a gated item that relies on the file, if one does
	entries []string
	lines   []string

	squashed bool // the file was added on the branch, so the trunk's history will not hold it
}

// drops compares each file that a gated item replaces with that item, and each
// relied-on file that is cut with what is left of it, or with what replaces it.
func (l *landing) drops() []drop {
	pools := l.verdict.Pools
	var commits []git.ID
	holders := map[git.ID]map[string]gate.Compaction{}
	visit := func(commit git.ID) {
		if holders[commit] == nil {
			commits, holders[commit] = append(commits, commit), map[string]gate.Compaction{}
		}
	}
	for _, e := range l.verdict.Ledger.Events {
		visit(e.Commit)
	}
	for _, c := range l.verdict.Compactions {
		visit(c.Commit)
		holders[c.Commit][c.Path] = c
	}
	var drops []drop
	for _, commit := range commits {
		before, view, cut := pools.At(l.archive.FirstParent(commit)), pools.At(commit), holders[commit]
		replaced := map[string]bool{}
		for _, successor := range successors(before, view) {
			for _, path := range view.Policy.ResolveAll(successor.Path, pools.Meta(successor).Replaces) {
				old, squashed := l.original(before, path)
				if !old.IsFile() || view.File(path).IsFile() || !view.Policy.Place(successor.Path).Gated() && cut[path].Holder == "" && !squashed {
					continue
				}
				d := dropped(pools.Doc(old), pools.Doc(successor))
				if d.into, d.squashed, replaced[path] = successor.Path, squashed, true; len(d.entries)+len(d.lines) > 0 {
					drops = append(drops, d)
				}
			}
		}
		for _, path := range slices.Sorted(maps.Keys(cut)) {
			if replaced[path] {
				continue
			}
			d := dropped(pools.Doc(before.File(path)), pools.Doc(view.File(path)))
			if d.holder = cut[path].Holder; len(d.entries)+len(d.lines) == 0 {
				d.entries = []string{cut[path].Lost.String()}
			}
			drops = append(drops, d)
		}
	}
	return drops
}

// successors returns the items that a commit adds or edits, with their frontmatter loaded.
func successors(before, view snapshot.Snapshot) []git.File {
	var files []git.File
	for _, c := range view.Archive.Diff(before.Commit, view.Commit, nil) {
		if c.New.IsFile() && view.Policy.Place(c.Path).Item() {
			files = append(files, git.File{Path: c.Path, Entry: c.New})
		}
	}
	view.Archive.Preload(files)
	return files
}

// original returns a replaced file as it last was, and whether only commits that a squash discards hold it.
func (l *landing) original(before snapshot.Snapshot, path string) (old git.File, squashed bool) {
	if old = before.File(path); old.IsFile() || l.squash == "" {
		return old, false
	}
	for _, c := range slices.Backward(l.branch) {
		if old = l.verdict.Pools.Find(c.ID, path); old.IsFile() {
			break
		}
	}
	return old, true
}

func dropped(old, now *item.Doc) drop {
	d := drop{path: old.Path}
	for _, caveat := range old.Caveats {
		if !slices.Contains(now.Caveats, caveat) {
			d.entries = append(d.entries, "caveat: "+caveat)
		}
	}
	for _, line := range textdiff.Marked(old.Body, now.Body) {
		if removed, ok := strings.CutPrefix(line, "- "); ok {
			d.lines = append(d.lines, removed)
		}
	}
	return d
}
