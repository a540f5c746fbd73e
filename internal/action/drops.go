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
	var commits []git.ID
	cuts := map[git.ID]map[string]gate.Compaction{}
	visit := func(commit git.ID) {
		if cuts[commit] == nil {
			commits = append(commits, commit)
			cuts[commit] = map[string]gate.Compaction{}
		}
	}
	for _, e := range l.verdict.Ledger.Events {
		visit(e.Commit)
	}
	for _, c := range l.verdict.Compactions {
		visit(c.Commit)
		cuts[c.Commit][c.Path] = c
	}
	var drops []drop
	for _, commit := range commits {
		drops = append(drops, l.dropsOf(commit, cuts[commit])...)
	}
	return drops
}

// dropsOf returns the drops of one commit, which cuts those relied-on files.
func (l *landing) dropsOf(commit git.ID, cuts map[string]gate.Compaction) []drop {
	pools := l.verdict.Pools
	before := pools.At(l.archive.FirstParent(commit))
	after := pools.At(commit)
	var drops []drop
	replaced := map[string]bool{}
	for _, successor := range successors(before, after) {
		for _, path := range after.Policy.ResolveAll(successor.Path, pools.Meta(successor).Replaces) {
			old, squashed := l.original(before, path)
			matters := after.Policy.Place(successor.Path).Gated() || cuts[path].Holder != "" || squashed
			if !old.IsFile() || after.File(path).IsFile() || !matters {
				continue
			}
			replaced[path] = true
			d := dropped(pools.Doc(old), pools.Doc(successor))
			d.into = successor.Path
			d.squashed = squashed
			if len(d.entries)+len(d.lines) > 0 {
				drops = append(drops, d)
			}
		}
	}
	for _, path := range slices.Sorted(maps.Keys(cuts)) {
		if replaced[path] {
			continue
		}
		d := dropped(pools.Doc(before.File(path)), pools.Doc(after.File(path)))
		d.holder = cuts[path].Holder
		if len(d.entries)+len(d.lines) == 0 {
			d.entries = []string{cuts[path].Lost.String()}
		}
		drops = append(drops, d)
	}
	return drops
}

// successors returns the items that a commit adds or edits, with their frontmatter loaded.
func successors(before, after snapshot.Snapshot) []git.File {
	var files []git.File
	for _, c := range after.Archive.Diff(before.Commit, after.Commit, nil) {
		if c.New.IsFile() && after.Policy.Place(c.Path).Item() {
			files = append(files, git.File{Path: c.Path, Entry: c.New})
		}
	}
	after.Archive.Preload(files)
	return files
}

// original returns a replaced file as it last was, and whether only commits that a squash discards hold it.
func (l *landing) original(before snapshot.Snapshot, path string) (old git.File, squashed bool) {
	old = before.File(path)
	if old.IsFile() || l.squash == "" {
		return old, false
	}
	for _, c := range slices.Backward(l.branch) {
		old = l.verdict.Pools.Find(c.ID, path)
		if old.IsFile() {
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
