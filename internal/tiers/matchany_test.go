package tiers_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"poolgit/internal/proptest"
	"poolgit/internal/tiers"
)

func TestMatchAnyAgreesWithMatch(t *testing.T) {
	joined := func(parts ...string) *rapid.Generator[string] {
		return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(parts), 1, 3), func(names []string) string { return strings.Join(names, "/") })
	}
	glob := rapid.Custom(func(t *rapid.T) string {
		return rapid.SampledFrom([]string{"", "", "!", "./"}).Draw(t, "start") + joined("a", "A", "a.b", "b", "*", "**", "{a,b}").Draw(t, "pattern")
	})
	proptest.Check(t, 100, func(t *rapid.T) {
		paths := rapid.SliceOf(joined("a", "a.b", "a-b", "B")).Draw(t, "paths")
		globs := tiers.Globs(rapid.SliceOfN(glob, 0, 3).Draw(t, "globs"))
		if got := tiers.MatchAny(paths)(globs); got != slices.ContainsFunc(paths, globs.Match) {
			t.Fatalf("MatchAny says %v, and Match does not", got)
		}
	})
}
