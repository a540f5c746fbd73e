package history

import (
	"poolgit/internal/cache"
	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/provenance"
	"poolgit/internal/snapshot"
)

// filesBehind is how far the stored index of sources may lag. Reading them again costs less than writing it out.
const filesBehind = 50

// Past returns a ledger that holds the trunk and the other commits, with all their ancestors.
// Only the trunk's part is stored, so nothing that a push brings reaches the cache before it has landed.
func (r Reader) Past(pools *snapshot.Pools, trunk git.ID, others []git.ID) *gate.Ledger {
	dir := r.Repo.SharedDir()
	entry := cache.Entry[History]{GitDir: dir, Name: cache.ForProgram("past"), Key: CacheKey(dir)}
	h, _ := r.Advance(entry.Load(), pools, trunk, nil)
	if r.Err() == nil && trunk != "" && h.WorthStoring() {
		entry.Store(h)
	}
	if commits := r.lacking(h, others); commits != nil {
		h.Ledger.Extend(r, pools, commits, r.Progress)
	}
	return h.Ledger
}

// CiterIndex returns the index of the trunk's sources. As with Past, only the trunk is stored.
func (r Reader) CiterIndex(trunk snapshot.Snapshot) *provenance.CiterIndex {
	entry := cache.Entry[provenance.CiterIndex]{
		GitDir: r.Repo.SharedDir(), Name: cache.ForProgram("sources"), Key: trunk.Policy.GateKey(),
	}
	index := entry.Load()
	if index == nil || index.Commit != trunk.Commit && r.Commit(string(index.Commit)) == "" {
		index = &provenance.CiterIndex{}
	}
	if index.Advance(trunk) >= filesBehind && r.Err() == nil && !r.IsDraft(trunk.Commit) {
		entry.Store(index)
	}
	return index
}
