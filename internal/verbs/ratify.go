package verbs

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"poolgit/internal/advice"
	"poolgit/internal/commit"
	"poolgit/internal/disk"
	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
)

// Ratify supplies the warrant that earlier commits lacked for some paths, and
// renews the items there. Hosts drop empty commits and code owners never see them,
// so it always changes a file: the item's fingerprint, or for any other file a dotfile.
func (w *Writer) Ratify(names []string, terms Terms) (*commit.Outcome, error) {
	meta, err := w.Meta(terms)
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, name := range names {
		found, err := w.ratifiable(name)
		if err != nil {
			return nil, err
		}
		paths = plain.Union(paths, []string{found})
	}
	c := w.change("Ratify "+commit.Describe(paths), terms.Warrant)
	for _, name := range paths {
		c.Ratify(name)
		items, others := w.covered(name)
		for _, file := range items {
			if file == name {
				c.Name(file)
			}
			c.refuseFromBehind(file)
			c.mendConditions(file, meta, terms.ToCome)
			c.renew(file, meta)
		}
		for _, file := range others {
			if it := w.Branch.Settled(file); it != nil && item.Markdown(file) && disk.Exists(w.Repo.File(file)) {
				c.mendConditions(file, meta, terms.ToCome)
			}
		}
		if items == nil && says(meta) {
			if !item.Markdown(name) || !w.Policy.Place(name).GatedItem() {
				c.Fail(commit.Refuse("%s keeps its own format, so it cannot take sources or conditions",
					plain.Line(name)))
			}
			c.amend(name, meta)
		}
		for _, file := range slices.Concat(items, others) {
			c.ratifyOldNames(file)
		}
		for _, file := range others {
			c.Show(file)
		}
		if items == nil || others != nil {
			c.mark(name, others)
		}
		if !c.Warranted() {
			const what = "ratified, in a commit without a warrant"
			c.Fail(w.GateRefusal([]gate.Finding{{Rule: gate.WarrantMissing, Path: name, Message: what}}))
		}
	}
	return c.Commit()
}

// mark changes the dotfile that stands for the ratifications of a path. Its text follows from
// the last one and from the files alone, so that two branches which ratify the same do not conflict.
func (c change) mark(name string, files []string) {
	digest := func(text string) string { return string(git.Hash([]byte(text), 40)[:10]) }
	mark := path.Join(c.w.Policy.Folder(tiers.Canonical), ".ratified-"+plain.Slug(name)+"-"+digest(name))
	checked := strings.Fields(string(c.Read(mark).Data))
	for _, file := range files {
		checked = append(checked, string(c.w.Head().File(file).ID))
	}
	c.Write(mark, []byte(digest(strings.Join(checked, " "))+" "+plain.Line(name)+"\n"))
}

// ratifiable returns the path that a name means: a gated or relied-on file, a
// folder of them, or one that a commit removed.
func (w *Writer) ratifiable(name string) (string, error) {
	spellings := slices.DeleteFunc(standing.Spellings(w.Repo, w.Policy, name), func(s string) bool {
		return !filepath.IsLocal(s)
	})
	for _, spelling := range spellings {
		if items, others := w.covered(spelling); items != nil || others != nil {
			return spelling, nil
		}
	}
	for _, spelling := range spellings {
		place := w.Policy.Place(spelling)
		if (place.Gated() || place.Free()) && w.Pool.Head != "" &&
			w.Pool.Archive.Versions(w.Pool.Head, spelling) != nil {
			return spelling, nil
		}
	}
	versions, err := w.Pool.Find(name)
	if err != nil {
		return "", err
	}
	return "", commit.Refuse("%s is not committed on this branch, so there is nothing to ratify; "+
		"commit it with a warrant, or merge the trunk", plain.Line(versions[0].Path))
}

// covered returns HEAD's gated files at or below a path: the items that hold
// their own frontmatter, and all others.
func (w *Writer) covered(name string) (items, others []string) {
	named := tiers.NewPathSet(name)
	for _, it := range slices.Concat(w.Branch.Items, w.Branch.Surfaces) {
		switch {
		case it.Origin != standing.FromTrunk || !named.Covers(it.Path):
		case gate.NeedsFrontmatter(w.Policy, it.Path) && disk.Exists(w.Repo.File(it.Path)):
			items = append(items, it.Path)
		default:
			others = append(others, it.Path)
		}
	}
	return items, others
}

// ratifyOldNames ratifies the paths at which a file slipped before it was moved.
// A server judges only the commits that it is sent, which may not hold the move.
func (c change) ratifyOldNames(name string) {
	if it := c.w.Branch.Settled(name); it == nil || it.Facts.Refusal == nil {
		return
	}
	ledger, err := c.w.Branch.Ledger()
	c.Fail(err)
	for _, e := range ledger.Life(name).Refused {
		if !c.w.Head().File(e.Path).Exists() {
			c.Ratify(e.Path)
		}
	}
}

// refuseFromBehind refuses to renew an item on a branch that cannot see why it has lapsed.
func (c change) refuseFromBehind(name string) {
	it := c.w.Branch.Settled(name)
	if it == nil {
		return
	}
	trunk := c.w.LapsedOnTrunk(it)
	if trunk != nil && advice.Explain(trunk.Cause) != advice.Explain(it.Cause) &&
		!c.w.Pool.Archive.Contains(c.w.Pool.Head, c.w.Pool.Tip) {
		c.Fail(commit.Refuse("%s is %s on %s (%s), and this branch is too far behind to have seen that; "+
			"merge or rebase first", plain.Line(name), trunk.Reason,
			plain.Line(c.w.Pool.TrunkName()), plain.Line(advice.Explain(trunk.Cause))))
	}
}

func (c change) renew(name string, meta item.Meta) {
	doc := c.Doc(name)
	if meta.ValidUntil == "" && doc.ValidUntil != "" && doc.ValidUntil < c.w.Pool.Today {
		c.Fail(commit.Refuse("%s held until %s, so it needs a new date; add --valid-until 90d",
			plain.Line(name), doc.ValidUntil))
	}
	c.amend(name, meta)
	c.retireMissingSources(name)
	c.IncludeSources(name)
	c.Show(name)
	if it := c.w.Branch.Settled(name); it != nil {
		for _, fault := range it.Facts.Faults {
			if fault.Rule == gate.ProvenanceMissing && !c.Doc(name).HasProvenance() ||
				fault.Rule == gate.InvalidationMissing && !c.Doc(name).HasCondition() {
				c.Fail(c.w.GateRefusal([]gate.Finding{fault}))
			}
		}
	}
}

// retireMissingSources lists as replaced those of an item's committed sources that
// are gone. They live on in history, and the item no longer rests on them.
// One that never existed is no provenance, and is only dropped.
func (c change) retireMissingSources(name string) {
	var missing, gone []string
	head := c.w.Head()
	for _, source := range head.Sources(head.File(name)) {
		if head.File(source).IsFile() || disk.Exists(c.w.Repo.File(source)) {
			continue
		}
		missing = append(missing, source)
		if c.w.Pool.Archive.Removal(head.Commit, source) == "" {
			c.Note("%s: its source %s was never committed, and is dropped", name, source)
			continue
		}
		gone = append(gone, source)
		c.Note("%s: its source %s is gone, and is now listed under replaces", name, source)
	}
	if missing != nil {
		c.Edit(name, func(e *item.Editor) {
			e.SetList(item.KeySources, c.w.without(name, e.Doc().Sources, missing...))
			AddMeta(e, item.Meta{Replaces: gone})
		})
	}
}
