package gate

import (
	"maps"
	"slices"

	"poolgit/internal/git"
)

// The marks with which mergeBases paints commits.
const (
	fromOne    = 1 << iota // the one commit leads here
	fromOthers             // one of the others does
	belowBase              // it lies behind a base that has been found, so it cannot be a best one
)

// mergeBases returns the best common ancestors of one commit and a merge of the
// others. It reports false if the answer lies outside the graph.
//
// It walks from the newest commit to the oldest, handing each commit's marks to its parents:
//
//	A ── B ── C ── one
//	      \
//	       D ── other
//
// C is marked fromOne and D fromOthers. B gets both, so it is a base, and it hands belowBase on
// to A. The walk ends when every marked commit that is still ahead is below a base.
func (g *Graph) mergeBases(one git.ID, others []git.ID) (bases []git.ID, known bool) {
	marks := map[int32]int{g.index[one]: fromOne}
	for _, other := range others {
		marks[g.index[other]] |= fromOthers
	}
	undecided := func(mark int) bool { return mark != 0 && mark&belowBase == 0 }
	ahead := len(marks) // how many undecided commits the walk has still to reach
	metOutside := false
	for at := slices.Max(slices.Collect(maps.Keys(marks))); ahead > 0; at-- {
		node := g.Nodes[at]
		mark := marks[at]
		if mark == 0 {
			continue
		}
		if undecided(mark) {
			ahead--
			metOutside = metOutside || node.Outside
			if mark == fromOne|fromOthers {
				bases = append(bases, node.ID)
				mark |= belowBase
			} else if node.Outside {
				return nil, false
			}
		}
		for _, parent := range node.Parents {
			if undecided(marks[parent]) {
				ahead--
			}
			marks[parent] |= mark
			if undecided(marks[parent]) {
				ahead++
			}
		}
	}
	return bases, len(bases) < 2 || !metOutside
}
