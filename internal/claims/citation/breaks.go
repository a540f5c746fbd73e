package citation

import (
	"path"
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
			moved := c.holders(c.goneFrom(f.step.commit), f.need)
			if moved != nil {
				f.holders = moved
				f.onward = f.step.next
				f.step = nil
			}
			return moved == nil
		})
	}
	for _, f := range falls {
		for f.step != nil && c.enterMerge(f) {
		}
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

// enterMerge moves a break that a merge only brought in to the commit of the branch that made it.
// It reports whether there was one.
func (c *checker) enterMerge(f *fall) bool {
	merge := f.step
	for _, parent := range c.history.parents(merge.commit) {
		if parent == merge.parent {
			continue
		}
		var line []*step
		last := &step{commit: merge.commit, parent: parent, next: merge.next}
		for _, commit := range c.branch(parent, merge.parent) {
			if last = c.history.firstStep(commit, len(line), last); last == nil {
				break
			}
			line = append(line, last)
		}
		c.loadFor([]*fall{f}, func(*fall) (versions []git.File) {
			for _, st := range line {
				for _, change := range f.touched(st) {
					versions = append(versions, before(change), after(change))
				}
			}
			return versions
		})
		if slices.ContainsFunc(line, func(st *step) bool { return c.noteLoss(f, st) }) {
			return true
		}
	}
	return false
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

// describe words the breaks, once for each line that gives the citation.
func (c *checker) describe(falls []*fall) []Broken {
	falls = slices.DeleteFunc(falls, func(f *fall) bool { return f.step == nil })
	c.readyRenames(falls)
	var all []Broken
	for _, f := range falls {
		b := Broken{Path: f.doc, Kind: f.kind, Name: f.name, Commit: f.step.commit}
		b.Suggestion, b.Site = c.successor(f)
		for _, m := range f.mentions {
			// A file's bare name is still right after a move.
			if m.span != "" && f.kind == Path && path.Base(b.Suggestion) == f.name {
				continue
			}
			if !recounts(m.sentence) || saysTheSame(c.mentionsBefore(f), m) {
				b.Line = m.line
				all = append(all, b)
			}
		}
	}
	c.dropDeadSuggestions(all)
	return all
}

// dropDeadSuggestions takes back the new names that have gone in their turn.
func (c *checker) dropDeadSuggestions(all []Broken) {
	var suggested []*suspect
	var likely []git.File
	for _, b := range all {
		if b.Kind != Path && b.Suggestion != "" {
			suggested = append(suggested, &suspect{target: target{kind: b.Kind, name: b.Suggestion, runner: anyRunner}})
			likely = append(likely, c.store.Find(c.tip, b.Site.Path))
		}
	}
	c.code = newCode(c.store, c.policy)
	for _, dead := range c.unresolved(suggested, likely...) {
		for i, b := range all {
			if b.Kind == dead.kind && b.Suggestion == dead.name {
				all[i].Suggestion = ""
			}
		}
	}
}

// mentionsBefore returns how the text gave a citation just before it broke. A sentence that has
// been reworded since, and says that the thing is gone, is true.
func (c *checker) mentionsBefore(f *fall) []mention {
	var mentions []mention
	for _, w := range f.writings {
		for _, commit := range []git.ID{f.step.parent, f.written} {
			version := git.File{Path: w.doc, Entry: c.store.Lookup(commit, w.doc)}
			mentions = append(mentions, c.history.mentions(version, f.target)...)
		}
	}
	return mentions
}
