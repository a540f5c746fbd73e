package search

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

// Sizes of a snippet, in bytes.
const (
	snippetSize = 240
	snippetLead = 60 // at most, before the word that it was chosen for
)

// passagePatience is BM25's k1 within one passage, where holding many of the terms matters most.
const passagePatience = 1.2

// A matcher finds a query's terms in texts that are at hand.
type matcher struct {
	query  *Query
	stats  []termStats
	starts [1 << 10]bool  // by startOf, for the query's terms
	byWord map[string]int // the terms of the words seen so far; -1 if not in the query
}

func newMatcher(q *Query, stats []termStats) matcher {
	m := matcher{query: q, stats: stats, byWord: map[string]int{}}
	for _, t := range q.terms {
		m.starts[startOf(t.term)] = true
	}
	return m
}

// startOf hashes a word's first two letters, which stemming almost never
// changes. With it, most words that cannot match need not be stemmed.
func startOf(text string) int {
	if len(text) < 2 {
		return 0
	}
	return int(text[0]&31)<<5 | int(text[1]&31)
}

// find calls found with the offset and number of each query term in text,
// which must be normalised.
func (m *matcher) find(text string, found func(at, term int)) {
	s := scanner{emit: func(w word) {
		if len(w.text) > 1 && w.text[0]|w.text[1] < utf8.RuneSelf && !m.starts[startOf(w.text)] {
			return
		}
		term, seen := m.byWord[w.text]
		if !seen {
			term, seen = m.query.byTerm[termOf(w.text)]
			if !seen {
				term = -1
			}
			m.byWord[w.text] = term
		}
		if term >= 0 {
			found(w.at, term)
		}
	}}
	s.scan(text)
}

// Passages cuts body into passages of at most size bytes, and scores them. They
// come in order, and together they are the whole of it.
func (m *matcher) Passages(body string, markdown bool, size int) []Passage {
	passages := split(body, markdown, size)
	for i := range passages {
		p := &passages[i]
		var terms []int
		m.find(normalise(body[p.Start:p.End]), func(_, term int) { terms = append(terms, term) })
		slices.Sort(terms)
		for len(terms) > 0 {
			t := m.query.terms[terms[0]]
			count, _ := slices.BinarySearch(terms, terms[0]+1)
			p.Score += t.importance() * m.stats[terms[0]].rarity * saturate(float64(count), 1, passagePatience)
			p.Matches = p.Matches || !t.faint || len(m.query.phrases) > 0
			terms = terms[count:]
		}
	}
	return passages
}

// Matches reports whether a text holds a word that makes a match.
func (m *matcher) Matches(text string) bool {
	matches := false
	m.find(normalise(text), func(_, term int) { matches = matches || !m.query.terms[term].faint })
	return matches
}

// Snippet returns one short line of body: that around the rarest of the query's
// words in its best passage.
func (m *matcher) Snippet(body string, markdown bool) string {
	passages := m.Passages(body, markdown, PassageSize)
	if len(passages) == 0 {
		return ""
	}
	best := slices.MaxFunc(passages, func(a, b Passage) int { return cmp.Compare(a.Score, b.Score) })
	text := strings.Join(strings.Fields(normalise(body[best.Start:best.End])), " ")
	start := 0
	rarest := 0.0
	m.find(text, func(at, term int) {
		if m.stats[term].rarity > rarest {
			start = max(at-snippetLead, 0)
			rarest = m.stats[term].rarity
		}
	})
	if start > 0 && len(text) > snippetSize {
		if space := strings.IndexByte(text[start:start+snippetLead], ' '); space >= 0 {
			start += space + 1
		}
		text = "…" + strings.ToValidUTF8(text[start:], "")
	}
	if end := Cut(text, snippetSize); end < len(text) {
		return strings.TrimSpace(text[:end]) + "…"
	}
	return text
}
