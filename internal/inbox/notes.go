package inbox

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"poolgit/internal/guess"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
	"poolgit/internal/view"
)

// A Note is a free item that nobody has acted on, as it is put before a reader who curates.
type Note struct {
	Path       string       `json:"path"`
	Text       string       `json:"text"` // how it begins
	Neighbours []view.Quote `json:"neighbours"`
}

// NewNotes returns the free items in view that no other item names, that ask for nothing and that were
// not retracted, the newest first.
func NewNotes(pool *standing.Pool, seen *view.View) []*standing.Item {
	named := map[string]bool{}
	for _, it := range pool.Items {
		if it.Ties.Any() && seen.Sees(it) {
			for _, name := range pool.Named(it, slices.Concat(it.Ties.Sources, it.Ties.Replaces, it.Ties.Contradicts)) {
				named[name] = true
			}
		}
	}
	retracted := pool.Retractions()
	notes := slices.DeleteFunc(slices.Clone(pool.Items), func(it *standing.Item) bool {
		asks := it.Ties.Proposal != nil || len(it.Ties.Contradicts) > 0
		return it.Reason != standing.FreeTier || asks || named[it.Path] || !seen.Sees(it) || retracted.Stands(it)
	})
	slices.SortStableFunc(notes, func(a, b *standing.Item) int { return strings.Compare(dayOf(b), dayOf(a)) })
	return notes
}

// dayOf returns the date with which a capture's name begins, or nothing.
func dayOf(it *standing.Item) string {
	name := path.Base(it.Path)
	const dated = "2006-01-02"
	if len(name) < len(dated) || name[4] != '-' || name[7] != '-' {
		return ""
	}
	return name[:len(dated)]
}

// noteStart is how many characters of a note are given.
const noteStart = 400

// WithNeighbours returns some items as notes.
func WithNeighbours(pool *standing.Pool, seen *view.View, items []*standing.Item) ([]Note, error) {
	near, err := seen.Neighbourhood()
	if err != nil {
		return nil, err
	}
	defer near.Close()
	notes := make([]Note, len(items))
	for i, it := range items {
		doc, err := pool.Doc(it)
		if err != nil {
			return nil, err
		}
		notes[i] = Note{Path: it.Path, Text: beginning(doc)}
		notes[i].Neighbours, err = near.Of(doc)
		if err != nil {
			return nil, err
		}
	}
	return notes, nil
}

func beginning(doc *item.Doc) string {
	return plain.Short(cmp.Or(strings.Join(guess.Sentences(doc), " "), doc.Heading()), noteStart)
}
