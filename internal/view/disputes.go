package view

import (
	"slices"

	"poolgit/internal/standing"
	"poolgit/internal/tiers"
)

// A Conflict is what speaks against a canonical item in the slice.
type Conflict struct {
	Path string   `json:"path"`
	With []string `json:"with"` // the sound canonical items in view that it is in conflict with
	Free int      `json:"free"` // how many free items in view contradict it
}

// Disputes are what the items' contradicts keys come to in one view.
type Disputes struct {
	refuted map[*standing.Item]bool
	rivals  map[*standing.Item][]string
	doubts  map[*standing.Item][]*standing.Item // by canonical item, the free ones that contradict it
}

// Disputes works out what contradicts what.
func (v *View) Disputes() Disputes {
	d := Disputes{
		refuted: map[*standing.Item]bool{},
		rivals:  map[*standing.Item][]string{},
		doubts:  map[*standing.Item][]*standing.Item{},
	}
	for _, it := range v.pool.Items {
		if len(it.Ties.Contradicts) == 0 {
			continue
		}
		for _, path := range v.pool.Named(it, it.Ties.Contradicts) {
			if versions := v.pool.Versions(path); len(versions) > 0 && versions[0] != it {
				d.add(v, it, versions[0])
			}
		}
	}
	return d
}

func (d Disputes) add(v *View, it, contradicted *standing.Item) {
	switch {
	case v.Relies(it) && v.Reason(contradicted) == standing.FreeTier:
		d.refuted[contradicted] = true
	case !v.Sees(it) || !v.Sees(contradicted):
	case it.Reason == standing.FreeTier && contradicted.Tier() == tiers.TierCanonical:
		if !slices.Contains(d.doubts[contradicted], it) {
			d.doubts[contradicted] = append(d.doubts[contradicted], it)
		}
	case it.Sound() && contradicted.Sound():
		d.rivals[it] = append(d.rivals[it], contradicted.Path)
		d.rivals[contradicted] = append(d.rivals[contradicted], it.Path)
	}
}

// Any reports whether anything speaks against a canonical item.
func (d Disputes) Any() bool { return len(d.rivals)+len(d.doubts) > 0 }

// Refuted reports whether an item that may be relied on contradicts a free one.
func (d Disputes) Refuted(it *standing.Item) bool { return d.refuted[it] }

// Against returns what speaks against an item, and whether anything does.
func (d Disputes) Against(it *standing.Item) (Conflict, bool) {
	with := append([]string{}, d.rivals[it]...)
	slices.Sort(with)
	conflict := Conflict{it.Path, slices.Compact(with), len(d.doubts[it])}
	return conflict, len(with) > 0 || conflict.Free > 0
}
