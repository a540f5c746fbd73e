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
			if lead != nil && !slices.Contains(lead.To, entry) && v.Sees(it) {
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

// origins returns the paths that a gated item rests on or replaced. A bounded view
// follows only the item's own entries, since a longer way could pass through a hidden note.
func (v *View) origins(it *standing.Item) []string {
	var sources []string
	if it.Origin == standing.FromTrunk && !v.bounded() {
		sources = it.Facts.Lineage
	} else {
		sources = v.pool.Named(it, it.Ties.Sources)
	}
	if len(it.Ties.Replaces) == 0 {
		return sources
	}
	return slices.Concat(sources, v.pool.Named(it, it.Ties.Replaces))
}
