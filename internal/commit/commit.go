package commit

import (
	"cmp"
	"maps"
	"slices"

	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/provenance"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
)

// Commit checks the plan, asks the gate, and then commits it.
func (c *Change) Commit() (*Outcome, error) {
	c.checkLetterCase()
	if c.err != nil {
		return nil, c.err
	}
	if c.private != nil {
		return c.commitPrivately()
	}
	unshared := c.setAsideUnshared()
	c.dropPrivateNames()
	c.noteCaptures()
	c.checkBranchAge()
	c.ratifyCarried()
	c.recordChecks()
	drafts, after, err := c.extendedTrial()
	if err != nil {
		return nil, err
	}
	index, err := c.checkIndex()
	if err != nil {
		return nil, err
	}
	pending, err := c.w.Pending()
	if err != nil {
		return nil, err
	}
	signed, err := c.sign(drafts, after)
	if signed && err == nil {
		drafts, after, err = c.trial()
	}
	if err != nil {
		return nil, err
	}
	c.noteDeadEnds(after)
	c.noteDeadLinks()
	c.noteAwaited(after)
	outcome := c.outcome(after)
	outcome.Pending = pending
	if c.w.options.DryRun {
		return outcome, nil
	}
	outcome.Commit, err = c.apply(drafts, index)
	if err != nil {
		return outcome, err
	}
	if outcome.givesCauses() { // they must name the real commit, and not its draft
		outcome.reread(c.w.Pool)
	}
	return outcome, c.finishUnshared(unshared)
}

// extendedTrial is trial for the change with all that Extend adds to it.
func (c *Change) extendedTrial() ([]git.Commit, *standing.Pool, error) {
	drafts, after, err := c.trial()
	if err != nil || c.warrant == "" || c.Extend == nil {
		return drafts, after, err
	}
	approved, err := after.AsIfApproved()
	if err != nil {
		return nil, nil, err
	}
	planned := c.steps
	c.Fail(c.Extend(c, approved))
	if c.steps == planned && c.err == nil {
		return drafts, after, nil
	}
	return c.trial()
}

// checkBranchAge refuses a gated change on a branch that has no policy to judge it by.
func (c *Change) checkBranchAge() {
	gated := func(name string) bool { return c.w.Policy.Place(name).Gated() }
	if c.w.OlderThanPool() && slices.ContainsFunc(c.paths(), gated) {
		c.Fail(Refuse("this branch is older than the pool on %s; merge or rebase first",
			plain.Line(c.w.Pool.TrunkName())))
	}
}

// originals returns the named files that the change would take away before Git holds them.
func (c *Change) originals() []string {
	return slices.DeleteFunc(c.paths(), func(name string) bool {
		f := c.files[name]
		_, replaced := c.carried[name]
		takenAway := !f.will.Exists || replaced || c.revised[name]
		return !f.named || f.discarded || !f.was.Exists || f.committed() || !takenAway
	})
}

// ratifyCarried ratifies the sound items that rested on what the change moves or
// replaces, unless the change also takes something else away from under them.
func (c *Change) ratifyCarried() {
	if len(c.carried) == 0 || c.warrant == "" {
		return
	}
	spoilt := tiers.NewPathSet(slices.Collect(maps.Keys(c.revised))...)
	for name, f := range c.files {
		if f.planned && !f.committed() && f.was.Exists {
			now := git.File{Path: name, Entry: c.w.Pool.Archive.DraftBlob(f.was.Data, f.head)}
			if provenance.Lost(c.w.Head(), now, git.File{Path: name, Entry: f.head}).Any() {
				spoilt[tiers.KeyOf(name)] = true
			}
		}
	}
	carried := tiers.NewPathSet(slices.Collect(maps.Keys(c.carried))...)
	for _, it := range c.w.Branch.Items {
		if !it.Sound() || c.w.LapsedOnTrunk(it) != nil || !slices.ContainsFunc(it.Facts.Lineage, carried.Has) ||
			slices.ContainsFunc(it.Facts.Lineage, spoilt.Has) {
			continue
		}
		if name := cmp.Or(c.carried[it.Path], it.Path); c.w.Policy.Place(name).Gated() {
			c.Ratify(name)
		}
	}
}

// LapsedOnTrunk returns the trunk's version of one of HEAD's items, if that has
// lapsed or slipped since the pin that both have. A branch that is behind cannot see it.
func (w *Writer) LapsedOnTrunk(it *standing.Item) *standing.Item {
	trunk := w.Pool.Settled(it.Path)
	if trunk == nil || trunk.Facts.Pin != it.Facts.Pin ||
		!trunk.Reason.Lapsed() && trunk.Reason != standing.Unwarranted {
		return nil
	}
	return trunk
}
