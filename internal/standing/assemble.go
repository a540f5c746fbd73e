package standing

import (
	"cmp"
	"slices"
	"strings"

	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/tiers"
	"poolgit/internal/worktree"
)

// assemble joins the trunk's gated files with the files on disk, if any are given.
func (p *Pool) assemble(disk []worktree.File) {
	r := p.record
	// One allocation holds all items; a pool is opened on every prompt.
	all := make([]Item, 0, len(r.Files)+len(disk))
	var settled, local []*Item
	trunk := make(map[string]*Facts, len(r.Files))
	for i := range r.Files {
		f := &r.Files[i]
		place := f.Place
		if r.Defaults {
			place = p.Policy.Place(f.Path) // HEAD's policy may be in force
		}
		trunk[plain.NFC(f.Path)] = f
		all = append(all, Item{Path: f.Path, Place: place, ID: f.Entry.ID, Meta: &f.Meta, Facts: f})
		switch it := &all[len(all)-1]; {
		case place.GatedItem() && f.Skip != "":
			p.Skipped = append(p.Skipped, Skipped{f.Path, f.Skip})
		case place.GatedItem():
			settled = append(settled, it)
		case place.Surface || place.Policy:
			p.Surfaces = append(p.Surfaces, it)
		}
	}
	p.Items = settled
	p.giveReasons()

	changed := p.changedHere(trunk)
	local = make([]*Item, 0, len(disk))
	for i := range disk {
		switch f := &disk[i]; {
		case f.Skip != "":
			if old := trunk[plain.NFC(f.Path)]; f.Place.Item() && (old == nil || old.Skip == "") {
				p.Skipped = append(p.Skipped, Skipped{f.Path, f.Skip})
			}
		case !f.Place.Gated():
			all = append(all, Item{Path: f.Path, Place: f.Place, ID: f.ID, Reason: FreeTier, Meta: &f.Meta})
			local = append(local, &all[len(all)-1])
		case !changed(*f):
		case f.Place.Item():
			local = append(local, p.pending(*f))
		default:
			p.Surfaces = append(p.Surfaces, p.pending(*f))
		}
	}
	p.Items = mergeByPath(settled, local)
	if disk != nil {
		p.disk, p.changed = disk, changed
		var known []string
		for _, s := range p.Surfaces {
			known = append(known, s.Path)
		}
		p.NoticeSurfaces(known)
	}
	slices.SortStableFunc(p.Skipped, func(a, b Skipped) int { return strings.Compare(a.Path, b.Path) })
}

// changedHere returns a test of whether a gated file was added or changed on this
// branch or in the work tree. One that is merely behind the trunk was not.
func (p *Pool) changedHere(trunk map[string]*Facts) func(worktree.File) bool {
	var bases []git.ID
	asked := p.Head == p.Tip || p.Head == ""
	return func(f worktree.File) bool {
		if old := trunk[plain.NFC(f.Path)]; old != nil && f.Is(old.Entry.ID) {
			return false
		}
		if !asked {
			bases, asked = p.Archive.MergeBases(p.Head, p.Tip), true
		}
		if p.record.Defaults && !tiers.Default().Place(f.Path).Gated() {
			return true // only this branch's policy gates it
		}
		return !slices.ContainsFunc(bases, func(base git.ID) bool { return f.Is(p.Archive.Find(base, plain.NFC(f.Path)).ID) })
	}
}

func (p *Pool) pending(f worktree.File) *Item {
	data, _, _ := worktree.Read(p.Repo, f.Path) // if it has just gone, it is empty
	it := &Item{
		Path: f.Path, Place: f.Place, ID: f.ID, Meta: &item.Parse(f.Path, data).Meta,
		Reason: Pending, Detail: "this version is not on " + cmp.Or(p.TrunkName(), "a trunk") + " yet",
	}
	if f.Place.Policy {
		_, it.Meta.Problems = tiers.Parse(data)
	}
	if it.Meta.Problems != nil && (f.Place.Policy || gate.NeedsFrontmatter(p.Policy, f.Path)) {
		it.Detail += ", and would be refused: " + it.Meta.Problems[0].Error()
	}
	return it
}

// TrunkName returns the name under which Tip is known, such as origin/main. It is empty if there is no trunk.
func (p *Pool) TrunkName() string {
	switch {
	case p.NoTrunk:
		return ""
	case p.Tip == p.Trunk.Upstream && (p.Tip != p.Trunk.Local || p.Policy.ByPullRequest()):
		return p.Trunk.Remote + "/" + p.Trunk.Name
	case p.Tip == p.Trunk.Local:
		return p.Trunk.Name
	}
	return p.Tip.Short()
}

func byPath(a, b *Item) int { return strings.Compare(a.Path, b.Path) }

func mergeByPath(first, second []*Item) []*Item {
	merged := make([]*Item, 0, len(first)+len(second))
	for len(first) > 0 && len(second) > 0 {
		if first[0].Path <= second[0].Path {
			merged, first = append(merged, first[0]), first[1:]
		} else {
			merged, second = append(merged, second[0]), second[1:]
		}
	}
	return append(append(merged, first...), second...)
}
