package adopt

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"poolgit/internal/agents/rulefile"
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
	if n.block, err = rulefile.CutBlock(plain.Decode(n.data)); err != nil {
		return verbs.Refuse("%s: %v", plain.Line(n.path), err)
	}
	if text := n.block.Without(); len(bytes.TrimSpace(text)) > 0 {
		n.doc = item.Parse(n.path+".md", rulefile.Mend(text))
	}
	return nil
}

// settle says where an original goes. It leaves n.item empty if there is nothing new in it.
func (a *adoption) settle(n *adoptee, only bool) (err error) {
	if n.doc == nil {
		a.leave(n.path, "it has no text of its own")
		return nil
	}
	status, accepted := decision(n.original, n.doc)
	if n.shelf = a.To; !accepted {
		n.shelf = min(a.To, tiers.Provisional)
	}
	loaded := a.place(n.original).Surface || n.Reader != ""
	n.stays = n.outside || loaded && (n.Reader == "" || n.shelf != tiers.Push)
	if n.item, err = a.freePath(n, only); n.item != "" && !accepted {
		a.report.NotAccepted = append(a.report.NotAccepted, Remark{n.item, status})
	}
	return err
}

// decision returns a record's status. A rule has none, whatever headings it has.
func decision(o original, mended *item.Doc) (status string, accepted bool) {
	switch {
	case o.Rule:
		return "", true
	case item.Markdown(o.path):
		return mended.Decision()
	}
	return item.Parse(o.path, o.data).Decision()
}

// freePath returns a path for the item that is neither taken nor a surface's, or
// nothing if an earlier adoption has made the same item.
func (a *adoption) freePath(n *adoptee, only bool) (string, error) {
	stem, into := itemStem(n.original), a.Into
	for _, prefix := range []string{a.w.Policy.Folder(a.To), a.To.String()} {
		into = strings.TrimPrefix(strings.TrimPrefix(path.Clean(into)+"/", prefix+"/"), "./")
	}
	if into = path.Clean(into); only && item.Markdown(into) {
		stem, into = rulefile.Stem(into), ""
	}
	folder := a.w.Policy.Folder(n.shelf)
	for i, suffix := 2, ""; ; i, suffix = i+1, fmt.Sprintf("-%d", i) {
		name := path.Join(folder, into, stem+suffix+".md")
		if i == 2 && a.w.Policy.Place(name).Surface {
			stem += "-md"
			name = path.Join(folder, into, stem+".md")
		}
		if !tiers.Within(name, folder) {
			return "", fmt.Errorf("--into %s lies outside %s", plain.Line(a.Into), folder)
		}
		if err := verbs.CheckName(a.w.Policy, name); err != nil {
			return "", err
		}
		if !a.c.Taken(name) && !a.taken[plain.Fold(name)] {
			a.taken[plain.Fold(name)] = true
			return name, nil
		}
		if there := item.Parse(name, a.c.Read(name).Data); slices.Contains(there.Replaces, n.path) && plain.SameBody(there.Body, n.doc.Body) {
			a.leave(n.path, "it is in the pool already, as "+plain.Line(name))
			return "", nil
		}
	}
}

// itemStem returns an item's path below its tier, without an extension. The dots
// go from the start of names, since a dotfile is no item.
func itemStem(o original) string {
	below := o.below
	if o.named && o.Always && !o.outside {
		below = path.Join(o.Home, below)
	}
	parts := strings.Split(rulefile.Stem(below), "/")
	for i, part := range parts {
		parts[i] = cmp.Or(strings.TrimLeft(part, "."), "note")
	}
	return path.Join(parts...)
}

// convert gives an original an item's frontmatter. It touches nothing but n.
func (a *adoption) convert(n *adoptee) error {
	for _, problem := range n.doc.Problems {
		if n.shelf.Gated() && (problem.Key != item.KeyScope || !a.meta.Scope.Declared()) {
			return verbs.Refuse("frontmatter-invalid: %s, %v", plain.Line(n.path), problem)
		}
	}
	meta := a.meta
	if n.shelf != a.To {
		meta = item.Meta{Sources: a.meta.Sources} // the conditions are those of what is warranted
	}
	e := item.Edit(n.item, n.doc.Text)
	if meta.Replaces = []string{n.path}; n.Rule || n.shelf == tiers.Push {
		var err error
		if meta.Scope, err = a.scope(n, e); err != nil {
			return verbs.Refuse("%s: %v", plain.Line(n.path), err)
		}
	}
	verbs.AddMeta(e, meta)
	n.editor = e
	return nil
}

// write plans the item. moved says where the other originals go.
func (a *adoption) write(n *adoptee, moved map[string]string) error {
	e := n.editor
	if !n.outside && n.doc.HasAt {
		e.SetBody(rulefile.Repoint(a.head, n.doc, func(target string) string { return cmp.Or(moved[target], target) }))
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
	h, given, home := rulefile.ReadHeader(n.doc), a.meta.Scope, ""
	if !n.outside && n.Home != "" {
		home = tiers.Literal(n.Home) + "/"
	}
	scope := item.Scope{Actors: given.Actors, Tags: given.Tags}
	e.SetText(rulefile.KeyAlways, "")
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
	case !h.Always && (!n.Always || n.doc.Scope.Declared()) || given.Declared() && !given.Always:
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
