package guess

import (
	"slices"

	"poolgit/internal/item"
	"poolgit/internal/likeness"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
)

// A Shown is an item, and the part of its text that a reader is given.
type Shown struct {
	Item *standing.Item
	Doc  *item.Doc
	Text string
}

// Among returns the possible conflicts whose two sides are both in what a reader is given.
// It reads those texts alone, so it costs the same in a pool of any size.
func Among(pool *standing.Pool, shown []Shown) [][2]*standing.Item {
	isCanonical := func(s Shown) bool { return s.Item.Tier() == tiers.TierCanonical }
	if len(shown) < 2 || !slices.ContainsFunc(shown, isCanonical) {
		return nil
	}
	shown = slices.DeleteFunc(slices.Clone(shown), func(s Shown) bool {
		return s.Item.Reason == standing.NotAccepted || isConversation(s.Doc)
	})
	texts := make([][]string, len(shown))
	for i, s := range shown {
		text := []byte(s.Text)
		texts[i] = Sentences(&item.Doc{Path: s.Item.Path, Text: text, Body: text})
	}
	var reader likeness.Reader
	var items []*standing.Item
	profiles := map[*standing.Item]*profile{}
	for i, sentences := range likeness.Screen(texts) {
		it := shown[i].Item
		items = append(items, it)
		profiles[it] = new(profile)
		profiles[it].take(&reader, sentences)
	}
	findings := newSurvey(pool, items, profiles).conflicts()
	if findings == nil {
		return nil
	}
	digest := func(it *standing.Item) Digest {
		return DigestOf(shown[slices.IndexFunc(shown, func(s Shown) bool { return s.Item == it })].Doc)
	}
	dismissed := ReadDismissals(pool)
	var pairs [][2]*standing.Item
	for _, f := range findings {
		pair := [2]*standing.Item{items[f.Items[0]], items[f.Items[1]]}
		if !dismissed.Hide(PossibleConflict, digest(pair[0]), digest(pair[1])) {
			pairs = append(pairs, pair)
		}
	}
	return pairs
}
