package verbs

import (
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
)

// anchored returns an item's entries as they must be written once it lies elsewhere, at a path
// that may not be known yet. Those that are relative to the item are rewritten.
func (w *Writer) anchored(from, to string, entries []string) []string {
	anchored := slices.Clone(entries)
	for i, entry := range entries {
		target, inPool := w.Policy.Resolve(from, entry)
		if fromRoot, _ := w.Policy.Resolve(tiers.PolicyFile, entry); inPool && (fromRoot != target || entry[0] == '.') {
			anchored[i] = respelt(entry, to, target)
		}
	}
	return anchored
}

// respelt returns an entry of the item at a path, made to name another target. A link stays a link, with its text.
func respelt(entry, at, target string) string {
	link, isLink := tiers.ParseLink(entry)
	if !isLink {
		_, fragment := tiers.CutFragment(entry)
		return target + fragment
	}
	switch {
	case link.Wiki && path.Ext(link.Target) == "":
		target = strings.TrimSuffix(target, ".md")
	case link.Wiki:
	case at == "":
		target = (&url.URL{Path: "/" + target}).EscapedPath()
	default:
		target = (&url.URL{Path: item.RelativeTarget(at, target)}).EscapedPath()
		if !strings.HasPrefix(target, "../") {
			target = "./" + target
		}
	}
	return link.Before + target + link.After
}

// without returns the entries that name none of the paths.
func (w *Writer) without(from string, entries []string, paths ...string) []string {
	named := tiers.NewPathSet(paths...)
	return slices.DeleteFunc(slices.Clone(entries), func(entry string) bool {
		target, _ := w.Policy.Resolve(from, entry)
		return named.Has(target)
	})
}

// move plans to put a file that the user named at another path. The relative
// entries of its frontmatter are rewritten so that they lead where they did.
func (c change) move(from, to string) {
	c.copy(from, to)
	c.Remove(from)
}

func (c change) copy(from, to string) {
	c.Name(from)
	c.Copy(from, to)
	doc := c.Doc(from)
	lists := map[string][]string{
		item.KeySources: doc.Sources, item.KeyReplaces: doc.Replaces, item.KeyContradicts: doc.Contradicts,
	}
	for key, entries := range lists {
		if anchored := c.w.anchored(from, to, entries); !slices.Equal(anchored, entries) {
			c.Edit(to, func(e *item.Editor) { e.SetList(key, anchored) })
		}
	}
}

// namers returns the items in the work tree that name one of the paths as a source, or contradict it.
func (w *Writer) namers(paths ...string) []string {
	named := tiers.NewPathSet(paths...)
	var namers []string
	visit := func(items []*standing.Item, settled bool) {
		for _, it := range items {
			if (it.Origin == standing.FromTrunk) != settled || it.Origin == standing.FromShared ||
				len(it.Ties.Sources)+len(it.Ties.Contradicts) == 0 {
				continue
			}
			targets := w.Policy.ResolveAll(it.Path, slices.Concat(it.Ties.Sources, it.Ties.Contradicts))
			if slices.ContainsFunc(targets, named.Has) {
				namers = append(namers, it.Path)
			}
		}
	}
	visit(w.Branch.Items, true)
	visit(w.Pool.Items, false)
	return plain.Union(namers)
}

// repoint makes every item that names an old path name the new one.
func (c change) repoint(moves map[string]string) {
	olds := slices.Sorted(maps.Keys(moves))
	newPaths := map[tiers.Key]string{}
	for from, to := range moves {
		newPaths[tiers.KeyOf(from)] = to
	}
	for _, name := range plain.Union(c.w.namers(olds...), slices.Sorted(maps.Values(moves))) {
		doc := c.Doc(name)
		lists := map[string][]string{item.KeySources: doc.Sources, item.KeyContradicts: doc.Contradicts}
		for key, entries := range lists {
			repointed := slices.Clone(entries)
			for i, entry := range entries {
				if target, _ := c.w.Policy.Resolve(name, entry); newPaths[tiers.KeyOf(target)] != "" {
					repointed[i] = respelt(entry, name, newPaths[tiers.KeyOf(target)])
				}
			}
			if !slices.Equal(repointed, entries) {
				c.Edit(name, func(e *item.Editor) { e.SetList(key, plain.Union(c.w.without(name, repointed, name))) })
			}
		}
	}
	for _, actor := range slices.Sorted(maps.Keys(c.w.Policy.Actors)) {
		for _, required := range c.w.Policy.ResolveAll(tiers.PolicyFile, c.w.Policy.Actors[actor].Require) {
			if to := newPaths[tiers.KeyOf(required)]; to != "" && to != required {
				c.repointPolicy(actor, required, to)
			}
		}
	}
}

// repointPolicy makes an actor require an item by its new path. The policy is gated, so that takes a warrant.
func (c change) repointPolicy(actor, from, to string) {
	if c.Warranted() {
		if data, ok := tiers.RepointRequired(c.Read(tiers.PolicyFile).Data, from, to); ok {
			c.Write(tiers.PolicyFile, data)
			return
		}
	}
	c.Note("%s: the actor %s requires %s, which is now %s", tiers.PolicyFile, actor, from, to)
}
