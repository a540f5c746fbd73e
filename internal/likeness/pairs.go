package likeness

import (
	"math/bits"
	"slices"
)

const (
	keyWords = 5  // how many of a statement's rarest words it is filed under, two at a time
	window   = 24 // how many of the statements under one key each later one is compared with
)

// A Pair is two statements that are alike, by their places in a list. First is less than Second.
type Pair struct {
	First, Second int
	Relation
}

// Pairs finds the statements that are alike and that come from different texts, in time that grows
// with their number alone. Each is compared only with the first few that have two of its rarest words,
// so those that matter most should come first.
func Pairs(statements []Statement, textOf func(statement int) int) []Pair {
	counts := countTerms(statements)
	rare := make([]rareTerms, len(statements))
	outlines := make([]outline, len(statements))
	sieve := newSieve(len(statements) * keyWords * (keyWords - 1) / 2)
	for i, s := range statements {
		rare[i] = counts.rarest(s)
		outlines[i] = outlineOf(s)
		for k := range rare[i].keys {
			sieve.add(k)
		}
	}
	files := filing{heads: map[key]int32{}, cards: make([]card, 1)}
	comparedWith := make([]int32, len(statements))
	var pairs []Pair
	for second, s := range statements {
		compare := func(first int) {
			if !mayBeAlike(outlines[first], outlines[second]) || comparedWith[first] == int32(second) {
				return
			}
			comparedWith[first] = int32(second)
			if r := Compare(statements[first], s); r != 0 && textOf(first) != textOf(second) {
				pairs = append(pairs, Pair{first, second, r})
			}
		}
		for k := range rare[second].keys {
			if sieve.repeated(k) {
				files.add(k, second, compare)
			}
		}
	}
	return pairs
}

// termCounts says about how often each term occurs. Terms may share a count.
type termCounts []uint32

func countTerms(statements []Statement) termCounts {
	counts := make(termCounts, min(1<<20, 1<<bits.Len(uint(64*len(statements)))))
	for _, s := range statements {
		for _, w := range s.Words {
			*counts.of(w.term())++
		}
	}
	return counts
}

func (c termCounts) of(t term) *uint32 { return &c[int(t)&(len(c)-1)] }

// rareTerms are the rarest of a statement's telling words that another statement can have too.
type rareTerms struct {
	terms [keyWords]term
	count uint8
}

func (c termCounts) rarest(s Statement) rareTerms {
	var room [maxWords]uint64
	ranked := room[:0] // each a count, and below it the term
	for _, w := range s.Words {
		if count := *c.of(w.term()); w.telling() && count > 1 {
			ranked = append(ranked, uint64(count)<<32|uint64(w.term()))
		}
	}
	slices.Sort(ranked)
	ranked = slices.Compact(ranked)
	rare := rareTerms{count: uint8(min(len(ranked), keyWords))}
	for i := range rare.count {
		rare.terms[i] = term(ranked[i])
	}
	return rare
}

// A key is two terms.
type key uint64

func (r *rareTerms) keys(yield func(key) bool) {
	for i, x := range r.terms[:r.count] {
		for _, y := range r.terms[:i] {
			if !yield(key(x)<<32 | key(y)) {
				return
			}
		}
	}
}
