package search

import (
	"cmp"
	"math"
	"slices"
)

// BM25's customary parameters.
const (
	k1 = 1.2
	b  = 0.75
)

// A Result is the answer to a query.
type Result struct {
	Hits []Hit // best first, and otherwise in the corpus's order

	matcher
	bodies []uint64
}

// NoResult is the answer to no query. By it a text's best passages are its first.
func NoResult() *Result { return &Result{matcher: newMatcher(NewQuery(""), nil)} }

// BodyDigest is the same for entries, hits or not, whose bodies differ only in
// line ends and in the space around them. It is zero for an empty body.
func (r *Result) BodyDigest(entry int) uint64 { return r.bodies[entry] }

// A Hit is an entry that matches a query.
type Hit struct {
	Entry int
	Score float64
}

// Search finds the entries that match. Those for which visible is false might
// as well not exist: they do not even sway a score.
//
// The score is BM25 over weighted fields, with more for words that stand close
// together in both the query and the entry.
func (ix *Index) Search(q *Query, visible func(entry int) bool) (*Result, error) {
	r := newRanking(q, ix.lengths, visible)
	var list []posting
	for i, t := range q.terms {
		var err error
		if list, err = ix.postings(t.term, list); err != nil {
			return nil, err
		}
		list = slices.DeleteFunc(list, func(p posting) bool { return !r.visible[p.entry] })
		r.addTerm(i, list)
	}
	for _, phrase := range q.phrases {
		r.addPhrase(phrase)
	}
	for _, entry := range q.also {
		r.scores[entry] += rarity(len(q.also), r.count) * (k1 + 1)
		r.matched[entry] = r.visible[entry]
	}
	hits := r.hits()
	slices.SortFunc(hits, bestFirst)
	top := hits[:min(len(hits), nearDepth)]
	r.addNearness(top)
	slices.SortFunc(top, bestFirst)
	return &Result{hits, newMatcher(q, r.rarity), ix.bodies}, nil
}

func bestFirst(a, b Hit) int {
	if a.Score != b.Score {
		return cmp.Compare(b.Score, a.Score)
	}
	return a.Entry - b.Entry
}

// A ranking is the scores of one query as they add up.
type ranking struct {
	query      *Query
	lengths    []uint32
	visible    []bool
	count      int // of visible entries
	meanLength float64

	scores  []float64
	matched []bool
	rarity  []float64   // by term
	kept    [][]posting // by term, in entry order, where positions are needed
}

func newRanking(q *Query, lengths []uint32, visible func(int) bool) *ranking {
	r := &ranking{
		query: q, lengths: lengths, visible: make([]bool, len(lengths)),
		scores: make([]float64, len(lengths)), matched: make([]bool, len(lengths)),
		rarity: make([]float64, len(q.terms)), kept: make([][]posting, len(q.terms)),
	}
	total := 0
	for entry, length := range lengths {
		if r.visible[entry] = visible(entry); r.visible[entry] {
			r.count++
			total += int(length)
		}
	}
	r.meanLength = float64(total+1) / float64(r.count+1)
	return r
}

func (r *ranking) addTerm(term int, list []posting) {
	t := r.query.terms[term]
	r.rarity[term] = rarity(len(list), r.count)
	for _, p := range list {
		r.scores[p.entry] += t.weight * r.rarity[term] * r.saturate(float64(p.weight), int(p.entry))
		r.matched[p.entry] = r.matched[p.entry] || !t.faint
	}
	if r.query.needsPositions(term) {
		r.kept[term] = slices.Clone(list)
		slices.SortFunc(r.kept[term], func(a, b posting) int { return int(a.entry - b.entry) })
	}
}

func (r *ranking) hits() []Hit {
	hits := make([]Hit, 0, r.count)
	for entry, matched := range r.matched {
		if matched {
			hits = append(hits, Hit{entry, r.scores[entry]})
		}
	}
	return hits
}

func (r *ranking) saturate(frequency float64, entry int) float64 {
	return saturate(frequency, float64(r.lengths[entry])/r.meanLength)
}

// saturate is BM25's worth of a frequency in a text of some relative length.
func saturate(frequency, length float64) float64 {
	return frequency * (k1 + 1) / (frequency + k1*(1-b+b*length))
}

// rarity is BM25's inverse document frequency of a term in some of all texts.
func rarity(some, all int) float64 {
	return math.Log(1 + (float64(all-some)+0.5)/(float64(some)+0.5))
}
