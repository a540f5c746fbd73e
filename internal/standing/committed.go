package standing

import (
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/tiers"
	"poolgit/internal/worktree"
)

// KeepCommitted turns the pool into what the commit Tip holds, free items included. Afterwards it
// knows of no capture, no pending version, no other branch and nothing that is only on disk.
func (p *Pool) KeepCommitted() error {
	onDisk := p.disk
	p.disk = nil
	p.changed = nil
	p.Items = nil
	p.Surfaces = nil
	p.Skipped = nil
	p.Head = p.Tip
	p.assemble(nil)
	var free []*Item
	for _, f := range p.committedFreeFiles(onDisk) {
		if f.Skip == "" {
			it := &Item{Path: f.Path, Place: f.Place, ID: f.ID, Origin: FromCommit, Reason: FreeTier, Ties: &f.Ties}
			free = append(free, it)
		}
	}
	p.Items = mergeByPath(p.Items, free)
	return p.failure()
}

// committedFreeFiles returns the free files of Tip, by path. Only those that differ on disk have to be read.
func (p *Pool) committedFreeFiles(onDisk []worktree.File) []worktree.File {
	var files, unread []worktree.File
	var ids []git.ID
	for _, stored := range p.Archive.Files(p.Tip, func(dir string) bool { return p.Policy.MayHold(dir, tiers.Raw) }) {
		place := p.Policy.Place(stored.Path)
		if !stored.IsFile() || !place.Item() || place.Gated() {
			continue
		}
		at, found := worktree.Search(onDisk, stored.Path)
		if found && onDisk[at].ID == stored.ID {
			files = append(files, onDisk[at])
			continue
		}
		unread = append(unread, worktree.File{Path: stored.Path, Place: place})
		ids = append(ids, stored.ID)
	}
	p.Archive.Blobs(ids, func(i int, data []byte, size int) {
		if size <= item.MaxBytes {
			files = append(files, worktree.Describe(p.Repo, unread[i], data, ""))
		}
	})
	return worktree.Sorted(files)
}
