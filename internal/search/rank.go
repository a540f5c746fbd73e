package search

import (
	"math"
	"slices"
)

// The parameters of BM25. docs/quality.md has the sets that they were chosen on.
const (
	// patience is BM25's k1: the higher it is, the longer a word's repetitions keep adding to a score.
	patience = 3.0
	// lengthPenalty is BM25's b.
	lengthPenalty = 0.65

	// A word has several pairs of characters, so in short unspaced texts it matters far more that all of them
	// are there than that one is repeated. Their patience grows with the entries' mean length.
	minUnspacedPatience = 0.5
	lengthPerPatience   = 800
)

// What a term earns, beside its frequency, by standing in an entry's title or in its headings.
// In a long text the frequency alone would drown these.
const (
	titleBonus   = 0.7
	headingBonus = 1.0
)

// Search finds the entries that match. Those for which visible is false are
// left out of everything, the statistics behind the scores included.
//
// The score is BM25 over weighted fields, with more for words in the title or
// in headings, and for words that stand close together in both the query and the entry.
func (ix *Index) Search(q *Query, visible func(entry int) bool) (*Result, error) {
	r := newRanking(q, ix.lengths, visible)
	var list []posting
	for i, t := range q.terms {
		var err error
		list, err = ix.postings(t.term, list)
		if err != nil {
			return nil, err
		}
		list = slices.DeleteFunc(list, func(p posting) bool { return !r.visible[p.entry] })
		r.addTerm(i, list)
	}
	for _, phrase := range q.phrases {
		r.addPhrase(phrase)
	}
	for _, entry := range q.also {
		r.scores[entry] += rarity(len(q.also), r.count)
		r.matched[entry] = r.visible[entry]
	}
	hits := r.hits()
	slices.SortFunc(hits, bestFirst)
	top := hits[:min(len(hits), nearDepth)]
	r.addNearness(top)
	slices.SortFunc(top, bestFirst)
	return &Result{Hits: hits, Idle: r.isIdle(), matcher: newMatcher(q, r.stats), bodies: ix.bodies}, nil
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
	stats   []termStats // by term
	kept    [][]posting // by term, in entry order, where positions are needed
}

// termStats is what the visible entries say about a term.
type termStats struct {
	entries int // how many hold it
	rarity  float64
	isTopic bool // some entry has it in its title or a heading, or often for its length
}

// topicShare is the part of an entry's length from which a term is one of its topics.
const topicShare = 0.01

func newRanking(q *Query, lengths []uint32, visible func(int) bool) *ranking {
	r := &ranking{
		query:   q,
		lengths: lengths,
		visible: make([]bool, len(lengths)),
		scores:  make([]float64, len(lengths)),
		matched: make([]bool, len(lengths)),
		stats:   make([]termStats, len(q.terms)),
		kept:    make([][]posting, len(q.terms)),
	}
	total := 0
	for entry, length := range lengths {
		r.visible[entry] = visible(entry)
		if r.visible[entry] {
			r.count++
			total += int(length)
		}
	}
	r.meanLength = float64(total+1) / float64(r.count+1)
	return r
}

func (r *ranking) addTerm(term int, list []posting) {
	t := r.query.terms[term]
	stats := termStats{entries: len(list), rarity: rarity(len(list), r.count)}
	k1 := patience
	if t.unspaced {
		k1 = min(max(r.meanLength/lengthPerPatience, minUnspacedPatience), patience)
	}
	worth := t.importance() * stats.rarity
	for _, p := range list {
		length := float64(r.lengths[p.entry])
		frequency := float64(p.weight)
		r.scores[p.entry] += worth * (saturate(frequency, length/r.meanLength, k1) + p.prominence.bonus())
		r.matched[p.entry] = r.matched[p.entry] || !t.faint
		stats.isTopic = stats.isTopic || p.prominence != 0 || frequency >= topicShare*length
	}
	r.stats[term] = stats
	if r.query.needsPositions(term) {
		r.kept[term] = slices.Clone(list)
		slices.SortFunc(r.kept[term], func(a, b posting) int { return int(a.entry - b.entry) })
	}
}

func (p prominence) bonus() float64 {
	if p == 0 {
		return 0
	}
	headings := float64(p / inHeading)
	return titleBonus*float64(p&inTitle) + headingBonus*headings/(headings+1)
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
	return saturate(frequency, float64(r.lengths[entry])/r.meanLength, patience)
}

// saturate is BM25's worth of a frequency in a text of some relative length.
func saturate(frequency, length, k1 float64) float64 {
	return frequency * (k1 + 1) / (frequency + k1*(1-lengthPenalty+lengthPenalty*length))
}

// rarity is BM25's inverse document frequency of a term in some of all texts.
func rarity(some, all int) float64 {
	return math.Log(1 + (float64(all-some)+0.5)/(float64(some)+0.5))
}
