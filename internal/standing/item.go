// Package standing applies the gate again when reading. It says of every item
// whether it may be relied on, and why.
//
// Gated items come from the trunk's tip and free ones from the work tree. Nothing
// that is added to a free tier lowers a canonical item's reliance. The cache only
// saves time: with it, without it or with a damaged one the answer is the same.
package standing

import (
	"slices"

	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/tiers"
)

// A Reason says why an item may or may not be relied on.
type Reason string

// The reasons. The first that applies to an item is its reason. Grounds and the
// three about scope depend on a request, so only a slice gives them.
const (
	Grounds      Reason = "grounds"
	FreeTier     Reason = "tier"
	Pending      Reason = "pending"
	Unwarranted  Reason = "unwarranted"
	Unapproved   Reason = "unapproved"
	Unverified   Reason = "unverified"
	NotAccepted  Reason = "not-accepted"
	Expired      Reason = "expired"
	Stale        Reason = "stale"
	SourceLapsed Reason = "source-lapsed"
	Conflict     Reason = "conflict"
	OutOfScope   Reason = "out-of-scope"
	ScopeUnknown Reason = "scope-unknown"
	InScope      Reason = "in-scope"
	Warranted    Reason = "warranted"
)

// Reliance is what a reader may do with an item.
type Reliance string

// To consult is to read. To rely is to act without checking again.
const (
	Rely    Reliance = "rely"
	Consult Reliance = "consult"
)

// Reliance returns what the reason allows.
func (r Reason) Reliance() Reliance {
	if r == Grounds || r == InScope || r == Warranted {
		return Rely
	}
	return Consult
}

// Demoted reports whether the reason holds a gated item at the provisional tier, with pull reach.
func (r Reason) Demoted() bool {
	return r == Pending || r == Unwarranted || r == Unapproved || r == Unverified || r == NotAccepted
}

// Lapsed reports whether the reason is that a canonical item no longer holds as it was warranted.
func (r Reason) Lapsed() bool { return r == Expired || r == Stale || r == SourceLapsed }

// An Origin is where the bytes of an item are read from.
type Origin uint8

// The origins.
const (
	FromWorkTree Origin = iota // a free item, or a pending version of a gated one
	FromTrunk                  // the commit that gated items are read from
	FromPrivate                // a private capture, in Git's common directory
	FromShared                 // a capture that somebody has shared, in their ref
	FromCommit                 // a free item as the trunk has it; see Pool.KeepCommitted
)

// An Item is one version of a file in the pool. A gated path can have two: the
// trunk's, and a pending one.
type Item struct {
	Path   string
	Place  tiers.Place
	ID     git.ID // of its content
	Origin Origin
	Reason Reason     // a sound push item is Warranted here; its scope is judged at each recall
	Cause  *Cause     // what brought the reason about; nil for FreeTier and Warranted
	Ties   *item.Ties // never nil; Pool.Doc gives the rest of the frontmatter
	Facts  *Facts     // what history says about it; only an item from the trunk has them
}

// Tier returns the tier that the item stands in.
func (i *Item) Tier() tiers.Tier {
	if i.Reason.Demoted() {
		return tiers.TierProvisional
	}
	return i.Place.Shelf.Tier()
}

// Reach returns push for an item that enters every slice.
func (i *Item) Reach() tiers.Reach {
	if i.Reason.Demoted() {
		return tiers.ReachPull
	}
	return i.Place.Shelf.Reach()
}

// Sound reports whether a gated item is warranted and has not lapsed.
func (i *Item) Sound() bool {
	return i.Origin == FromTrunk && !i.Reason.Demoted() && !i.Reason.Lapsed()
}

// RestsOn reports whether a gated item leads to the path through its sources or theirs.
func (i *Item) RestsOn(path string) bool {
	return i.Origin == FromTrunk && slices.Contains(i.Facts.Lineage, path)
}

// A Caveat is one that a source carried when the item was checked against it.
type Caveat struct {
	Source string `json:"source"`
	Text   string `json:"text"`
}
