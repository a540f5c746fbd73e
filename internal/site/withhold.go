package site

import (
	"slices"

	"poolgit/internal/inspect"
	"poolgit/internal/item"
	"poolgit/internal/standing"
)

// A free item's words are more than its body. Its title, tags, caveats and outside sources are its words
// too, and some of them reach the items that rest on it. This file closes those ways.

// showsText reports whether the pages may hold words of the file at a path.
func (s *site) showsText(path string) bool { return s.FreeText || s.pool.Policy.Place(path).Gated() }

// withholdFreeText takes the words of free sources out of what the pool knows of its gated items:
// their caveats, and a line that one of them has lost. The pool's own records stay as they are.
func withholdFreeText(pool *standing.Pool) {
	isFree := func(path string) bool { return !pool.Policy.Place(path).Gated() }
	withoutLine := func(cause *standing.Cause) *standing.Cause {
		if cause == nil || cause.Kind != standing.SourceCut || !isFree(cause.Path) {
			return cause
		}
		blanked := *cause
		blanked.Loss.Text = "…"
		return &blanked
	}
	for _, it := range pool.Items {
		if it.Facts == nil {
			continue
		}
		facts := *it.Facts
		facts.Cut = withoutLine(facts.Cut)
		facts.SourceCaveats = slices.Clone(facts.SourceCaveats)
		for i, caveat := range facts.SourceCaveats {
			if isFree(caveat.Source) {
				facts.SourceCaveats[i].Text = "A caveat that these pages leave out, in " + caveat.Source
			}
		}
		facts.SourceCaveats = slices.Compact(facts.SourceCaveats)
		it.Facts = &facts
		it.Cause = withoutLine(it.Cause)
	}
}

// explain returns what the pages may say of an item whose file, as they may show it, is given.
func (s *site) explain(it *standing.Item, doc *item.Doc) *inspect.Explanation {
	e, err := s.explainer.Explain(it, doc)
	if err != nil {
		s.fail(err)
		return new(inspect.Explanation)
	}
	e.Lineage = slices.DeleteFunc(e.Lineage, func(link inspect.Link) bool {
		return link.Tier == "" && !s.showsText(link.From)
	})
	if !s.FreeText {
		e.LostCaveats = nil // They come from earlier versions and removed files, which may have been free.
	}
	return e
}
