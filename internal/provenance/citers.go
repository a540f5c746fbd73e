package provenance

import (
	"slices"

	"poolgit/internal/git"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
)

// Citers says which free files are relied on, at any commit of a history.
// It reads the pool once, and only when first asked: it gathers who names whom
// in any version, and then checks just those links at the commit in question.
type Citers struct {
	// Sources says which of a file's sources make it rely on another. By default all do.
	Sources SourcesOf
	// Start gives an index to build on, which is changed in place. By default that is an empty one.
	Start func(*tiers.Policy) *CiterIndex

	tip     snapshot.Snapshot
	older   map[tiers.Key][]git.File
	indexes map[*tiers.Policy]*CiterIndex
}

// SourcesOf lists the sources of one of a snapshot's files.
type SourcesOf func(snapshot.Snapshot, git.File) []string

// NewCiters prepares for questions about tip, and about any commit whose
// differing versions of files are given to Add.
func NewCiters(tip snapshot.Snapshot) *Citers {
	return &Citers{
		Sources: snapshot.Snapshot.Sources,
		Start:   func(*tiers.Policy) *CiterIndex { return &CiterIndex{} },
		tip:     tip,
		older:   map[tiers.Key][]git.File{},
		indexes: map[*tiers.Policy]*CiterIndex{},
	}
}

// Add records a version of a file that the tip may not have.
func (c *Citers) Add(f git.File) {
	if snapshot.HasMeta(f) {
		key := tiers.KeyOf(f.Path)
		c.older[key] = append(c.older[key], f)
	}
}

// Indexed reports whether the pool has been read, after which questions are cheap.
func (c *Citers) Indexed() bool { return len(c.indexes) > 0 }

// Holder returns a gated item that relies on the free file in that snapshot, or nothing.
func (c *Citers) Holder(s snapshot.Snapshot, path string) string {
	if !s.Policy.Place(path).Free() {
		return ""
	}
	index := c.index(s.Policy)
	seen := tiers.NewPathSet(path)
	for queue := []string{path}; len(queue) > 0; queue = queue[1:] {
		cited := tiers.KeyOf(queue[0])
		for _, citer := range index.Citers[cited] {
			if seen.Has(citer) {
				continue
			}
			f := s.File(citer)
			if !slices.Contains(c.Sources(s, f), string(cited)) {
				continue
			}
			if s.Policy.Place(citer).GatedItem() {
				return f.Path
			}
			seen.Add(citer)
			queue = append(queue, citer)
		}
	}
	return ""
}

// Candidates returns the files that may name a path as a source, in any of the snapshots.
func (c *Citers) Candidates(source tiers.Key) []string { return c.index(c.tip.Policy).Citers[source] }

func (c *Citers) index(policy *tiers.Policy) *CiterIndex {
	for known, index := range c.indexes {
		if known.SameGate(policy) {
			return index
		}
	}
	pool := c.tip
	pool.Policy = policy
	index := c.Start(policy)
	index.read(pool, append(index.unread(pool), index.among(policy, c.older)...), c.older)
	c.indexes[policy] = index
	return index
}
