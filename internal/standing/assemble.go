package standing

import (
	"slices"
	"strings"
	"sync"

	"poolgit/internal/fields"
	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/tiers"
	"poolgit/internal/worktree"
)

// assemble joins the trunk's gated files with the files on disk, if any are given.
func (p *Pool) assemble(disk []worktree.File) {
	p.addTrunkFiles()
	p.giveReasons()
	if disk != nil {
		p.addWorkTreeFiles(disk)
	}
	slices.SortStableFunc(p.Skipped, func(a, b Skipped) int { return strings.Compare(a.Path, b.Path) })
}

func (p *Pool) addTrunkFiles() {
	// A pool is opened on every prompt, so its items are allocated together.
	items := make([]Item, len(p.record.Files))
	ties := make([]item.Ties, len(items))
	for i := range items {
		f := &p.record.Files[i]
		place := f.Place
		if p.record.Defaults {
			place = p.Policy.Place(f.Path) // HEAD's policy may be in force
		}
		ties[i] = f.Meta.Ties()
		items[i] = Item{Path: f.Path, Place: place, ID: f.Entry.ID, Origin: FromTrunk, Ties: &ties[i], Facts: f}
		switch {
		case place.GatedItem() && f.Skip != "":
			p.Skipped = append(p.Skipped, Skipped{f.Path, f.Skip})
		case place.GatedItem():
			p.Items = append(p.Items, &items[i])
		case place.Surface || place.Policy:
			p.Surfaces = append(p.Surfaces, &items[i])
		}
	}
}

func (p *Pool) addWorkTreeFiles(disk []worktree.File) {
	onTrunk := make(map[tiers.Key]*Facts, len(p.record.Files))
	for i := range p.record.Files {
		onTrunk[tiers.KeyOf(p.record.Files[i].Path)] = &p.record.Files[i]
	}
	p.disk = disk
	p.changed = p.changedHere(onTrunk)
	free := make([]Item, len(disk))
	local := make([]*Item, 0, len(disk))
	for i := range disk {
		switch f := &disk[i]; {
		case f.Skip != "":
			if old := onTrunk[tiers.KeyOf(f.Path)]; f.Place.Item() && (old == nil || old.Skip == "") {
				p.Skipped = append(p.Skipped, Skipped{f.Path, f.Skip})
			}
		case !f.Place.Gated():
			free[i] = Item{
				Path: f.Path, Place: f.Place, ID: f.ID, Origin: FromWorkTree, Reason: FreeTier, Ties: &f.Ties,
			}
			local = append(local, &free[i])
		case !p.changed(*f):
		case f.Place.Item():
			local = append(local, p.pending(*f))
		default:
			p.Surfaces = append(p.Surfaces, p.pending(*f))
		}
	}
	p.Items = mergeByPath(p.Items, local)
	p.noticeSurfaces(PathsOf(p.Surfaces))
}

// changedHere returns a test of whether a gated file was added or changed on this
// branch or in the work tree. One that is merely behind the trunk was not.
func (p *Pool) changedHere(onTrunk map[tiers.Key]*Facts) func(worktree.File) bool {
	bases := sync.OnceValue(func() []git.ID {
		if p.Head == p.Tip || p.Head == "" {
			return nil
		}
		return p.Archive.MergeBases(p.Head, p.Tip)
	})
	return func(f worktree.File) bool {
		if old := onTrunk[tiers.KeyOf(f.Path)]; old != nil && f.Is(old.Entry.ID) {
			return false
		}
		if p.record.Defaults && !tiers.Default().Place(f.Path).Gated() {
			return true // only this branch's policy gates it
		}
		return !slices.ContainsFunc(bases(), func(base git.ID) bool { return f.Is(p.Archive.Find(base, f.Path).ID) })
	}
}

func (p *Pool) pending(f worktree.File) *Item {
	data, _, _ := worktree.Read(p.Repo, f.Path) // if it has just gone, it is empty
	doc := item.Parse(f.Path, data)
	cause := &Cause{Kind: NotLanded, Text: p.TrunkName()}
	var problems []fields.Problem
	switch {
	case f.Place.Policy:
		_, problems = tiers.Parse(data)
	case gate.NeedsFrontmatter(p.Policy, f.Path):
		problems = doc.Problems
	}
	if problems != nil {
		cause.Fault = &gate.Finding{Path: f.Path, Line: problems[0].Line, Message: problems[0].Error()}
	}
	return &Item{
		Path: f.Path, Place: f.Place, ID: f.ID, Origin: FromWorkTree,
		Reason: Pending, Cause: cause, Ties: new(doc.Ties()),
	}
}

// PathsOf returns the paths of some items.
func PathsOf(items []*Item) []string {
	paths := make([]string, len(items))
	for i, it := range items {
		paths[i] = it.Path
	}
	return paths
}

func byPath(a, b *Item) int { return strings.Compare(a.Path, b.Path) }

// mergeByPath merges two sorted lists. At one path, the first list's item comes first.
func mergeByPath(first, second []*Item) []*Item {
	merged := make([]*Item, 0, len(first)+len(second))
	for len(first) > 0 && len(second) > 0 {
		next := &second
		if first[0].Path <= second[0].Path {
			next = &first
		}
		merged = append(merged, (*next)[0])
		*next = (*next)[1:]
	}
	merged = append(merged, first...)
	return append(merged, second...)
}
