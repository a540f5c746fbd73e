package search

import (
	"cmp"
	"math"
	"slices"
)

// A Result is the answer to a query.
type Result struct {
	Hits []Hit // best first, and otherwise in the corpus's order
	// Idle says that the query's text names nothing to look up in the visible entries, as with "thanks" or
	// "try again". It can have hits all the same. Phrases and Also play no part in this.
	Idle bool

	matcher
	bodies []uint64
}

// A Hit is an entry that matches a query.
type Hit struct {
	Entry int
	Score float64
}

// NoResult is the answer to no query. By it a text's best passages are its first.
func NoResult() *Result { return &Result{Idle: true, matcher: newMatcher(NewQuery(""), nil)} }

// BodyDigest is the same for entries, hits or not, whose bodies differ only in
// line ends and in the space around them. It is zero for an empty body.
func (r *Result) BodyDigest(entry int) uint64 { return r.bodies[entry] }

// A Lead is a hit, and other entries that someone who finds it should see.
type Lead struct {
	From Hit
	To   []int
}

// leadShare is the part of its score that a hit passes on to a single entry.
const leadShare = 0.9

// Follow makes hits of the entries that the leads point to. Each one's score moves towards that of the
// hit, and less far when the hit leads to many, as a long conversation may.
func (r *Result) Follow(leads []Lead) {
	if len(leads) == 0 {
		return
	}
	own := make([]float64, len(r.bodies))
	for _, hit := range r.Hits {
		own[hit.Entry] = hit.Score
	}
	raised := map[int]float64{}
	for _, lead := range leads {
		share := leadShare / math.Sqrt(float64(len(lead.To)))
		for _, entry := range lead.To {
			if gap := lead.From.Score - own[entry]; gap > 0 {
				raised[entry] = max(raised[entry], own[entry]+share*gap)
			}
		}
	}
	// The hits are many and in order, so the few that move are put in their places without a sort.
	r.Hits = slices.DeleteFunc(r.Hits, func(hit Hit) bool { return raised[hit.Entry] > 0 })
	for entry, score := range raised {
		hit := Hit{entry, score}
		place, _ := slices.BinarySearchFunc(r.Hits, hit, bestFirst)
		r.Hits = slices.Insert(r.Hits, place, hit)
	}
}

func bestFirst(a, b Hit) int {
	if a.Score != b.Score {
		return cmp.Compare(b.Score, a.Score)
	}
	return a.Entry - b.Entry
}
