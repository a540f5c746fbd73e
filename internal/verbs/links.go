package verbs

import (
	"maps"
	"slices"
	"strings"

	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
)

// anchored returns an item's entries as they must be written once it lies
// elsewhere: those relative to the item become paths from the repository root.
func (w *Writer) anchored(from string, entries []string) []string {
	anchored := slices.Clone(entries)
	for i, entry := range entries {
		if target, ok := w.Policy.Resolve(from, entry); ok && strings.HasPrefix(entry, ".") {
			_, fragment := tiers.CutFragment(entry)
			anchored[i] = target + fragment
		}
	}
	return anchored
}

// without returns the entries that name none of the paths.
func (w *Writer) without(from string, entries []string, paths ...string) []string {
	named := tiers.NewPathSet(paths...)
	return slices.DeleteFunc(slices.Clone(entries), func(entry string) bool {
		target, _ := w.Policy.Resolve(from, entry)
		return named.Has(target)
	})
}

// Move plans to put a file that the user named at another path. Its relative
// links are rewritten so that they lead where they did.
func (c *Change) Move(from, to string) {
	c.copy(from, to)
	c.Remove(from)
}

func (c *Change) copy(from, to string) {
	c.Name(from)
	content, doc := c.Read(from), c.doc(from)
	c.Write(to, content.Data)
	c.files[to].will.Perm = content.Perm
	for key, entries := range map[string][]string{item.KeySources: doc.Sources, item.KeyReplaces: doc.Replaces, item.KeyContradicts: doc.Contradicts} {
		if anchored := c.w.anchored(from, entries); !slices.Equal(anchored, entries) {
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
			if (it.Origin == standing.FromTrunk) != settled || len(it.Ties.Sources)+len(it.Ties.Contradicts) == 0 {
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
	return union(namers)
}

// Repoint makes every item that names an old path name the new one.
func (c *Change) Repoint(moves map[string]string) {
	olds := slices.Sorted(maps.Keys(moves))
	composed := map[tiers.Key]string{}
	for from, to := range moves {
		composed[tiers.KeyOf(from)] = to
	}
	for _, name := range union(c.w.namers(olds...), slices.Sorted(maps.Values(moves))) {
		doc := c.doc(name)
		for key, entries := range map[string][]string{item.KeySources: doc.Sources, item.KeyContradicts: doc.Contradicts} {
			repointed := slices.Clone(entries)
			for i, entry := range entries {
				if target, _ := c.w.Policy.Resolve(name, entry); composed[tiers.KeyOf(target)] != "" {
					_, fragment := tiers.CutFragment(entry)
					repointed[i] = composed[tiers.KeyOf(target)] + fragment
				}
			}
			if !slices.Equal(repointed, entries) {
				c.Edit(name, func(e *item.Editor) { e.SetList(key, union(c.w.without(name, repointed, name))) })
			}
		}
	}
	for _, actor := range slices.Sorted(maps.Keys(c.w.Policy.Actors)) {
		for _, required := range c.w.Policy.ResolveAll(tiers.PolicyFile, c.w.Policy.Actors[actor].Require) {
			if to := composed[tiers.KeyOf(required)]; to != "" && to != required {
				c.repointPolicy(actor, required, to)
			}
		}
	}
}

// repointPolicy makes an actor require an item by its new path. The policy is gated, so that takes a warrant.
func (c *Change) repointPolicy(actor, from, to string) {
	if c.warrant != "" {
		if data, ok := tiers.RepointRequired(c.Read(tiers.PolicyFile).Data, from, to); ok {
			c.Write(tiers.PolicyFile, data)
			return
		}
	}
	c.Note("%s: the actor %s requires %s, which is now %s", tiers.PolicyFile, actor, from, to)
}

// noteDeadEnds names the surfaces and push items that import, or link to, a file that the change removes.
func (c *Change) noteDeadEnds(after *standing.Pool) {
	removed := map[string]bool{}
	for name, f := range c.files {
		if f.was.Exists && !f.will.Exists {
			removed[name] = true
		}
	}
	if len(removed) == 0 {
		return
	}
	for _, it := range slices.Concat(after.Surfaces, after.Items) {
		if !it.Place.HighReach() {
			continue
		}
		for _, target := range union(gate.Loads(after.Snapshot(), git.File{Path: it.Path, Entry: it.Facts.Entry})) {
			if removed[target] {
				c.Note("%s leads to %s, which is no longer there; take out that import or link", it.Path, target)
			}
		}
	}
}

// setAsidePrivate takes out of the commit, and returns, the ignored notes that were only
// repointed. What an agent captured must neither be published by a move nor stand in its way.
func (c *Change) setAsidePrivate() []string {
	private, err := c.w.Repo.Ignored(slices.DeleteFunc(c.paths(), func(name string) bool {
		f := c.files[name]
		return f.named || f.source || f.head.Exists() || !f.was.Exists || !c.w.Policy.Place(name).Free()
	}))
	c.Fail(err)
	for _, name := range private {
		c.files[name].planned = false
	}
	return private
}
