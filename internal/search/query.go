package search

import "slices"

// A Query is what to look for. It has no operators: all text is just words.
type Query struct {
	terms   []queryTerm
	byTerm  map[string]int
	pairs   [][2]int // terms that follow each other in the text
	phrases [][]phraseWord
	also    []int // entries that match whatever they hold
}

type queryTerm struct {
	term   string
	weight float64
	faint  bool // it adds to the score of a match, but does not make one
}

type phraseWord struct{ term, offset int }

// NewQuery returns a query that matches whatever holds a word of text, function
// words aside, or the whole of one of the phrases.
func NewQuery(text string, phrases ...string) *Query {
	q := &Query{byTerm: map[string]int{}}
	q.addText(slices.DeleteFunc(wordsOf(text), func(w word) bool { return isStopWord(w.text) }))
	for _, phrase := range phrases {
		q.addPhrase(wordsOf(phrase))
	}
	return q
}

// NewLookup is NewQuery for someone who means every word: where text has only
// function words, it looks for those.
func NewLookup(text string) *Query {
	q := NewQuery(text)
	if len(q.terms) == 0 {
		q.addText(wordsOf(text))
	}
	return q
}

// Also makes entries match for a reason that lies outside their text. It counts
// like one more word, which they are full of.
func (q *Query) Also(entries []int) { q.also = entries }

func wordsOf(text string) []word {
	var words []word
	s := scanner{emit: func(w word) { words = append(words, w) }}
	s.scan(normalise(text))
	return words
}

func (q *Query) addText(words []word) {
	allFaint := !slices.ContainsFunc(words, func(w word) bool { return !isFaint(w) })
	last := -1
	for _, w := range words {
		term := q.add(w, isFaint(w) && (!allFaint || w.role == inner))
		if w.role != simple {
			continue
		}
		if pair := [2]int{last, term}; last >= 0 && last != term && len(q.pairs) < maxPairs && !slices.Contains(q.pairs, pair) {
			q.pairs = append(q.pairs, pair)
		}
		last = term
	}
}

func (q *Query) addPhrase(words []word) {
	var phrase []phraseWord
	for _, w := range words {
		if w.role != compound {
			phrase = append(phrase, phraseWord{q.add(w, true), w.pos})
		}
	}
	if len(phrase) > 0 {
		q.phrases = append(q.phrases, phrase)
	}
}

// add returns the number of a word's term. Repeating a word adds ever less.
func (q *Query) add(w word, faint bool) int {
	term := termOf(w.text)
	i, known := q.byTerm[term]
	if !known {
		i, q.byTerm[term] = len(q.terms), len(q.terms)
		q.terms = append(q.terms, queryTerm{term: term, faint: true})
	}
	t := &q.terms[i]
	t.weight += 1 / (1 + t.weight*t.weight)
	t.faint = t.faint && faint
	return i
}

// needsPositions reports whether a pair or a phrase has the term in it.
func (q *Query) needsPositions(term int) bool {
	return slices.ContainsFunc(q.pairs, func(pair [2]int) bool { return pair[0] == term || pair[1] == term }) ||
		slices.ContainsFunc(q.phrases, func(phrase []phraseWord) bool {
			return slices.ContainsFunc(phrase, func(w phraseWord) bool { return w.term == term })
		})
}
