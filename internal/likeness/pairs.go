package likeness

import (
	"cmp"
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
	files := newFiling(len(statements) * keyWords * (keyWords - 1) / 2)
	comparedWith := make([]int32, len(statements))
	var pairs []Pair
	var rare []term
	for second, s := range statements {
		rare = counts.rarest(rare[:0], s)
		for i, x := range rare {
			for _, y := range rare[:i] {
				files.add(x, y, second, func(first int) {
					if comparedWith[first] == int32(second) || textOf(first) == textOf(second) {
						return
					}
					comparedWith[first] = int32(second)
					if r := Compare(statements[first], s); r != 0 {
						pairs = append(pairs, Pair{first, second, r})
					}
				})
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

// rarest appends the rarest of a statement's telling words that another statement can have too.
func (c termCounts) rarest(terms []term, s Statement) []term {
	for _, w := range s.Words {
		if w.telling() && *c.of(w.term()) > 1 && !slices.Contains(terms, w.term()) {
			terms = append(terms, w.term())
		}
	}
	slices.SortFunc(terms, func(a, b term) int { return cmp.Or(cmp.Compare(*c.of(a), *c.of(b)), cmp.Compare(a, b)) })
	return terms[:min(len(terms), keyWords)]
}

// A filing lists statements under pairs of terms. Each list is a chain of cards.
type filing struct {
	heads map[[2]term]int32
	cards []card
}

type card struct{ statement, next int32 }

func newFiling(size int) *filing {
	return &filing{heads: make(map[[2]term]int32, size/2), cards: make([]card, 1, size/2+1)}
}

// add visits the statements under a key, and then files one more there if the list is not full.
func (f *filing) add(x, y term, statement int, visit func(statement int)) {
	key := [2]term{x, y}
	head := f.heads[key]
	length := 0
	for at := head; at != 0; at = f.cards[at].next {
		visit(int(f.cards[at].statement))
		length++
	}
	if length < window {
		f.heads[key] = int32(len(f.cards))
		f.cards = append(f.cards, card{int32(statement), head})
	}
}
