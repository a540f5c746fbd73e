package view

import (
	"path/filepath"
	"strings"

	"poolgit/internal/cache"
	"poolgit/internal/item"
	"poolgit/internal/likeness"
	"poolgit/internal/plain"
	"poolgit/internal/search"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
)

// A Quote is one sentence of an item.
type Quote struct {
	Path string `json:"path"`
	Text string `json:"text"`
}

// NewQuote returns a quote, which is cut if it is long.
func NewQuote(path, sentence string) Quote { return Quote{path, plain.Short(sentence, maxQuote)} }

const (
	maxNeighbours = 3
	neighbourPart = 0.25 // of the best neighbour's score, which the others must reach
	subjectBytes  = 1000 // how much of a text's beginning stands for its subject
	briefItem     = 3    // sentences; a related word is enough to show the subject of so few
	shortItem     = 15   // sentences
	leastNear     = 3    // words
	maxQuoted     = 400  // sentences of a text, among which the nearest are looked for
	maxQuote      = 320  // characters
)

// A Neighbourhood finds the canonical items that are on the same subject as a text. Words find a subject well
// and a contradiction badly, so a reader judges. It has an index of its own, which holds no free item,
// so it is quick to build however many notes there are.
type Neighbourhood struct {
	view      *View
	items     []*standing.Item
	index     *search.Index
	reader    likeness.Reader
	sentences map[*standing.Item][]string
	subjects  map[*standing.Item]string
}

// Neighbourhood opens the canonical items in view. The caller closes it.
func (v *View) Neighbourhood() (*Neighbourhood, error) {
	n := &Neighbourhood{view: v, sentences: map[*standing.Item][]string{}, subjects: map[*standing.Item]string{}}
	canon := part{whole: corpus{v}}
	for entry, it := range v.pool.Items {
		if it.Tier() == tiers.TierCanonical {
			n.items = append(n.items, it)
			canon.entries = append(canon.entries, entry)
		}
	}
	var err error
	n.index, err = search.Open(filepath.Join(cache.Dir(v.pool.Repo.GitDir), "neighbours"), canon)
	return n, err
}

// A part is some of the entries of the pool's corpus.
type part struct {
	whole   corpus
	entries []int
}

func (p part) Len() int { return len(p.entries) }

func (p part) Identity(entry int) (key, hash string) { return p.whole.Identity(p.entries[entry]) }

func (p part) Document(entry int) (search.Document, error) { return p.whole.Document(p.entries[entry]) }

// Close releases the index.
func (n *Neighbourhood) Close() { n.index.Close() }

// Neighbours is Neighbourhood.Of for a single text.
func (v *View) Neighbours(doc *item.Doc) ([]Quote, error) {
	n, err := v.Neighbourhood()
	if err != nil {
		return nil, err
	}
	defer n.Close()
	return n.Of(doc)
}

// Of returns the neighbours of a text, nearest first, each with its nearest sentence.
// The item at the text's own path is none of them, nor is one that it proposes to revise.
func (n *Neighbourhood) Of(doc *item.Doc) ([]Quote, error) {
	own := Quotable(doc)
	query := search.NewQuery(likeness.WithoutStance(subjectOf(doc, own)))
	query.Widen(relatedWords())
	found, err := n.index.Search(query, func(entry int) bool {
		it := n.items[entry]
		revised := doc.Proposal != nil && doc.Proposal.Into == it.Path
		return it.Path != doc.Path && !revised && n.view.Sees(it)
	})
	if err != nil {
		return nil, err
	}
	quotes := []Quote{}
	for _, hit := range found.Hits[:min(len(found.Hits), 2*maxNeighbours)] {
		if hit.Score < neighbourPart*found.Hits[0].Score || len(quotes) == maxNeighbours {
			break
		}
		it := n.items[hit.Entry]
		if n.sentences[it] == nil {
			other, err := n.view.pool.Doc(it)
			if err != nil {
				return nil, err
			}
			n.sentences[it] = Quotable(other)
			n.subjects[it] = labelsOf(other)
		}
		nearest, near := n.nearest(it, own)
		if near {
			quotes = append(quotes, NewQuote(it.Path, nearest))
		}
	}
	return quotes, nil
}

// nearest returns the sentence in which an item comes nearest to some others, and whether that is near enough.
// A long item has some of any text's words, so it must have several in one sentence.
func (n *Neighbourhood) nearest(it *standing.Item, own []string) (sentence string, near bool) {
	sentences := n.sentences[it]
	sentence, words := n.reader.Closeness(sentences, own)
	switch {
	case len(sentences) <= briefItem:
		return sentence, true
	case len(sentences) > shortItem:
		return sentence, words >= min(leastNear, 1+len(sentences)/shortItem)
	case words == 0:
		_, words = n.reader.Closeness([]string{n.subjects[it]}, own)
	}
	return sentence, words > 0
}

// Quotable returns the sentences of a text, or its title if it has none.
func Quotable(doc *item.Doc) []string {
	sentences := likeness.Sentences(doc)
	if sentences == nil {
		return []string{doc.Heading()}
	}
	return sentences[:min(len(sentences), maxQuoted)]
}

// subjectOf returns the words that say what a text is about.
func subjectOf(doc *item.Doc, sentences []string) string {
	subject := labelsOf(doc)
	for _, sentence := range sentences {
		if len(subject) > subjectBytes {
			break
		}
		subject += " " + plain.Short(sentence, subjectBytes)
	}
	return subject
}

// labelsOf returns a text's description, keywords and title.
func labelsOf(doc *item.Doc) string {
	labels := doc.Description + " " + strings.Join(doc.Keywords, " ")
	if doc.Title != "" || doc.HasHeading() {
		labels += " " + doc.Heading()
	}
	return labels
}
