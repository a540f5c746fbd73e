package gate

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"poolgit/internal/git"
	"poolgit/internal/proptest"
)

// TestGraphAgreesWithSetsOfAncestors checks the short cuts against the definitions.
func TestGraphAgreesWithSetsOfAncestors(t *testing.T) {
	proptest.Check(t, 300, func(t *rapid.T) {
		var g Graph
		var ids []git.ID
		ancestors := map[git.ID]map[git.ID]bool{}
		for i := range rapid.IntRange(2, 25).Draw(t, "commits") {
			c := git.Commit{ID: git.ID(fmt.Sprint(i))}
			ancestors[c.ID] = map[git.ID]bool{c.ID: true}
			if i > 0 {
				recent := rapid.SampledFrom(ids[max(0, i-6):])
				c.Parents = rapid.SliceOfNDistinct(recent, 0, min(i, 3), rapid.ID).Draw(t, "parents")
			}
			for _, parent := range c.Parents {
				for id := range ancestors[parent] {
					ancestors[c.ID][id] = true
				}
			}
			g.add(c)
			ids = append(ids, c.ID)
		}
		for _, a := range ids {
			for _, b := range ids {
				if g.Leads(a, b) != ancestors[b][a] {
					t.Fatalf("Leads(%s, %s) is %v", a, b, g.Leads(a, b))
				}
				common := slices.DeleteFunc(slices.Clone(ids), func(id git.ID) bool {
					return !ancestors[a][id] || !ancestors[b][id]
				})
				want := slices.DeleteFunc(slices.Clone(common), func(id git.ID) bool {
					descends := func(later git.ID) bool { return later != id && ancestors[later][id] }
					return slices.ContainsFunc(common, descends)
				})
				got, known := g.mergeBases(a, []git.ID{b})
				slices.Reverse(got)
				if !known || !slices.Equal(got, want) {
					t.Fatalf("the merge bases of %s and %s are %v, want %v", a, b, got, want)
				}
			}
		}
	})
}
