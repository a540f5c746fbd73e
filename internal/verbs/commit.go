package verbs

import (
	"bytes"
	"cmp"
	"maps"
	"slices"

	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/provenance"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
)

// An Outcome is what a change did, or in a dry run would do.
type Outcome struct {
	Commit   git.ID // none in a dry run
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

// Commit checks the plan, asks the gate, and then commits it.
func (c *Change) Commit() (*Outcome, error) {
	if c.checkLetterCase(); c.err != nil {
		return nil, c.err
	}
	private := c.setAsidePrivate()
	c.ratifyCarried()
	drafts, after, err := c.trial()
	if err == nil && c.warrant != "" && c.Extend != nil {
		planned := c.steps
		if c.Fail(c.Extend(c, after)); c.steps != planned || c.err != nil {
			drafts, after, err = c.trial()
		}
	}
	if err != nil {
		return nil, err
	}
	index, err := c.checkIndex()
	if err != nil {
		return nil, err
	}
	branch, err := c.w.Repo.Branch()
	if err != nil {
		return nil, err
	}
	c.noteDeadEnds(after)
	outcome := c.outcome(after)
	outcome.Pending = !c.w.Pool.ReadsBranch(branch) && c.w.Pool.Head != ""
	if !c.w.options.DryRun {
		outcome.Commit, err = c.apply(drafts, index)
		for i := 0; i < len(private) && err == nil; i++ {
			err = put(c.w.Repo, private[i], c.files[private[i]].will)
		}
	}
	return outcome, err
}

// originals returns the named files that the change would take away before Git holds them.
func (c *Change) originals() []string {
	return slices.DeleteFunc(c.paths(), func(name string) bool {
		f := c.files[name]
		_, replaced := c.carried[name]
		return !f.named || !f.was.Exists || f.committed() || f.will.Exists && !replaced && !c.revised[name]
	})
}

// ratifyCarried ratifies the sound items that rested on what the change moves or
// replaces, unless the change also takes something else away from under them.
func (c *Change) ratifyCarried() {
	if len(c.carried) == 0 || c.warrant == "" {
		return
	}
	view, cut := c.w.head(), maps.Clone(c.revised)
	for name, f := range c.files {
		if f.planned && !f.committed() && f.was.Exists {
			now := git.File{Path: name, Entry: c.w.Pool.Archive.DraftBlob(f.was.Data, f.head)}
			cut[name] = cut[name] || provenance.Lost(view, now, git.File{Path: name, Entry: f.head}).Any()
		}
	}
	carried, spoilt := tiers.NewPathSet(slices.Collect(maps.Keys(c.carried))...), tiers.PathSet{}
	for name, lost := range cut {
		spoilt[tiers.KeyOf(name)] = lost
	}
	for _, it := range c.w.Branch.Items {
		if !it.Sound() || c.w.lapsedOnTrunk(it) != nil || !slices.ContainsFunc(it.Facts.Lineage, carried.Has) ||
			slices.ContainsFunc(it.Facts.Lineage, spoilt.Has) {
			continue
		}
		if name := cmp.Or(c.carried[it.Path], it.Path); c.w.Policy.Place(name).Gated() {
			c.Ratify(name)
		}
	}
}

// lapsedOnTrunk returns the trunk's version of one of HEAD's items, if that has
// lapsed or slipped since the pin that both have. A branch that is behind cannot see it.
func (w *Writer) lapsedOnTrunk(it *standing.Item) *standing.Item {
	trunk := w.Pool.Settled(it.Path)
	if trunk == nil || trunk.Facts.Pin != it.Facts.Pin || !trunk.Reason.Lapsed() && trunk.Reason != standing.Unwarranted {
		return nil
	}
	return trunk
}

func (c *Change) outcome(after *standing.Pool) *Outcome {
	o := &Outcome{Message: c.message(), Ratified: slices.Sorted(maps.Keys(c.ratifies)), Notes: slices.Concat(c.w.notes, c.notes), Shown: c.shown, After: after}
	for _, name := range c.paths() {
		f := c.files[name]
		if f.head.IsFile() && f.was.Exists && !f.committed() {
			o.Edits = append(o.Edits, Edit{c.w.Pool.Archive.Doc(git.File{Path: name, Entry: f.head}), item.Parse(name, f.was.Data)})
		}
		switch {
		case !f.will.Exists:
			o.Files = append(o.Files, Touched{name, gate.Removed})
		case !f.head.Exists():
			o.Files = append(o.Files, Touched{name, gate.Added})
		case !f.committed() || !bytes.Equal(f.was.Data, f.will.Data):
			o.Files = append(o.Files, Touched{name, gate.Edited})
		}
	}
	for _, it := range after.Items {
		if before := c.w.Branch.Settled(it.Path); !it.Sound() && before != nil && before.Sound() && !slices.Contains(c.shown, it.Path) {
			o.Lapsed = append(o.Lapsed, it)
		}
	}
	return o
}
