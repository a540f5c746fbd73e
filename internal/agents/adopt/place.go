package adopt

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"poolgit/internal/agents/rulefile"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/tiers"
	"poolgit/internal/verbs"
)

// settle chooses the path of the item that an original becomes. It leaves n.item empty if there is nothing new in it.
func (a *adoption) settle(n *adoptee, only bool) (err error) {
	if n.doc == nil {
		a.leave(n.path, "it has no text of its own")
		return nil
	}
	status := a.statusOf(n.original)
	n.shelf = a.To
	if !status.Holds() {
		n.shelf = min(a.To, tiers.Provisional)
	}
	loaded := a.place(n.original).Surface || n.Reader != ""
	n.stays = n.outside || loaded && (n.Reader == "" || n.shelf != tiers.Push)
	n.item, err = a.freePath(n, only)
	if n.item != "" {
		a.reportStatus(n.item, status)
	}
	return err
}

// freePath returns a path for the item that is neither taken nor a surface's, or
// nothing if an earlier adoption has made the same item.
func (a *adoption) freePath(n *adoptee, only bool) (string, error) {
	into := a.Into
	for _, prefix := range []string{a.w.Policy.Folder(a.To), a.To.String()} {
		into = strings.TrimPrefix(strings.TrimPrefix(path.Clean(into)+"/", prefix+"/"), "./")
	}
	into = path.Clean(into)
	folder := a.w.Policy.Folder(n.shelf)
	stem := path.Join(folder, into, itemStem(n.original))
	if only && item.Markdown(into) {
		stem = path.Join(folder, rulefile.Stem(into))
	}
	if a.w.Policy.Place(stem + ".md").Surface {
		stem += "-md"
	}
	if !tiers.Within(stem+".md", folder) {
		return "", fmt.Errorf("--into %s lies outside %s", plain.Line(a.Into), folder)
	}
	if err := verbs.CheckName(a.w.Policy, stem+".md"); err != nil {
		return "", err
	}
	isTaken := func(name string) bool { return a.c.Taken(name) || a.taken[plain.Fold(name)] }
	name := plain.FreeName(stem, ".md", func(name string) bool { return isTaken(name) && !a.adoptedAs(n, name) })
	if isTaken(name) {
		a.leave(n.path, "it is in the pool already, as "+plain.Line(name))
		return "", nil
	}
	a.taken[plain.Fold(name)] = true
	return name, nil
}

// adoptedAs reports whether an earlier adoption has made that item of the original.
func (a *adoption) adoptedAs(n *adoptee, name string) bool {
	there := item.Parse(name, a.c.Read(name).Data)
	return slices.Contains(there.Replaces, n.path) && rulefile.SameWords(there.Body, n.doc.Body)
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
