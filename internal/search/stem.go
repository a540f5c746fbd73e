package search

// Stem returns the form under which the index keeps a word, for those who compare texts by their words.
func Stem(word string) string { return termOf(word) }

// IsFunctionWord reports whether a word is one of those that say nothing of a text's subject.
func IsFunctionWord(word string) bool { return isStopWord(word) }

const (
	// relatedWeight is what a related word counts for, against one of the query's own.
	relatedWeight = 0.4
	// maxWidened is how many of a query's terms bring related words. A long query has words enough.
	maxWidened = 24
)

// Widen makes a query also match the words that are listed under the stems of its first terms.
func (q *Query) Widen(related map[string][]string) {
	own := len(q.terms)
	for i := range min(own, maxWidened) {
		for _, text := range related[q.terms[i].term] {
			if _, known := q.byTerm[termOf(text)]; !known {
				q.terms[q.add(word{text: text}, false)].weight = relatedWeight
			}
		}
	}
}
