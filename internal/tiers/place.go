// Package tiers reads the policy and says where a path stands in the pool.
// A path alone decides its tier, its reach and whether it is gated; no content does.
package tiers

import (
	"path"
	"slices"
	"strings"

	"poolgit/internal/plain"
)

// A Tier says whether an item may be relied on by default.
type Tier string

// The tiers.
const (
	TierRaw         Tier = "raw"
	TierProvisional Tier = "provisional"
	TierCanonical   Tier = "canonical"
)

// Reach says whether an item enters every slice or waits until it is relevant.
type Reach string

// The reaches.
const (
	ReachPull Reach = "pull"
	ReachPush Reach = "push"
)

// A Shelf is one of the four folders, with the files that are mapped to it.
type Shelf uint8

// The shelves, from lowest to highest.
const (
	Outside Shelf = iota
	Raw
	Provisional
	Canonical
	Push
)

// Shelves lists the four shelves, from lowest to highest.
var Shelves = [...]Shelf{Raw, Provisional, Canonical, Push}

var shelfNames = [...]string{"outside", "raw", "provisional", "canonical", "push"}

func (s Shelf) String() string { return shelfNames[s] }

// ShelfNamed returns the shelf of that name, or Outside.
func ShelfNamed(name string) Shelf {
	for _, s := range Shelves {
		if strings.EqualFold(strings.TrimSuffix(name, "/"), s.String()) {
			return s
		}
	}
	return Outside
}

// Gated reports whether writing to the shelf needs a warrant.
func (s Shelf) Gated() bool { return s >= Canonical }

// Tier returns the highest tier of what lies on the shelf.
func (s Shelf) Tier() Tier { return Tier(min(s, Canonical).String()) }

// Reach returns the reach of what lies on the shelf.
func (s Shelf) Reach() Reach {
	if s == Push {
		return ReachPush
	}
	return ReachPull
}

// A Place is what a policy makes of a path.
type Place struct {
	Shelf   Shelf
	Mapped  bool // on its shelf through the policy's tiers, not by its folder
	Surface bool // agents load it by themselves
	Policy  bool // the policy file
	Folder  bool // the tier folder itself
	Dotfile bool
}

// Gated reports whether changing the path needs a warrant.
func (p Place) Gated() bool { return p.Shelf.Gated() || p.Surface || p.Policy }

// Free reports whether the path lies in a tier that anyone may write to.
func (p Place) Free() bool { return p.Shelf != Outside && !p.Gated() }

// Native reports whether the path lies in the canonical or the push folder.
func (p Place) Native() bool { return p.Shelf.Gated() && !p.Mapped }

// Item reports whether a text file at the path is an item.
func (p Place) Item() bool {
	return p.Shelf != Outside && !p.Dotfile && !p.Folder && (!p.Surface || p.Native())
}

// GatedItem reports whether a text file at the path is a canonical or a push item.
func (p Place) GatedItem() bool { return p.Item() && p.Shelf.Gated() }

// HighReach reports whether agents get a file at the path without asking: it is a surface or a push item.
func (p Place) HighReach() bool { return p.Surface || p.Shelf == Push && p.Item() }

// Place classifies a path from the repository root. A nil policy has no pool.
func (p *Policy) Place(name string) Place {
	if p == nil {
		return Place{}
	}
	folded := plain.Fold(name)
	if folded == PolicyFile {
		return Place{Policy: true}
	}
	if Within(folded, ApprovalsFolder) {
		return Place{}
	}
	included, excluded := p.Surfaces.judge(folded)
	place := Place{Surface: !excluded && (included || p.defaultSurface(folded))}
	for _, s := range Shelves {
		if Within(folded, p.folders[s]) {
			place.Shelf = s
			place.Dotfile = strings.Contains(folded[len(p.folders[s]):], "/.")
			place.Folder = folded == p.folders[s]
			return place
		}
	}
	for s := Push; s > Outside; s-- {
		if included, excluded := p.Tiers[s].judge(folded); included && !excluded {
			place.Shelf = s
			place.Mapped = true
			place.Dotfile = path.Base(folded)[0] == '.'
			break
		}
	}
	return place
}

// Folder returns the path of a shelf's folder.
func (p *Policy) Folder(s Shelf) string { return path.Join(p.Root, s.String()) }

// Below returns an item's path below its tier folder; for a mapped file, its name.
func (p *Policy) Below(name string) string {
	place := p.Place(name)
	if place.Shelf == Outside || place.Mapped {
		return path.Base(name)
	}
	parts := strings.SplitN(name, "/", strings.Count(p.Folder(place.Shelf), "/")+2)
	return parts[len(parts)-1]
}

// HoldsFolder reports whether the path is one of the four folders, or lies above them.
func (p *Policy) HoldsFolder(name string) bool {
	if p == nil {
		return false
	}
	folded := plain.Fold(name)
	for _, s := range Shelves {
		if Within(p.folders[s], folded) {
			return true
		}
	}
	return false
}

// MayHold reports whether a file on the lowest shelf or a higher one could lie inside dir.
func (p *Policy) MayHold(dir string, lowest Shelf) bool {
	folded := plain.Fold(dir)
	for s := lowest; p != nil && s <= Push; s++ {
		if overlap(p.folders[s], folded) || p.Tiers[s].MayHold(dir) {
			return true
		}
	}
	return false
}

// Names reports whether the policy leads to dir by its name, and not just by a wildcard.
func (p *Policy) Names(dir string) bool {
	folded := plain.Fold(dir)
	globs := append(slices.Concat(p.Tiers[:]...), p.Surfaces...)
	return p.HoldsFolder(dir) || slices.ContainsFunc(globs, func(glob string) bool {
		pattern, negative := normal(glob)
		return !negative && Within(base(pattern), folded)
	})
}
