package compile

import (
	"slices"

	"poolgit/internal/guess"
	"poolgit/internal/item"
	"poolgit/internal/standing"
)

// maxGuesses is how many possible conflicts one slice names.
const maxGuesses = 5

// possibleConflicts words the possible conflicts between the texts that are shown of some items.
func (c *cutter) possibleConflicts(items []*standing.Item, textOf func(*card) string) []string {
	var shown []guess.Shown
	taken := map[*card]bool{}
	for _, it := range items {
		if k := c.cards[it]; k != nil && textOf(k) != "" && !taken[k] {
			taken[k] = true
			doc := &item.Doc{Path: it.Path, Body: []byte(k.body)}
			shown = append(shown, guess.Shown{Item: it, Doc: doc, Text: textOf(k)})
		}
	}
	var sentences []string
	for _, pair := range first(guess.Among(c.pool, shown), maxGuesses) {
		sentences = append(sentences, "There is a possible conflict between "+pair[0].Path+" and "+pair[1].Path+
			", which have nearly the same sentence but for a denial or a number; check which holds.")
	}
	return sentences
}

// cut makes the slice for a plan. It says so if it shows both sides of a possible conflict.
// Those are rare, so no room is kept for them, and the slice is cut again where there is one.
func (c *cutter) cut(p *plan) (*Slice, error) {
	gaps, err := c.fit(p)
	if err != nil {
		return nil, err
	}
	items := slices.Concat(p.rules, p.reminders, p.required, p.matches)
	found := make(chan []string)
	go func() { found <- c.possibleConflicts(items, func(k *card) string { return k.text }) }()
	s := c.assemble(p, gaps) // Like the search for conflicts, it only reads the cards.
	warnings := <-found
	if warnings == nil {
		return s, nil
	}
	for _, k := range c.cards {
		k.form = form{}
		k.notes = notes(&k.Item) // The first cut may have added its warrant.
	}
	p.gaps = append(warnings, p.gaps...)
	if gaps, err := c.fit(p); err == nil {
		return c.assemble(p, gaps), nil
	}
	return s, c.err // The budget has no room even for the heading of the gaps.
}

// briefBody returns an item's text, unless it is longer than any answer in a conversation.
func briefBody(k *card) string {
	const longest = 10_000
	if len(k.body) > longest {
		return ""
	}
	return k.body
}
