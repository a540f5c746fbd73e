package citation

import (
	"path"
	"slices"

	"poolgit/internal/git"
)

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
			knows := callsFormer(m.sentence, f.name) || recounts(m.sentence) && !saysTheSame(c.mentionsBefore(f), m)
			if !knows {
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
