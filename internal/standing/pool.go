package standing

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/provenance"
	"poolgit/internal/tiers"
	"poolgit/internal/worktree"
)

// A Pool is every item, with its standing at one moment. It is not safe for
// concurrent use, except that Text and Doc may read work tree items at any time.
type Pool struct {
	Repo    *git.Repo
	Archive *provenance.Archive
	Policy  *tiers.Policy
	Trunk   git.Trunk
	NoTrunk bool   // there is none, so Tip is HEAD and nothing is verified
	Tip     git.ID // the commit that gated items are read from
	Head    git.ID
	Today   item.Date

	Items    []*Item // by path; the trunk's version comes before a pending one
	Surfaces []*Item // the surfaces that are no items, and the policy file; each Warranted, Pending, Unwarranted or Unverified
	Skipped  []Skipped

	keeper  *keeper
	record  *record
	history *history // the record's, if it is in memory and nothing else has it yet
	drafts  []git.Commit
	ledger  *gate.Ledger

	disk    []worktree.File          // what the scan found
	changed func(worktree.File) bool // nil if the work tree is not read
}

// Skipped is a file in a tier that is no item.
type Skipped struct {
	Path string        `json:"path"`
	Why  worktree.Skip `json:"reason"`
}

// Close ends the pool's Git process.
func (p *Pool) Close() { p.Archive.Close() }

// View returns the commit that gated items are read from, under the policy in force.
func (p *Pool) View() provenance.View {
	return provenance.View{Archive: p.Archive, Commit: p.Tip, Policy: p.Policy}
}

// Versions returns the items at a path: none, one, or the trunk's and a pending one.
func (p *Pool) Versions(path string) []*Item {
	from, _ := slices.BinarySearchFunc(p.Items, path, func(i *Item, path string) int { return strings.Compare(i.Path, path) })
	to := from
	for to < len(p.Items) && p.Items[to].Path == path {
		to++
	}
	if from == to && !plain.ASCII(path) {
		name := plain.NFC(path)
		if i := slices.IndexFunc(p.Items, func(i *Item) bool { return plain.NFC(i.Path) == name }); i >= 0 {
			return p.Versions(p.Items[i].Path)
		}
	}
	return p.Items[from:to:to]
}

// scanned reports whether the scan of the work tree found a file at the path.
func (p *Pool) scanned(path string) bool {
	_, found := slices.BinarySearchFunc(p.disk, path, func(f worktree.File, path string) int { return strings.Compare(f.Path, path) })
	return found
}

// Settled returns the trunk's version of a gated item, or nil.
func (p *Pool) Settled(path string) *Item {
	if versions := p.Versions(path); len(versions) > 0 && versions[0].Facts != nil {
		return versions[0]
	}
	return nil
}

// Spellings returns the paths from the repository root that a name on the command
// line may mean: from the current folder, from the repository root or from the pool's root.
func Spellings(repo *git.Repo, policy *tiers.Policy, name string) []string {
	if filepath.IsAbs(name) {
		if dir, err := filepath.EvalSymlinks(filepath.Dir(name)); err == nil {
			name = filepath.Join(dir, filepath.Base(name))
		}
		if rel, err := filepath.Rel(repo.Dir, name); err == nil {
			return []string{filepath.ToSlash(rel)}
		}
	}
	name = filepath.ToSlash(name)
	return slices.Compact([]string{path.Join(".", repo.Prefix, name), path.Clean(name), path.Join(policy.Root, name)})
}

// Spellings is the function of that name, for this pool.
func (p *Pool) Spellings(name string) []string { return Spellings(p.Repo, p.Policy, name) }

// Find returns the versions of the item that a user names, or an error with the nearest names.
func (p *Pool) Find(name string) ([]*Item, error) {
	return p.FindAmong(name, func(*Item) bool { return true })
}

// FindAmong is Find for a reader who may learn of some items only.
func (p *Pool) FindAmong(name string, visible func(*Item) bool) ([]*Item, error) {
	for _, spelling := range p.Spellings(name) {
		if versions := slices.DeleteFunc(slices.Clone(p.Versions(spelling)), func(i *Item) bool { return !visible(i) }); len(versions) > 0 {
			return versions, nil
		}
		if at := slices.IndexFunc(p.Skipped, func(s Skipped) bool { return s.Path == spelling }); at >= 0 && visible(&Item{Path: spelling, Place: p.Policy.Place(spelling)}) {
			return nil, fmt.Errorf("%s is not an item: %s", plain.Line(spelling), p.Skipped[at].Why)
		}
	}
	if p.Policy.Place(p.Spellings(name)[0]).Surface {
		return nil, fmt.Errorf("%s is a surface, which agents load by themselves, and not an item; `poolgit status` lists it if it is unwarranted", plain.Short(name, 200))
	}
	var names []string
	for _, i := range p.Items {
		if visible(i) {
			names = append(names, i.Path)
		}
	}
	return nil, fmt.Errorf("%s is not an item in the pool%s", plain.Short(name, 200), plain.Suggest(name, slices.Compact(names), 3))
}

// Text returns an item's bytes.
func (p *Pool) Text(i *Item) ([]byte, error) {
	if i.Facts != nil {
		data, _ := p.Archive.Blob(i.ID)
		return data, p.Archive.Err()
	}
	data, _, err := worktree.Read(p.Repo, i.Path)
	if os.IsNotExist(err) { // it was removed after the pool was read
		return nil, nil
	}
	return data, err
}

// Doc returns an item, parsed.
func (p *Pool) Doc(i *Item) (*item.Doc, error) {
	data, err := p.Text(i)
	return item.Parse(i.Path, data), err
}

// Texts hands the bytes of many items to read, in any order. The data lasts only
// for the call, and read must not use the pool.
func (p *Pool) Texts(items []*Item, read func(i int, data []byte)) error {
	var ids []git.ID
	var places []int
	for i, it := range items {
		if it.Facts != nil {
			ids, places = append(ids, it.ID), append(places, i)
			continue
		}
		data, err := p.Text(it)
		if err != nil {
			return err
		}
		read(i, data)
	}
	p.Archive.Blobs(ids, func(i int, data []byte, _ int) { read(places[i], data) })
	return p.Archive.Err()
}

// Named returns the pool paths among the entries of one of an item's lists.
func (p *Pool) Named(i *Item, entries []string) []string {
	return provenance.PoolPaths(p.Policy, i.Path, entries)
}

// Ledger returns the gate's record of the trunk's history.
func (p *Pool) Ledger() *gate.Ledger {
	if p.ledger == nil {
		h, _, _ := p.keeper.history(p.history, p.Archive.Pools(p.Tip), p.Tip, p.drafts)
		p.ledger, p.history = &h.Ledger, nil
	}
	return p.ledger
}

// Teach spares the pool's archive from reading the trunk's items again, ahead of asking the gate.
func (p *Pool) Teach() { p.record.teach(p.Archive) }
