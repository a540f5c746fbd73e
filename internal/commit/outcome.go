package commit

import (
	"cmp"
	"maps"
	"slices"

	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
)

// An Outcome is what a change did, or in a dry run would do.
type Outcome struct {
	Commit   git.ID // none in a dry run
	DryRun   bool
	Private  bool // only private captures changed, so there is no commit
	Message  string
	Files    []Touched
	Edits    []Edit // the user's own uncommitted edits that go with it
	Ratified []string
	Notes    []string
	Shown    []string
	Lapsed   []*standing.Item // sound before, and not after
	After    *standing.Pool   // the gated items once the commit is on the trunk
	Pending  bool             // the commit is not on the trunk yet
}

// Touched is one path of a commit.
type Touched struct {
	Path string
	Kind gate.Kind
}

// An Edit is a file as HEAD has it and as the user has left it.
type Edit struct{ Old, New *item.Doc }

func (c *Change) outcome(after *standing.Pool) *Outcome {
	o := &Outcome{
		DryRun:   c.w.options.DryRun,
		Message:  c.message(),
		Ratified: slices.Sorted(maps.Keys(c.ratifies)),
		Notes:    slices.Concat(c.w.notes, c.notes),
		Shown:    c.shown,
		After:    after,
	}
	for _, name := range c.paths() {
		f := c.files[name]
		if f.head.IsFile() && f.was.Exists && !f.committed() {
			committed := c.w.Pool.Archive.Doc(git.File{Path: name, Entry: f.head})
			o.Edits = append(o.Edits, Edit{committed, item.Parse(name, f.was.Data)})
		}
		if !f.committed() || !f.was.equal(f.will) {
			o.Files = append(o.Files, Touched{name, kindOf(f.head.Exists(), f.will.Exists)})
		}
	}
	for _, it := range after.Items {
		before := c.w.Branch.Settled(it.Path)
		if !it.Sound() && before != nil && before.Sound() && !slices.Contains(c.shown, it.Path) {
			o.Lapsed = append(o.Lapsed, it)
		}
	}
	return o
}

// givesCauses reports whether one of the items that the outcome names is not sound.
func (o *Outcome) givesCauses() bool {
	return o.Lapsed != nil || slices.ContainsFunc(o.Shown, func(path string) bool {
		it := o.After.Settled(path)
		return it != nil && !it.Sound()
	})
}

// reread takes the items' standing from the commit that was made. If that cannot be read, the draft's stays.
func (o *Outcome) reread(pool *standing.Pool) {
	after, err := pool.AtCommit(o.Commit, nil)
	if err != nil {
		return
	}
	o.After = after
	for i, it := range o.Lapsed {
		o.Lapsed[i] = cmp.Or(after.Settled(it.Path), it)
	}
}

// noteDeadEnds names the surfaces and push items that import, or link to, a file that the change removes.
func (c *Change) noteDeadEnds(after *standing.Pool) {
	removed := map[string]bool{}
	for name, f := range c.files {
		if f.was.Exists && !f.will.Exists {
			removed[name] = true
		}
	}
	if len(removed) == 0 {
		return
	}
	for _, it := range slices.Concat(after.Surfaces, after.Items) {
		if !it.Place.HighReach() {
			continue
		}
		loaded := gate.Loads(after.Snapshot(), git.File{Path: it.Path, Entry: it.Facts.Entry})
		for _, target := range plain.Union(loaded) {
			if removed[target] {
				c.Note("%s leads to %s, which is no longer there; take out that import or link", it.Path, target)
			}
		}
	}
}

func kindOf(before, after bool) gate.Kind {
	switch {
	case !after:
		return gate.Removed
	case !before:
		return gate.Added
	}
	return gate.Edited
}
