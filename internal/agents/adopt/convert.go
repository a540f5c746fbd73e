package adopt

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"poolgit/internal/agents/rulefile"
	"poolgit/internal/commit"
	"poolgit/internal/gate"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/tiers"
	"poolgit/internal/verbs"
)

// An adoptee is an original on its way into the pool.
type adoptee struct {
	original
	block rulefile.Block // an export in it is not the team's text
	doc   *item.Doc      // the rest, as Markdown whose frontmatter parses
	shelf tiers.Shelf
	item  string // its new path
	stays bool   // the original is not removed

	editor *item.Editor // of the item
}

// parse reads an original. Its doc is nil if it has no text of its own.
func (n *adoptee) parse() (err error) {
	n.block, err = rulefile.CutBlock(plain.Decode(n.data))
	if err != nil {
		return commit.Refuse("%s: %v", plain.Line(n.path), err)
	}
	if text := n.block.Without(); len(bytes.TrimSpace(text)) > 0 {
		n.doc = item.Parse(n.path+".md", rulefile.Mend(text))
	}
	return nil
}

// convert gives an original an item's frontmatter. It touches nothing but n.
func (a *adoption) convert(n *adoptee) error {
	for _, problem := range n.doc.Problems {
		if n.shelf.Gated() && (problem.Key != item.KeyScope || !a.meta.Scope.Declared()) {
			return commit.Refuse("frontmatter-invalid: %s, %v", plain.Line(n.path), problem)
		}
	}
	meta := a.meta
	if n.shelf != a.To {
		meta = item.Meta{Sources: a.meta.Sources} // the conditions are those of what is warranted
	}
	e := item.Edit(n.item, n.doc.Text)
	meta.Replaces = []string{n.path}
	if n.Rule || n.shelf == tiers.Push {
		var err error
		meta.Scope, err = a.scope(n, e)
		if err != nil {
			return commit.Refuse("%s: %v", plain.Line(n.path), err)
		}
	}
	verbs.AddMeta(e, meta)
	n.editor = e
	return nil
}

// write plans the item. moved says where the other originals go.
func (a *adoption) write(n *adoptee, moved map[string]string) error {
	e := n.editor
	if !n.outside {
		newPath := func(target string) string { return cmp.Or(moved[target], target) }
		body := rulefile.Repoint(a.head, n.doc, newPath)
		if item.Markdown(n.path) || n.Rule {
			body = rulefile.Relink(a.head, body, n.path, n.item, moved)
		}
		if !bytes.Equal(body, n.doc.Body) {
			e.SetBody(body)
		}
	}
	data, err := e.Bytes()
	a.c.Write(n.item, data)
	if len(e.Doc().Sources) > 0 {
		a.c.IncludeSources(n.item)
	}
	switch {
	case !n.Rule:
		a.c.RequireScope(n.item)
	case n.shelf == tiers.Push && !e.Doc().Scope.Declared():
		a.remark(n.item, "the rule names no paths, so it is consult only until you give it a scope")
	}
	return err
}

// scope returns where a rule applies, and takes the keys that said so out of its frontmatter.
func (a *adoption) scope(n *adoptee, e *item.Editor) (item.Scope, error) {
	h := rulefile.ReadHeader(n.doc)
	given := a.meta.Scope
	home := ""
	if !n.outside && n.Home != "" {
		home = tiers.Literal(n.Home) + "/"
	}
	scope := item.Scope{Actors: given.Actors, Tags: given.Tags}
	e.SetText(rulefile.KeyAlways, "")
	alwaysByPlace := n.Always && !h.Conditional && !n.doc.Scope.Declared()
	switch {
	case len(h.Globs) > 0 && !h.Always: // Cursor ignores the globs of a rule that always applies
		for _, key := range rulefile.GlobKeys {
			e.SetText(key, "")
		}
		for _, glob := range h.Globs {
			pattern := strings.TrimPrefix(glob, "!")
			scope.Paths = append(scope.Paths, glob[:len(glob)-len(pattern)]+home+pattern)
			if err := tiers.CheckGlob(glob); err != nil {
				return scope, err
			}
		}
	case !h.Always && !alwaysByPlace || given.Declared() && !given.Always:
		return given, nil
	case home != "":
		scope.Paths = tiers.Globs{home + "**"}
	default:
		scope.Always = true
	}
	return scope, nil
}

// quoteRefusedImports puts in backticks each @path that the gate would refuse, so
// that it still names its file but no longer loads it.
func (a *adoption) quoteRefusedImports(adoptees []*adoptee) error {
	if !slices.ContainsFunc(adoptees, func(n *adoptee) bool {
		return n.shelf == tiers.Push && n.doc.HasAt
	}) {
		return nil
	}
	findings, err := a.c.Findings()
	for _, f := range findings {
		if f.Rule != gate.Contamination || f.Target == "" || !a.taken[plain.Fold(f.Path)] {
			continue
		}
		a.c.Edit(f.Path, func(e *item.Editor) {
			e.SetBody(e.Doc().RewriteImports(func(name, text string) string {
				if path.Base(name) != path.Base(f.Target) {
					return text
				}
				return "`" + text + "`"
			}))
		})
		a.remark(f.Path, "its import of "+f.Target+" is now in backticks, because that file is not gated")
	}
	return err
}
