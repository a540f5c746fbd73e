package view

import (
	"slices"

	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/search"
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

// RefuteCopies extends each refutation to the free items that have the same words. A search knows
// which bodies are equal. A promoted copy can differ in its links, but it names its original.
func (v *View) RefuteCopies(d Disputes, found *search.Result) {
	for known := 0; known < len(d.refuted); {
		known = len(d.refuted)
		bodies := map[uint64]bool{}
		for entry, it := range v.pool.Items {
			if d.refuted[it] && found.BodyDigest(entry) != 0 {
				bodies[found.BodyDigest(entry)] = true
			}
		}
		for entry, it := range v.pool.Items {
			if it.Reason != standing.FreeTier || d.refuted[it] || v.Relies(it) {
				continue
			}
			copies := func(source string) bool {
				versions := v.pool.Versions(source)
				return len(versions) > 0 && d.refuted[versions[0]] &&
					plain.SameBody(v.unlinked(it), v.unlinked(versions[0]))
			}
			if bodies[found.BodyDigest(entry)] || slices.ContainsFunc(v.pool.Named(it, it.Ties.Sources), copies) {
				d.refuted[it] = true
			}
		}
	}
}

// unlinked returns a free item's body without the targets of its links.
func (v *View) unlinked(it *standing.Item) []byte {
	doc, _ := v.pool.Doc(it) // what cannot be read is empty, and whoever shows it gets the error
	return doc.RewriteLinks(func(item.Link) string { return "" })
}
