package compile

import (
	"slices"
	"strings"

	"poolgit/internal/plain"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
)

// A Conflict is what speaks against a canonical item in the slice.
type Conflict struct {
	Path string   `json:"path"`
	With []string `json:"with"` // the sound canonical items in view that it is in conflict with
	Free int      `json:"free"` // how many free items in view contradict it
}

// disputes is what the items' contradicts keys come to in one view.
type disputes struct {
	refuted map[*standing.Item]bool
	rivals  map[*standing.Item][]string
	doubts  map[*standing.Item][]*standing.Item // by canonical item, the free ones that contradict it
}

func (v *View) findDisputes() disputes {
	d := disputes{map[*standing.Item]bool{}, map[*standing.Item][]string{}, map[*standing.Item][]*standing.Item{}}
	for _, it := range v.pool.Items {
		if len(it.Meta.Contradicts) == 0 {
			continue
		}
		for _, path := range v.pool.Named(it, it.Meta.Contradicts) {
			if versions := v.pool.Versions(path); len(versions) > 0 && versions[0] != it {
				d.add(v, it, versions[0])
			}
		}
	}
	return d
}

func (d disputes) add(v *View, it, contradicted *standing.Item) {
	switch {
	case v.relies(it) && v.reason(contradicted) == standing.FreeTier:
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

// of returns what speaks against an item, and whether anything does.
func (d disputes) of(it *standing.Item) (Conflict, bool) {
	with := append([]string{}, d.rivals[it]...)
	slices.Sort(with)
	conflict := Conflict{it.Path, slices.Compact(with), len(d.doubts[it])}
	return conflict, len(with) > 0 || conflict.Free > 0
}

// line is the conflict as the slice's Conflicts section has it.
func (c Conflict) line() string {
	var parts []string
	if len(c.With) > 0 {
		parts = append(parts, "is in conflict with "+someOf(c.With)+"; check which holds")
	}
	if c.Free > 0 {
		parts = append(parts, "is contradicted by "+plain.Count(c.Free, "unchecked note")+", which does not change its standing")
	}
	return bullet("The item "+c.Path+" "+strings.Join(parts, ". It ")+".") + "\n"
}
