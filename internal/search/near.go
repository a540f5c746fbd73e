package search

import "slices"

const (
	nearWindow = 8   // words within which two terms are near each other
	nearDepth  = 100 // how many of the best hits are looked at for nearness
	nearWeight = 0.3 // of a pair, against a single term
	maxPairs   = 48  // of a long query, the first
)

// positions returns where a term stands in an entry.
func (r *ranking) positions(term, entry int) []int {
	byEntry := func(p posting, entry int) int { return int(p.entry) - entry }
	i, found := slices.BinarySearchFunc(r.kept[term], entry, byEntry)
	if !found {
		return nil
	}
	return r.kept[term][i].positions()
}

// addNearness scores each pair of the query as two more terms: the pair as it
// stands, and its words near each other in any order.
func (r *ranking) addNearness(hits []Hit) {
	for i := range hits {
		hit := &hits[i]
		for _, pair := range r.query.pairs {
			adjacent, near := meetings(r.positions(pair[0], hit.Entry), r.positions(pair[1], hit.Entry))
			pairRarity := (r.stats[pair[0]].rarity + r.stats[pair[1]].rarity) / 2
			hit.Score += nearWeight * pairRarity * (r.saturate(adjacent, hit.Entry) + r.saturate(near, hit.Entry))
		}
	}
}

// meetings counts the positions in first that have one of second right after
// them, and those that have one nearby.
func meetings(first, second []int) (adjacent, near float64) {
	for _, pos := range first {
		if _, found := slices.BinarySearch(second, pos+1); found {
			adjacent++
		}
		if i, _ := slices.BinarySearch(second, pos-nearWindow+1); i < len(second) && second[i] < pos+nearWindow {
			near++
		}
	}
	return adjacent, near
}

// addPhrase makes a match of each entry that holds the phrase, and scores the
// phrase as one more term.
func (r *ranking) addPhrase(phrase []phraseWord) {
	rarest := slices.MinFunc(phrase, func(a, b phraseWord) int { return len(r.kept[a.term]) - len(r.kept[b.term]) })
	var found []posting
	for _, p := range r.kept[rarest.term] {
		anchors := p.positions()
		for _, w := range phrase {
			positions := r.positions(w.term, int(p.entry))
			anchors = slices.DeleteFunc(anchors, func(pos int) bool {
				_, there := slices.BinarySearch(positions, pos-rarest.offset+w.offset)
				return !there
			})
		}
		if len(anchors) > 0 {
			found = append(found, posting{entry: p.entry, weight: uint32(len(anchors))})
		}
	}
	for _, p := range found {
		r.scores[p.entry] += rarity(len(found), r.count) * r.saturate(float64(p.weight), int(p.entry))
		r.matched[p.entry] = true
	}
}
