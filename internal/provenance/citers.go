package provenance

import (
	"maps"
	"slices"

	"poolgit/internal/git"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
)

// Citers says which free files are relied on, at any commit of a history.
// It reads the pool once, and only when first asked: it gathers who names whom
// in any version, and then checks just those links at the commit in question.
type Citers struct {
	Sources SourcesOf // which of a file's sources make it rely on another; all, unless it is set

	tip     snapshot.Snapshot
	older   map[tiers.Key][]git.File
	indexes map[*tiers.Policy]citerIndex
}

// SourcesOf lists the sources of one of a snapshot's files.
type SourcesOf func(snapshot.Snapshot, git.File) []string

// A citerIndex lists, for a path, the files that name it as a source in any of their versions.
type citerIndex map[tiers.Key][]string

// NewCiters prepares for questions about tip, and about any commit whose
// differing versions of files are given to Add.
func NewCiters(tip snapshot.Snapshot) *Citers {
	return &Citers{snapshot.Snapshot.Sources, tip, map[tiers.Key][]git.File{}, map[*tiers.Policy]citerIndex{}}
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
		for _, citer := range index[cited] {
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

func (c *Citers) index(policy *tiers.Policy) citerIndex {
	for known, index := range c.indexes {
		if known.SameGate(policy) {
			return index
		}
	}
	pool := c.tip
	pool.Policy = policy
	level := pool.GatedItems()
	for _, key := range slices.Sorted(maps.Keys(c.older)) {
		if policy.Place(string(key)).GatedItem() {
			level = append(level, c.older[key]...)
		}
	}
	index := citerIndex{}
	for len(level) > 0 {
		pool.Archive.Preload(level)
		var next []git.File
		for _, f := range level {
			for _, source := range pool.Sources(f) {
				key := tiers.KeyOf(source)
				if index[key] == nil && policy.Place(source).Free() {
					next = append(next, pool.File(source))
					next = append(next, c.older[key]...)
				}
				index[key] = append(index[key], f.Path)
			}
		}
		level = next
	}
	c.indexes[policy] = index
	return index
}
