package view

import (
	"slices"

	"poolgit/internal/search"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
)

// leadingHits is how many of the best hits can lead to other items.
const leadingHits = 50

// leads returns, for each note among the best hits, the gated items in view that rest on it or replaced it.
// Such an item often states in few words what the note tells in the words that people search for.
func (v *View) leads(hits []search.Hit) []search.Lead {
	notes := map[tiers.Key]*search.Lead{}
	for _, hit := range hits[:min(len(hits), leadingHits)] {
		if it := v.pool.Items[hit.Entry]; it.Place.Free() {
			notes[tiers.KeyOf(it.Path)] = &search.Lead{From: hit}
		}
	}
	if len(notes) == 0 {
		return nil
	}
	for entry, it := range v.pool.Items {
		if it.Place.Free() {
			continue
		}
		for _, path := range v.origins(it) {
			lead := notes[tiers.KeyOf(path)]
			if lead != nil && !slices.Contains(lead.To, entry) && v.mayLead(path, it) {
				lead.To = append(lead.To, entry)
			}
		}
	}
	var leads []search.Lead
	for _, lead := range notes {
		if lead.To != nil {
			leads = append(leads, *lead)
		}
	}
	return leads
}

// origins returns the paths that a gated item rests on or replaced.
func (v *View) origins(it *standing.Item) []string {
	if it.Origin != standing.FromTrunk {
		return v.namedBy(it)
	}
	if len(it.Ties.Replaces) == 0 {
		return it.Facts.Lineage
	}
	return slices.Concat(it.Facts.Lineage, v.pool.Named(it, it.Ties.Replaces))
}

// namedBy returns the paths that an item itself lists as its sources or as replaced.
func (v *View) namedBy(it *standing.Item) []string {
	return v.pool.Named(it, slices.Concat(it.Ties.Sources, it.Ties.Replaces))
}

// mayLead reports whether the view lets a note lead to an item. A bounded view follows only
// what the item itself names, since a longer way could pass through a hidden note.
func (v *View) mayLead(note string, it *standing.Item) bool {
	return !v.bounded() || v.Sees(it) && tiers.NewPathSet(v.namedBy(it)...).Has(note)
}
