package commit

import (
	"maps"
	"slices"

	"poolgit/internal/claims"
	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/provenance"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
)

// planned returns the pool as the change, so far, would leave it.
func (c *Change) planned() snapshot.Snapshot {
	drafts := c.draft()
	return c.w.Pool.Archive.At(drafts[len(drafts)-1].ID)
}

// recordChecks refuses a false claim in each item that the change pins, and writes its fingerprint.
func (c *Change) recordChecks() {
	if c.warrant == "" || c.err != nil {
		return
	}
	tree := claims.NewTree(c.planned())
	ratified := tiers.NewPathSet(slices.Collect(maps.Keys(c.ratifies))...)
	c.dropRetractedFingerprints(tree.Policy)
	pinned := c.pinned(tree.Policy, ratified)
	c.settleClaims(tree, pinned)
	stamped := tiers.NewPathSet(pinned...)
	for _, name := range pinned {
		doc := c.Doc(name)
		checked := c.fingerprint(tree, doc, stamped)
		// A ratification always changes an item that holds its own frontmatter, since hosts drop empty commits.
		mustChange := c.file(name).head.Exists() && gate.NeedsFrontmatter(tree.Policy, name)
		if checked.Empty() && !mustChange {
			c.dropFingerprint(name)
			continue
		}
		if ratified.Covers(name) {
			checked.Follow(c.w.Pool.Archive.Meta(c.w.Head().File(name)).CheckedAgainst)
			c.checked = append(c.checked, checked)
		}
		c.Edit(name, func(e *item.Editor) { e.SetText(item.KeyCheckedAgainst, checked.String()) })
	}
}

// pinned returns the Markdown items that the change makes gated or ratifies, and that it can write to.
func (c *Change) pinned(policy *tiers.Policy, ratified tiers.PathSet) []string {
	moved := map[string]bool{} // between gated paths, which keeps the pin
	for from, to := range c.carried {
		switch {
		case !policy.Place(from).Gated() || !policy.Place(to).Gated() || !item.Markdown(to):
		case !ratified.Covers(to) && plain.SameBody(item.Parse(from, c.file(from).was.Data).Body, c.Doc(to).Body):
			moved[to] = true
			c.moveFingerprint(from, to)
		}
	}
	names := slices.DeleteFunc(c.paths(), func(name string) bool {
		return !ratified.Covers(name) && (c.files[name].head.Exists() || moved[name])
	})
	for _, it := range c.w.Branch.Items {
		if ratified.Covers(it.Path) && it.Facts != nil && it.Facts.Entry.IsFile() && c.file(it.Path).committed() {
			names = append(names, it.Path)
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool {
		if !policy.Place(name).GatedItem() || !item.Markdown(name) || !c.Read(name).Exists {
			return true
		}
		doc := c.Doc(name)
		return doc.Binary || doc.Broken()
	})
}

// dropRetractedFingerprints takes the fingerprint out of each item that leaves the gated tiers, so that it
// cannot pass for a check if the item is moved back by hand.
func (c *Change) dropRetractedFingerprints(policy *tiers.Policy) {
	retracted := map[string]bool{}
	for _, name := range c.paths() {
		if f := c.files[name]; !f.will.Exists && policy.Place(name).Gated() {
			retracted[item.Parse(name, f.was.Data).CheckedAgainst] = true
		}
	}
	for _, name := range c.paths() {
		isNew := !c.files[name].was.Exists && policy.Place(name).Shelf == tiers.Provisional
		if len(retracted) > 0 && isNew && retracted[c.Doc(name).CheckedAgainst] {
			c.dropFingerprint(name)
		}
	}
}

func (c *Change) dropFingerprint(name string) {
	if c.Doc(name).CheckedAgainst != "" {
		c.Edit(name, func(e *item.Editor) { e.SetText(item.KeyCheckedAgainst, "") })
	}
}

func (c *Change) moveFingerprint(from, to string) {
	if checked := claims.ParseFingerprint(c.Doc(to).CheckedAgainst); checked.IsOf(from) {
		checked.GiveTo(to)
		c.Edit(to, func(e *item.Editor) { e.SetText(item.KeyCheckedAgainst, checked.String()) })
	}
}

// fingerprint sums up what an item watches and rests on. stamped are the files that are about to get one too.
func (c *Change) fingerprint(tree *claims.Tree, doc *item.Doc, stamped tiers.PathSet) claims.Fingerprint {
	checked := tree.FingerprintOf(doc.Watch)
	var files []git.File
	for _, source := range tree.Policy.ResolveAll(doc.Path, doc.Sources) {
		for _, f := range provenance.Lineage(tree.Snapshot, source) {
			if stamped.Has(f.Path) { // Its planned version will never be committed.
				f = c.sameBodyAtHead(f)
			}
			if f.IsFile() {
				files = append(files, f)
			}
		}
	}
	ids := make([]git.ID, len(files))
	for i, f := range files {
		ids[i] = f.ID
	}
	for i, size := range c.w.Pool.Archive.Sizes(ids) {
		checked.AddSource(files[i], size)
	}
	if !checked.Empty() {
		checked.GiveTo(doc.Path)
	}
	return checked
}

// sameBodyAtHead returns HEAD's version of a file if that has the same body, and otherwise none.
func (c *Change) sameBodyAtHead(f git.File) git.File {
	archive := c.w.Pool.Archive
	old := c.w.Head().File(f.Path)
	if plain.SameBody(archive.Doc(old).Body, archive.Doc(f).Body) {
		return old
	}
	return git.File{}
}
