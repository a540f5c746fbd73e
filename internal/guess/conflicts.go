package guess

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"poolgit/internal/item"
	"poolgit/internal/likeness"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
)

// seriesLength is how many sentences that differ only by a number are taken for a series, such as reports of runs.
const seriesLength = 4

// conflicts finds the pairs of items in which a sentence of one is opposed to a sentence of the other.
func (s *survey) conflicts() []finding {
	// Two items that share a sentence know both sides of it, as where each gives a rule and its exception.
	agreed := map[[2]int]bool{} // a statement, and an item that says the same
	others := map[int]int{}     // by statement, how many differ from it by a number
	for _, p := range s.pairs {
		if p.Relation&likeness.Number != 0 {
			others[p.First]++
			others[p.Second]++
		}
		if p.Relation&likeness.Same != 0 && s.item(p.First).Place.Gated() {
			agreed[[2]int{p.First, s.owners[p.Second]}] = true
			agreed[[2]int{p.Second, s.owners[p.First]}] = true
		}
	}
	var findings []finding
	listed := map[[2]string]bool{}
	for _, p := range s.pairs {
		a := s.item(p.First)
		b := s.item(p.Second)
		paths := [2]string{min(a.Path, b.Path), max(a.Path, b.Path)}
		switch {
		case p.Relation&likeness.Opposed == 0 || listed[paths] || !mayConflict(s.pool, a, b):
		case min(others[p.First], others[p.Second]) >= seriesLength-1 && p.Relation&likeness.Number != 0:
		case s.profile(p.Second).Conversation && !b.Place.Gated(): // What is said in passing is about one task.
		case agreed[[2]int{p.First, s.owners[p.Second]}] || agreed[[2]int{p.Second, s.owners[p.First]}]:
		default:
			listed[paths] = true
			f := s.finding(PossibleConflict, p.First, p.Second)
			f.Relation = p.Relation
			findings = append(findings, f)
		}
	}
	return findings
}

// mayConflict reports whether a conflict between two items would be worth reporting.
func mayConflict(pool *standing.Pool, a, b *standing.Item) bool {
	canonical := a.Tier() == tiers.TierCanonical || b.Tier() == tiers.TierCanonical
	return canonical && a.Path != b.Path && !knows(pool, a, b) && !knows(pool, b, a) && !apart(a, b)
}

// knows reports whether an item was written with another in mind: it contradicts, replaces or would
// revise the other, or it was checked against it.
func knows(pool *standing.Pool, it, other *standing.Item) bool {
	named := pool.Named(it, slices.Concat(it.Ties.Contradicts, it.Ties.Replaces))
	if it.Ties.Proposal != nil {
		named = append(named, it.Ties.Proposal.Into)
	}
	return it.RestsOn(other.Path) || tiers.NewPathSet(named...).Has(other.Path)
}

// apart reports whether two rules have scopes that never meet.
func apart(a, b *standing.Item) bool {
	x := scopeOf(a)
	y := scopeOf(b)
	disjoint := func(some, others []string, meet func(string, string) bool) bool {
		return len(some) > 0 && len(others) > 0 && !slices.ContainsFunc(some, func(one string) bool {
			return slices.ContainsFunc(others, func(other string) bool { return meet(one, other) })
		})
	}
	return disjoint(x.Paths, y.Paths, globsMeet) || disjoint(x.Actors, y.Actors, strings.EqualFold)
}

func scopeOf(it *standing.Item) item.Scope {
	if it.Reach() != tiers.ReachPush {
		return item.Scope{}
	}
	return it.Facts.Meta.Scope
}

// globsMeet reports whether two globs may match one path, going by their folders and their endings.
func globsMeet(a, b string) bool {
	ending := func(glob string) string { return glob[strings.LastIndexAny(glob, "*?]}")+1:] }
	folderA, _ := doublestar.SplitPattern(a)
	folderB, _ := doublestar.SplitPattern(b)
	nested := folderA == "." || folderB == "." || tiers.Within(folderA, folderB) || tiers.Within(folderB, folderA)
	bothEnd := strings.Contains(a, "*.") && strings.Contains(b, "*.")
	return nested && (!bothEnd || strings.HasSuffix(ending(a), ending(b)) || strings.HasSuffix(ending(b), ending(a)))
}
