package search

import (
	"slices"
	"strings"
	"unicode"
)

// A Query is what to look for. It has no operators: all text is just words.
type Query struct {
	terms   []queryTerm
	byTerm  map[string]int
	pairs   [][2]int // terms that follow each other in the text
	phrases [][]phraseWord
	also    []int // entries that match whatever they hold

	subjects   []subject
	isQuestion bool
	isTask     bool // it has one of the taskWords
}

type queryTerm struct {
	term     string
	weight   float64 // how much its kind of word says
	repeats  float64 // how often it stands in the query; each further time counts for less
	faint    bool    // it adds to the score of a match, but does not make one
	unspaced bool    // it is one or two characters of a script without spaces
}

// importance is the term's share in a score, before its rarity.
func (t *queryTerm) importance() float64 { return t.weight * t.repeats }

type phraseWord struct{ term, offset int }

// NewQuery returns a query that matches whatever holds a word of text, function
// words aside, or the whole of one of the phrases.
func NewQuery(text string, phrases ...string) *Query {
	q := &Query{byTerm: map[string]int{}}
	text = normalise(text)
	words := wordsOf(text)
	subjects := subjectWords(text, words)
	q.isQuestion = isQuestion(text, words)
	q.isTask = slices.ContainsFunc(words, func(w word) bool { return listed(taskWords, w.text) })

	q.addText(slices.DeleteFunc(words, func(w word) bool { return isStopWord(w.text) }))
	q.addSubjects(subjects)
	for _, phrase := range phrases {
		q.addPhrase(wordsOf(normalise(phrase)))
	}
	return q
}

// NewLookup is NewQuery for someone who means every word: where text has only
// function words, it looks for those.
func NewLookup(text string) *Query {
	q := NewQuery(text)
	if len(q.terms) == 0 {
		q.addText(wordsOf(normalise(text)))
	}
	return q
}

// Also makes entries match for a reason that lies outside their text. It counts
// like one more word that they hold once, so a rare word of the query counts for more.
func (q *Query) Also(entries []int) { q.also = entries }

// wordsOf cuts a normalised text into words.
func wordsOf(text string) []word {
	var words []word
	s := scanner{emit: func(w word) { words = append(words, w) }}
	s.scan(text)
	return words
}

func (q *Query) addText(words []word) {
	allFaint := !slices.ContainsFunc(words, func(w word) bool { return !isFaint(w) })
	last := -1
	for _, w := range words {
		term := q.add(w, isFaint(w) && (!allFaint || w.role == inner))
		if w.role != simple || w.isUnspaced() { // pairs of characters overlap, so they show their order already
			continue
		}
		pair := [2]int{last, term}
		if last >= 0 && last != term && len(q.pairs) < maxPairs && !slices.Contains(q.pairs, pair) {
			q.pairs = append(q.pairs, pair)
		}
		last = term
	}
}

func (q *Query) addSubjects(words []word) {
	seen := map[string]bool{}
	for _, w := range words {
		if seen[w.text] {
			continue
		}
		seen[w.text] = true
		isName := w.role == compound || strings.ContainsFunc(w.text, unicode.IsDigit)
		q.subjects = append(q.subjects, subject{q.byTerm[termOf(w.text)], isName})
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

// add returns the number of a word's term.
func (q *Query) add(w word, faint bool) int {
	term := termOf(w.text)
	i, known := q.byTerm[term]
	if !known {
		i = len(q.terms)
		q.byTerm[term] = i
		q.terms = append(q.terms, queryTerm{term: term, faint: true, unspaced: w.isUnspaced()})
	}
	t := &q.terms[i]
	t.weight = max(t.weight, weightOf(w))
	t.repeats += 1 / (1 + t.repeats*t.repeats)
	t.faint = t.faint && faint
	return i
}

// needsPositions reports whether a pair or a phrase has the term in it.
func (q *Query) needsPositions(term int) bool {
	inPair := func(pair [2]int) bool { return pair[0] == term || pair[1] == term }
	inPhrase := func(phrase []phraseWord) bool {
		return slices.ContainsFunc(phrase, func(w phraseWord) bool { return w.term == term })
	}
	return slices.ContainsFunc(q.pairs, inPair) || slices.ContainsFunc(q.phrases, inPhrase)
}
