// Package guess finds, by their words, the items that may contradict or repeat one another.
// A guess changes no reliance. It is made only where it is likely to be right, and a team can dismiss it.
package guess

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/cespare/xxhash/v2"

	"poolgit/internal/cache"
	"poolgit/internal/likeness"
	"poolgit/internal/standing"
)

// A Kind is what a guess says of its items.
type Kind string

// The kinds of guess.
const (
	PossibleConflict Kind = "possible-conflict"
	Recurring        Kind = "recurring"
	Duplicate        Kind = "duplicate"
)

// A Guess is about some items. Of recurring ones, the first puts the point best.
type Guess struct {
	Kind     Kind
	Relation likeness.Relation // of a possible conflict
	Sides    []Side
}

// A Side is one item of a guess.
type Side struct {
	Item       *standing.Item
	Sentence   int // the place, among Sentences, of the one that the guess rests on
	Statements int // how many the item makes
	Text       Digest
}

// A finding is a guess as it is cached, with the places of its items among those in view.
// The cache holds no words.
type finding struct {
	Kind      Kind
	Relation  likeness.Relation
	Items     []int
	Sentences []int
	Sizes     []int
	Texts     []Digest
}

// All returns the guesses about the items that sees picks, but for those that were dismissed.
// Only the texts that are new since the last call are read.
func All(pool *standing.Pool, sees func(*standing.Item) bool) ([]Guess, error) {
	items := slices.DeleteFunc(slices.Clone(pool.Items), func(it *standing.Item) bool {
		return it.Reason == standing.NotAccepted || !sees(it)
	})
	stored := cache.Entry[[]finding]{GitDir: pool.Repo.GitDir, Name: "guesses", Key: stateOf(items)}
	findings := stored.Load()
	if findings == nil {
		profiles, err := profilesOf(pool)
		if err != nil {
			return nil, err
		}
		s := newSurvey(pool, items, profiles)
		findings = new(slices.Concat(s.conflicts(), s.recurring(), s.duplicates()))
		stored.Store(findings)
	}
	dismissed := ReadDismissals(pool)
	var guesses []Guess
	for _, f := range *findings {
		if dismissed.Hide(f.Kind, f.Texts...) {
			continue
		}
		g := Guess{Kind: f.Kind, Relation: f.Relation}
		for i, place := range f.Items {
			g.Sides = append(g.Sides, Side{items[place], f.Sentences[i], f.Sizes[i], f.Texts[i]})
		}
		guesses = append(guesses, g)
	}
	return guesses, nil
}

// stateOf sums up all that the findings depend on.
func stateOf(items []*standing.Item) string {
	var state []byte
	var sum uint64
	for _, it := range items {
		state = binary.LittleEndian.AppendUint64(state[:0], sum)
		state = append(state, it.Path...)
		state = append(state, it.ID...)
		state = append(state, it.Reason...)
		state = append(state, byte(it.Place.Shelf), byte(it.Origin))
		if it.Origin == standing.FromTrunk {
			for _, source := range it.Facts.Lineage {
				state = append(state, source...)
			}
		}
		sum = xxhash.Sum64(state)
	}
	return fmt.Sprint(sum)
}
