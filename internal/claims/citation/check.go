package citation

import (
	"maps"
	"path"
	"slices"

	"poolgit/internal/git"
	"poolgit/internal/tiers"
)

// A Report is what a check found.
type Report struct {
	Broken []Broken // by path and line
	Cited  int      // how many citations were checked
	Hidden int      // how many resolve nowhere, and are older than a shallow clone's history
}

// A suspect is one text's citation of one target, until it is seen to resolve.
type suspect struct {
	target
	doc      string
	mentions []mention
	writings []writing // the latest first
	cut      bool      // its first writing lies behind a shallow clone's boundary
}

type checker struct {
	*code
	history *history
	tip     git.ID

	listing  []git.File
	byWord   map[string][]string   // the tip's files and folders, by their last names
	gone     map[git.ID][]git.File // the files of a commit that the tip does not have as they were
	branches map[[2]git.ID][]git.ID
}

func newChecker(store *git.Store, policy *tiers.Policy, tip git.ID) *checker {
	return &checker{
		code: newCode(store, policy), history: newHistory(store), tip: tip,
		gone: map[git.ID][]git.File{}, branches: map[[2]git.ID][]git.ID{},
	}
}

// Check finds the broken citations in files of the tip, which may be a draft. The policy says which
// files are free, and is nil where there is no pool.
func Check(store *git.Store, policy *tiers.Policy, tip git.ID, docs []git.File) Report {
	c := newChecker(store, policy, tip)
	return c.check(c.suspects(docs))
}

// suspects returns every citation of the files. Those of a followed pool's items are judged there alone.
func (c *checker) suspects(docs []git.File) []*suspect {
	c.history.loadTexts(docs)
	var suspects []*suspect
	for _, doc := range docs {
		if c.policy.FollowAt(doc.Path, c.history.origins[doc.ID]) != nil {
			continue
		}
		for t, mentions := range c.history.texts[doc.ID] {
			suspects = append(suspects, &suspect{target: t, doc: doc.Path, mentions: mentions})
		}
	}
	return suspects
}

// check looks at the tip first, and reads history only for what is missing there.
func (c *checker) check(suspects []*suspect) Report {
	report := Report{Cited: len(suspects)}
	suspects = c.unresolved(c.withoutNewest(suspects))
	c.history.trace(c.tip, trailOf(suspects), nil)
	c.loadWritings(suspects)
	var falls []*fall
	for _, s := range suspects {
		if f := c.resolved(s); f != nil {
			falls = append(falls, f)
		} else if s.cut && (s.kind != Path || !c.endsSomePath(path.Clean(s.name))) {
			report.Hidden++
		}
	}
	c.findBreaks(falls)
	report.Broken = sorted(c.describe(falls))
	return report
}

// withoutNewest leaves out the citations that the tip itself added, which cannot have broken since.
func (c *checker) withoutNewest(suspects []*suspect) []*suspect {
	if len(suspects) == 0 || len(c.history.parents(c.tip)) != 1 {
		return suspects
	}
	older := trailOf(suspects)
	c.history.stepBack(c.history.firstStep(c.tip, 0, nil), older)
	suspects = slices.Concat(slices.Collect(maps.Values(older))...)
	for _, s := range suspects {
		s.writings = nil
	}
	return suspects
}
