package verbs

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"

	"poolgit/internal/captures"
	"poolgit/internal/commit"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/tiers"
	"poolgit/internal/worktree"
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
	into, err := w.destination(k.Into, tiers.Outside)
	inputs, itemsErr := w.compactable(k.Items, into)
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
	private := c.StayPrivate(into, inputs...)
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
	// A shared capture is not this user's to remove, so it stays as a source.
	replaced := slices.DeleteFunc(slices.Clone(inputs), func(name string) bool { return k.Keep || c.Shared(name) })
	all.Sources = w.without(into, plain.Union(inputs, all.Sources), replaced...)
	all.Contradicts = w.without(into, all.Contradicts, replaced...)
	all.Replaces = plain.Union(replaced, all.Replaces)
	if !private {
		c.keepThroughSquash(replaced)
	}
	for _, name := range replaced {
		c.Remove(name)
		c.Carry(name, into)
	}
	c.Write(into, k.Summary)
	c.amend(into, all)
	c.RequireScope(into)
	c.repoint(c.Carried())
	c.IncludeSources(into)
	c.relink(nil, c.Carried())
	c.Show(into)
	return c.Commit()
}

// compactable returns the paths of the items that the user named for a compaction. If the summary stays private, a
// folder stands for its private captures.
func (w *Writer) compactable(names []string, into string) ([]string, error) {
	var paths, others []string
	for _, name := range names {
		if private := privateIn(w.Pool, name); private != nil && captures.InAuto(w.Policy, into) {
			paths = append(paths, private...)
		} else {
			others = append(others, name)
		}
	}
	found, err := w.items(others)
	return plain.Union(paths, found), err
}

// keepThroughSquash keeps, in a folder that holds no items, each original that the trunk has never
// had. History would hold it only on this branch, and a squash leaves a branch's commits behind.
func (c change) keepThroughSquash(originals []string) {
	pending, err := c.w.Pending()
	c.Fail(err)
	if !pending {
		return
	}
	for _, name := range originals {
		data := c.Read(name).Data
		if worktree.Holds(data, c.w.Pool.Archive.Lookup(c.w.Pool.Trunk.Tip(), name).ID) {
			continue
		}
		kept := captures.OriginalFile(c.w.Policy, name, data)
		c.Write(kept, data)
		c.Note("%s is not on the trunk, so a copy stays in %s, where a squash will not lose it", name, kept)
	}
}
