package citation

import (
	"slices"

	"poolgit/internal/git"
)

// A fall is a citation that resolved at some commit and does not at the tip.
type fall struct {
	*suspect
	need    need
	written git.ID     // the latest writing at which it resolved
	holders []git.File // where it was last seen to resolve, by path
	onward  *step      // the way from there to the tip

	step *step      // the one that broke it
	site git.Change // what that step did to the last holder
}

// findBreaks finds the step that broke each citation. It follows the holders alone to the last step
// in which one of them lost it, and then asks the whole commit whether it had only moved. All the
// citations advance together, so that a partial clone fetches a few times in all.
func (c *checker) findBreaks(falls []*fall) {
	for open := slices.Clone(falls); len(open) > 0 && c.store.Err() == nil; {
		c.loadFor(open, func(f *fall) (versions []git.File) {
			for st := f.onward; st != nil; st = st.next {
				for _, change := range f.touched(st) {
					versions = append(versions, before(change))
				}
			}
			return versions
		})
		for _, f := range open {
			for st := f.onward; st != nil; st = st.next {
				c.noteLoss(f, st)
			}
		}
		open = slices.DeleteFunc(open, func(f *fall) bool { return f.step == nil })
		c.loadFor(open, func(f *fall) []git.File { return c.goneFrom(f.step.commit) })
		open = slices.DeleteFunc(open, func(f *fall) bool {
			moved := c.holdersAt(f.step.commit, f.need)
			if moved != nil {
				f.holders = moved
				f.onward = f.step.next
				f.step = nil
			}
			return moved == nil
		})
	}
	for open := slices.Clone(falls); len(open) > 0; {
		open = c.enterMerges(open)
	}
}

func (c *checker) loadFor(falls []*fall, versions func(*fall) []git.File) {
	files := map[Kind][]git.File{}
	for _, f := range falls {
		if f.kind != Path {
			files[f.kind] = append(files[f.kind], versions(f)...)
		}
	}
	c.load(files[Name], true, false)
	c.load(files[Task], false, true)
}

// touched returns what a step did to the holders.
func (f *fall) touched(st *step) []git.Change {
	var changes []git.Change
	for _, change := range st.changes {
		_, held := slices.BinarySearchFunc(f.holders, change.Path, byPath)
		if held {
			changes = append(changes, change)
		}
	}
	return changes
}

// noteLoss takes a step as the break if a holder loses the citation there, and reports whether one does.
func (c *checker) noteLoss(f *fall, st *step) bool {
	lost := false
	for _, change := range f.touched(st) {
		if !c.meets(before(change), f.need) || c.meets(after(change), f.need) {
			continue
		}
		// A definition shows best what happened.
		if !lost || c.role(before(change), f.name) > c.role(before(f.site), f.name) {
			f.step = st
			f.site = change
		}
		lost = true
	}
	return lost
}

// enterMerges moves each break that a merge only brought in to the commit of the branch that made it.
// It returns the falls that it moved.
func (c *checker) enterMerges(falls []*fall) []*fall {
	c.loadFor(falls, func(f *fall) (versions []git.File) {
		for _, st := range c.mergedSteps(f.step) {
			for _, change := range f.touched(st) {
				versions = append(versions, before(change), after(change))
			}
		}
		return versions
	})
	return slices.DeleteFunc(falls, func(f *fall) bool {
		return !slices.ContainsFunc(c.mergedSteps(f.step), func(st *step) bool { return c.noteLoss(f, st) })
	})
}

// mergedSteps returns the steps of the branches that a merge joined to the step's parent, newest first.
func (c *checker) mergedSteps(merge *step) []*step {
	if merge == nil {
		return nil
	}
	var steps []*step
	for _, parent := range c.history.parents(merge.commit) {
		if parent == merge.parent {
			continue
		}
		last := &step{commit: merge.commit, parent: parent, next: merge.next}
		for depth, commit := range c.branch(parent, merge.parent) {
			last = c.history.firstStep(commit, depth, last)
			if last == nil {
				break
			}
			steps = append(steps, last)
		}
	}
	return steps
}

// branch returns the first-parent line of a commit as far as base does not have it, newest first.
func (c *checker) branch(commit, base git.ID) []git.ID {
	if c.store.IsDraft(commit) || c.store.IsDraft(base) {
		return nil
	}
	key := [2]git.ID{commit, base}
	if _, known := c.branches[key]; !known {
		own := map[git.ID]git.ID{}
		for _, listed := range c.store.History(git.Selection{Tip: commit, Not: []git.ID{base}}) {
			own[listed.ID] = listed.Against()[0]
		}
		c.branches[key] = nil
		for ; own[commit] != ""; commit = own[commit] {
			c.branches[key] = append(c.branches[key], commit)
		}
	}
	return c.branches[key]
}
