package verbs

import (
	"cmp"
	"slices"

	"poolgit/internal/commit"
	"poolgit/internal/item"
	"poolgit/internal/plain"
)

// AddMeta adds to a file's frontmatter. Lists grow; a title, a date or a scope replaces the one that is there.
func AddMeta(e *item.Editor, add item.Meta) {
	has := e.Doc().Meta
	if add.Title != "" && add.Title != has.Title {
		e.SetText(item.KeyTitle, add.Title)
	}
	for _, list := range []struct {
		key      string
		has, add []string
	}{
		{item.KeyTags, has.Tags, add.Tags},
		{item.KeyKeywords, has.Keywords, add.Keywords},
		{item.KeySources, has.Sources, add.Sources},
		{item.KeyReplaces, has.Replaces, add.Replaces},
		{item.KeyCaveats, has.Caveats, add.Caveats},
		{item.KeyContradicts, has.Contradicts, add.Contradicts},
		{item.KeyHoldsWhile, has.HoldsWhile, add.HoldsWhile},
		{item.KeyWatch, has.Watch, add.Watch},
		{item.KeyToCome, has.ToCome, add.ToCome},
		{item.KeyInvalidatedBy, has.InvalidatedBy, add.InvalidatedBy},
	} {
		if all := plain.Union(list.has, list.add); len(all) > len(plain.Union(list.has)) {
			e.SetList(list.key, all)
		}
	}
	if add.ValidUntil != "" && add.ValidUntil != has.ValidUntil {
		e.SetText(item.KeyValidUntil, string(add.ValidUntil))
	}
	if add.Scope.Declared() && add.Scope.String() != has.Scope.String() {
		e.SetScope(add.Scope)
	}
}

// says reports whether frontmatter that is to be added says anything.
func says(m item.Meta) bool {
	return m.HasProvenance() || m.HasCondition() || m.Scope.Declared() || m.Title != "" ||
		len(m.Tags)+len(m.Keywords)+len(m.Caveats)+len(m.Contradicts) > 0
}

// amend adds to a planned file's frontmatter. A key whose present value cannot be
// read is refused, since rewriting it would drop what its author meant.
func (c change) amend(name string, add item.Meta) {
	for _, p := range c.Doc(name).Problems {
		replaced := p.Key == item.KeyValidUntil && add.ValidUntil != "" ||
			p.Key == item.KeyScope && add.Scope.Declared()
		if p.Key != "" && !replaced {
			c.Fail(commit.Refuse("%s, %v", plain.Line(name), p))
		}
	}
	if len(add.HoldsWhile) > 0 {
		c.refuseMisfit(name, item.KeyHoldsWhile)
	}
	c.Edit(name, func(e *item.Editor) { AddMeta(e, add) })
}

// inherit returns what an item passes on to the file that takes it in, with its links anchored.
func (c change) inherit(name string) item.Meta {
	meta := c.Doc(name).Meta
	if !meta.Broken() && meta.Problems != nil {
		c.Fail(commit.Refuse("%s, %v", plain.Line(name), meta.Problems[0]))
	}
	meta.Sources = c.w.anchored(name, "", meta.Sources)
	meta.Replaces = c.w.anchored(name, "", meta.Replaces)
	meta.Contradicts = c.w.anchored(name, "", meta.Contradicts)
	return meta
}

// join returns the frontmatter of several items together, with the earliest of their dates.
func join(metas ...item.Meta) item.Meta {
	var all item.Meta
	for _, m := range metas {
		all.Tags = append(all.Tags, m.Tags...)
		all.Keywords = append(all.Keywords, m.Keywords...)
		all.Sources = append(all.Sources, m.Sources...)
		all.Replaces = append(all.Replaces, m.Replaces...)
		all.Caveats = append(all.Caveats, m.Caveats...)
		all.Contradicts = append(all.Contradicts, m.Contradicts...)
		all.HoldsWhile = append(all.HoldsWhile, m.HoldsWhile...)
		all.Watch = append(all.Watch, m.Watch...)
		all.ToCome = append(all.ToCome, m.ToCome...)
		all.InvalidatedBy = append(all.InvalidatedBy, m.InvalidatedBy...)
		all.ValidUntil = min(cmp.Or(all.ValidUntil, m.ValidUntil), cmp.Or(m.ValidUntil, all.ValidUntil))
	}
	// An exception is kept only if every item that watches has it, or it would hide what another item watches.
	all.Watch = slices.DeleteFunc(all.Watch, func(glob string) bool {
		lacksIt := func(m item.Meta) bool { return len(m.Watch) > 0 && !slices.Contains(m.Watch, glob) }
		return glob[0] == '!' && slices.ContainsFunc(metas, lacksIt)
	})
	return all
}
