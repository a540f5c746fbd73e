package standing

import (
	"strings"

	"poolgit/internal/captures"
	"poolgit/internal/git"
	"poolgit/internal/tiers"
	"poolgit/internal/worktree"
)

// Captured reports whether the item is a private or a shared capture, which no work tree holds.
func (i *Item) Captured() bool { return i.Origin == FromPrivate || i.Origin == FromShared }

// Private returns the store of the clone's private captures.
func (p *Pool) Private() captures.Store { return captures.Private(p.Repo, p.Policy) }

// A captureScan is the captures that lie outside the work tree.
type captureScan struct {
	private, shared captures.Listing
	shares          captures.Shares
	err             error
}

func scanCaptures(repo *git.Repo) captureScan {
	private := start(func() captures.Listing { return captures.ScanPrivate(repo) })
	var scan captureScan
	scan.shared, scan.err = captures.ScanShared(repo)
	if len(scan.shared) > 0 {
		scan.shares = captures.LoadShares(repo)
	}
	scan.private = private()
	return scan
}

// holdsStrayCaptures reports whether the work tree's auto folders have a file that HEAD lacks.
func (p *Pool) holdsStrayCaptures(disk []worktree.File) bool {
	for _, shelf := range []tiers.Shelf{tiers.Raw, tiers.Provisional} {
		folder := captures.AutoFolder(p.Policy, shelf) + "/"
		i, _ := worktree.Search(disk, folder)
		for ; i < len(disk) && strings.HasPrefix(disk[i].Path, folder); i++ {
			if !p.Archive.Lookup(p.Head, disk[i].Path).Exists() {
				return true
			}
		}
	}
	return false
}

// addCaptures adds the captures to the items. A file in the work tree stands in for the capture
// that it was copied from, and an item that was shared from here stands in for its shared copy.
func (p *Pool) addCaptures(scan captureScan) {
	p.Archive.Fail(scan.err)
	p.addCaptured(scan.private.Under(p.Policy), FromPrivate, nil)
	twins := map[string]bool{}
	for original, shared := range scan.shares.Under(p.Policy) {
		twins[shared] = twins[shared] || len(p.Versions(original)) > 0
	}
	p.addCaptured(scan.shared.Under(p.Policy), FromShared, twins)
}

func (p *Pool) addCaptured(files []worktree.File, origin Origin, hidden map[string]bool) {
	if len(files) == 0 {
		return
	}
	items := make([]Item, len(files))
	added := make([]*Item, 0, len(files))
	for i := range files {
		switch f := &files[i]; {
		case hidden[f.Path] || p.scanned(f.Path):
		case f.Skip != "":
			p.Skipped = append(p.Skipped, Skipped{f.Path, f.Skip})
		default:
			items[i] = Item{Path: f.Path, Place: f.Place, ID: f.ID, Origin: origin, Reason: FreeTier, Ties: &f.Ties}
			added = append(added, &items[i])
		}
	}
	p.Items = mergeByPath(p.Items, added)
}

// localText returns the bytes of an item that is not from the trunk.
func (p *Pool) localText(i *Item) ([]byte, error) {
	switch i.Origin {
	case FromPrivate:
		return p.Private().Read(i.Path)
	case FromShared, FromCommit:
		return p.shared.Read(p.Repo, i.ID)
	}
	data, _, err := worktree.Read(p.Repo, i.Path)
	return data, err
}
