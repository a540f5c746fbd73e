package tiers_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"poolgit/internal/proptest"
	"poolgit/internal/tiers"
)

func TestAnIndexMatchesAsGlobsDo(t *testing.T) {
	var paths []string
	names := []string{"a", "B", "ab", "a.go", "[a]", "é"}
	for _, first := range names {
		paths = append(paths, first)
		for _, second := range names {
			paths = append(paths, first+"/"+second, first+"/x/"+second)
		}
	}
	index := tiers.NewIndex(paths)
	parts := append([]string{"**", "**", "*", "*.go", "a*", "{a,x}", "{a/x,b}", "?b", "[ab]"}, names...)
	glob := rapid.Custom(func(t *rapid.T) string {
		sign := rapid.SampledFrom([]string{"", "", "", "!"}).Draw(t, "sign")
		return sign + strings.Join(rapid.SliceOfN(rapid.SampledFrom(parts), 1, 3).Draw(t, "parts"), "/")
	})
	proptest.Check(t, 500, func(t *rapid.T) {
		globs := tiers.Globs(rapid.SliceOfN(glob, 1, 2).Draw(t, "globs"))
		var want []int
		for i, path := range paths {
			if globs.Match(path) {
				want = append(want, i)
			}
			if globs.Reaching()(path) != globs.MayHold(path) {
				t.Fatalf("Reaching and MayHold differ on %s", path)
			}
		}
		if got := slices.Collect(index.Matching(globs)); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
