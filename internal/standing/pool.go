package standing

import (
	"os"
	"slices"
	"strings"

	"poolgit/internal/captures"
	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/history"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
	"poolgit/internal/worktree"
)

// A Pool is every item, with its standing at one moment. It is not safe for
// concurrent use, except that Text and Doc may at any time read what is not from the trunk.
type Pool struct {
	Repo    *git.Repo
	Archive *snapshot.Archive
	Policy  *tiers.Policy
	Trunk   git.Trunk
	NoTrunk bool   // there is none, so Tip is HEAD and nothing is verified
	Tip     git.ID // the commit that gated items are read from
	Head    git.ID
	Today   item.Date

	Items    []*Item // by path; the trunk's version comes before a pending one
	Surfaces []*Item // the surfaces that are no items, and the policy file
	Skipped  []Skipped

	shared  captures.Reader
	updater *updater
	record  *record
	history *history.History // the record's, if it is in memory and nothing else has it yet
	drafts  []git.Commit
	ledger  *gate.Ledger

	followed map[string]*followedPool // by name, each read when it is first needed

	disk    []worktree.File          // what the scan found
	changed func(worktree.File) bool // nil if the work tree is not read
}

// Skipped is a file in a tier that is no item.
type Skipped struct {
	Path string        `json:"path"`
	Why  worktree.Skip `json:"reason"`
}

// Close ends the pool's Git process.
func (p *Pool) Close() {
	p.Archive.Close()
	p.shared.Close()
}

// Snapshot returns the commit that gated items are read from, under the policy in force.
func (p *Pool) Snapshot() snapshot.Snapshot {
	return snapshot.Snapshot{Archive: p.Archive, Commit: p.Tip, Policy: p.Policy}
}

// Versions returns the items at a path: none, one, or the trunk's and a pending one.
func (p *Pool) Versions(path string) []*Item {
	from, _ := slices.BinarySearchFunc(p.Items, path, func(i *Item, path string) int {
		return strings.Compare(i.Path, path)
	})
	to := from
	for to < len(p.Items) && p.Items[to].Path == path {
		to++
	}
	if from == to && !plain.ASCII(path) {
		key := tiers.KeyOf(path)
		if i := slices.IndexFunc(p.Items, func(i *Item) bool { return tiers.KeyOf(i.Path) == key }); i >= 0 {
			return p.Versions(p.Items[i].Path)
		}
	}
	return p.Items[from:to:to]
}

// scanned reports whether the scan of the work tree found a file at the path.
func (p *Pool) scanned(path string) bool {
	_, found := worktree.Search(p.disk, path)
	return found
}

// Settled returns the trunk's version of a gated item, or nil.
func (p *Pool) Settled(path string) *Item {
	if versions := p.Versions(path); len(versions) > 0 && versions[0].Origin == FromTrunk {
		return versions[0]
	}
	return nil
}

// Text returns an item's bytes.
func (p *Pool) Text(i *Item) ([]byte, error) {
	if i.Origin == FromTrunk {
		data, _ := p.Archive.Blob(i.ID)
		return data, p.failure()
	}
	data, err := p.localText(i)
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
		if it.Origin == FromTrunk || it.Origin == FromCommit {
			ids = append(ids, it.ID)
			places = append(places, i)
			continue
		}
		data, err := p.Text(it)
		if err != nil {
			return err
		}
		read(i, data)
	}
	p.Archive.Blobs(ids, func(i int, data []byte, _ int) { read(places[i], data) })
	return p.failure()
}

// Named returns the pool paths among the entries of one of an item's lists.
func (p *Pool) Named(i *Item, entries []string) []string {
	return p.Policy.ResolveAll(i.Path, entries)
}

// Ledger returns the gate's record of the trunk's history.
func (p *Pool) Ledger() (*gate.Ledger, error) {
	if p.ledger == nil {
		h, _ := p.updater.advance(p.history, p.Archive.Pools(p.Tip), p.Tip, p.drafts)
		p.ledger = h.Ledger
		p.history = nil // nothing may move it to another tip now
	}
	return p.ledger, p.failure()
}

// ShareFrontmatter spares the pool's archive from reading the trunk's items again, ahead of asking the gate.
func (p *Pool) ShareFrontmatter() { p.record.shareMetas(p.Archive) }
