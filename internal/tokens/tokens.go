// Package tokens counts o200k_base tokens, without the tokenizer's start-up.
//
// Building the vocabulary as a Go map takes longer than all the rest of a
// compile. So the vocabulary is derived from the tokenizer once, and kept as a
// flat table in a disposable file. Losing or damaging that file costs time and
// never changes a count. Special tokens count as the plain text they are.
package tokens

import (
	"math"
	"slices"
)

// longPiece is the length in bytes from which a piece goes to the tokenizer,
// whose merge is not quadratic. Words and clauses are far shorter.
const longPiece = 512

// A Counter counts tokens. It is for one goroutine at a time.
type Counter struct {
	vocabulary vocabulary
	merged     map[string]int // counts of the pieces seen that are not one token
}

// Load returns a Counter whose table is kept in the folder dir.
func Load(dir string) *Counter {
	return &Counter{vocabulary: loadVocabulary(dir), merged: make(map[string]int, 2048)}
}

// Count returns the number of tokens in text, which must be valid UTF-8.
//
// Counts add up across a line end that is followed by anything but white space
// or a slash, so a document can be counted block by block.
func (c *Counter) Count(text string) int {
	total := 0
	for text != "" {
		n := pieceLen(text)
		total += c.countPiece(text[:n])
		text = text[n:]
	}
	return total
}

func (c *Counter) countPiece(piece string) int {
	if len(piece) == 1 || c.vocabulary.rank(piece) != noRank {
		return 1
	}
	n, seen := c.merged[piece]
	if !seen {
		n = c.merge(piece)
		c.merged[piece] = n
	}
	return n
}

const noRank = math.MaxInt32

// merge runs byte-pair encoding: starting from single bytes, it joins the two
// neighbours that make the token of the lowest rank, until none make one.
func (c *Counter) merge(piece string) int {
	if len(piece) >= longPiece {
		return countSlowly(piece)
	}
	// Part i is piece[cuts[i]:cuts[i+1]]; ranks[i] is for parts i and i+1 joined.
	cuts := make([]int32, 0, 32)
	ranks := make([]int32, 0, 32)
	for i := range len(piece) + 1 {
		cuts = append(cuts, int32(i))
	}
	pair := func(i int) int32 { return c.vocabulary.rank(piece[cuts[i]:cuts[i+2]]) }
	for i := range len(piece) - 1 {
		ranks = append(ranks, pair(i))
	}
	for len(ranks) > 0 {
		lowest := slices.Min(ranks)
		if lowest == noRank {
			break
		}
		i := slices.Index(ranks, lowest)
		cuts = slices.Delete(cuts, i+1, i+2)
		ranks = slices.Delete(ranks, i, i+1)
		if i > 0 {
			ranks[i-1] = pair(i - 1)
		}
		if i < len(ranks) {
			ranks[i] = pair(i)
		}
	}
	return len(cuts) - 1
}
