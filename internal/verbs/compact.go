package verbs

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"

	"poolgit/internal/commit"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/tiers"
)

// A Compaction replaces items by a summary.
type Compaction struct {
	Items   []string
	Into    string
	Summary []byte
	Keep    bool // the items stay, as the summary's sources
	Terms
}

// Compact carries out a compaction. The summary inherits every source, caveat and
// condition, and what the items had replaced, so it leads back to the first log.
func (w *Writer) Compact(k Compaction) (*commit.Outcome, error) {
	terms, termsErr := w.Meta(k.Terms)
	inputs, itemsErr := w.items(k.Items)
	into, err := w.destination(k.Into, tiers.Outside)
	if err := cmp.Or(itemsErr, termsErr, err); err != nil {
		return nil, err
	}
	summary := item.Parse(into, k.Summary)
	inPlace := slices.Contains(inputs, into)
	switch {
	case !item.Markdown(into):
		return nil, fmt.Errorf("--into %s cannot hold what the summary inherits; give it a name that ends in .md",
			plain.Line(into))
	case len(bytes.TrimSpace(summary.Body)) == 0 || summary.Binary:
		return nil, errors.New("the summary is empty, or is not text")
	case summary.Problems != nil:
		return nil, fmt.Errorf("the summary, %w", summary.Problems[0])
	case inPlace && k.Keep:
		return nil, errors.New("with --keep the summary needs a name of its own")
	}
	c := w.change("Compact "+commit.Describe(inputs)+" into "+commit.Describe([]string{into}), k.Warrant)
	c.Fail(CheckName(w.Policy, into))
	if !inPlace && c.Taken(into) {
		c.Fail(commit.Refuse("%s exists; name it among the items to compact it too, or choose another name",
			plain.Line(into)))
	}
	metas := []item.Meta{summary.Meta, terms}
	var scopes []item.Scope
	for _, name := range inputs {
		c.Name(name)
		meta := c.inherit(name)
		metas = append(metas, meta)
		if meta.Scope.Declared() || w.Policy.Place(name).Shelf == tiers.Push {
			scopes = append(scopes, meta.Scope)
		}
		if meta.Broken() && w.Policy.Place(name).Gated() {
			c.Fail(commit.Refuse("%s, %v", plain.Line(name), meta.Problems[0]))
		} else if meta.Broken() {
			c.Note("%s has frontmatter that does not parse, so it was taken as plain text", name)
		}
	}
	all := join(metas...)
	all.Scope = terms.Scope
	scopes = slices.CompactFunc(scopes, func(a, b item.Scope) bool { return a.String() == b.String() })
	if !all.Scope.Declared() && !summary.Scope.Declared() && len(scopes) == 1 {
		all.Scope = scopes[0]
	}
	if k.Keep {
		all.Sources = plain.Union(inputs, all.Sources)
	} else {
		all.Sources = w.without(into, all.Sources, inputs...)
		all.Contradicts = w.without(into, all.Contradicts, inputs...)
		all.Replaces = plain.Union(inputs, all.Replaces)
		for _, name := range inputs {
			c.Remove(name)
			c.Carry(name, into)
			if w.Policy.Landing == tiers.LandBySquash && !w.Pool.Archive.Lookup(w.Pool.Trunk.Tip(), name).Exists() {
				c.Note("%s is not on the trunk, so a squash will leave it out of history; "+
					"to keep it, land it first or use --keep", name)
			}
		}
	}
	c.Write(into, k.Summary)
	c.amend(into, all)
	c.RequireScope(into)
	c.repoint(c.Carried())
	c.IncludeSources(into)
	c.Show(into)
	return c.Commit()
}
