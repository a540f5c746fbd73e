package action

import (
	"slices"
	"strings"

	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/provenance"
	"poolgit/internal/textdiff"
)

// A drop is what a compaction leaves out of one file.
type drop struct {
	path    string
	into    string // the item that replaces the file, if one does
	holder  string // a gated item that relies on the file, if one does
	entries []string
	lines   []string
}

// drops compares each file that a gated item replaces with that item, and each
// relied-on file that is cut with what is left of it.
func (l *landing) drops() []drop {
	pools := l.verdict.Pools
	parent := func(commit git.ID) provenance.View { return pools.At(append(pools.Parents(commit), "")[0]) }
	type step struct {
		commit git.ID
		path   string
	}
	var drops []drop
	replaced := map[step]bool{}
	for _, e := range l.verdict.Ledger.Events {
		if e.Kind == gate.Removed {
			continue
		}
		view := pools.At(e.Commit)
		successor := view.File(e.Path)
		for _, path := range provenance.PoolPaths(view.Policy, e.Path, pools.Meta(successor).Replaces) {
			if old := parent(e.Commit).File(path); old.IsFile() && !view.File(path).IsFile() {
				d := dropped(pools.Doc(old), pools.Doc(successor))
				if d.into, replaced[step{e.Commit, path}] = e.Path, true; len(d.entries)+len(d.lines) > 0 {
					drops = append(drops, d)
				}
			}
		}
	}
	for _, c := range l.verdict.Compactions {
		if replaced[step{c.Commit, c.Path}] {
			continue
		}
		d := dropped(pools.Doc(parent(c.Commit).File(c.Path)), pools.Doc(pools.At(c.Commit).File(c.Path)))
		if d.holder = c.Holder; len(d.entries)+len(d.lines) == 0 {
			d.entries = []string{c.Lost}
		}
		drops = append(drops, d)
	}
	return drops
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
