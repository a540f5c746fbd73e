package tiers

import (
	"cmp"
	"index/suffixarray"
	"iter"
	"slices"
	"strings"

	"poolgit/internal/plain"
)

// An Index is for trying many globs on many paths. Each glob meets only the paths that begin
// as it does or, once that has proved slow, those that hold the rarest of its literal parts.
type Index struct {
	folded []string // sorted
	places []int    // for each of those, its place among the paths as they were given

	tried    int // how many paths globs have met so far
	suffixes *suffixarray.Index
	starts   []int // where each folded path begins in the text that suffixes covers
}

// NewIndex indexes paths.
func NewIndex(paths []string) *Index {
	x := &Index{folded: make([]string, len(paths)), places: make([]int, len(paths))}
	for i, path := range paths {
		x.folded[i] = plain.Fold(path)
		x.places[i] = i
	}
	slices.SortFunc(x.places, func(a, b int) int { return cmp.Compare(x.folded[a], x.folded[b]) })
	slices.Sort(x.folded)
	return x
}

// Matching yields the places of the paths that the globs match, in ascending order.
func (x *Index) Matching(g Globs) iter.Seq[int] {
	var candidates []int
	for _, glob := range g {
		if pattern, negative := normal(glob); !negative {
			candidates = append(candidates, x.candidates(pattern)...)
		}
	}
	slices.SortFunc(candidates, func(a, b int) int { return x.places[a] - x.places[b] })
	return func(yield func(int) bool) {
		for _, i := range slices.Compact(candidates) {
			if included, excluded := g.judge(x.folded[i]); included && !excluded && !yield(x.places[i]) {
				return
			}
		}
	}
}

// Any reports whether the globs match one of the paths.
func (x *Index) Any(g Globs) bool {
	for range x.Matching(g) {
		return true
	}
	return false
}

func (x *Index) candidates(pattern string) []int {
	first, _ := slices.BinarySearch(x.folded, base(pattern))
	end, _ := slices.BinarySearch(x.folded, base(pattern)+"\xff")
	// Sorting the suffixes costs about as much as meeting every path ten times.
	const fewPaths, sortingCost = 32, 10
	if end-first > fewPaths && x.tried > sortingCost*len(x.folded) {
		if holders, found := x.holders(pattern, end-first); found {
			return holders
		}
	}
	x.tried += end - first
	all := make([]int, end-first)
	for i := range all {
		all[i] = first + i
	}
	return all
}

// holders returns the paths that hold the rarest literal part of a pattern, if they are fewer than limit.
func (x *Index) holders(pattern string, limit int) (holders []int, found bool) {
	if x.suffixes == nil {
		var text []byte
		for _, path := range x.folded {
			x.starts = append(x.starts, len(text))
			text = append(append(text, path...), 0)
		}
		x.suffixes = suffixarray.New(text)
	}
	for _, part := range literalParts(pattern) {
		if offsets := x.suffixes.Lookup([]byte(part), limit); len(offsets) < limit {
			holders = offsets
			found = true
			limit = len(offsets)
		}
	}
	for i, offset := range holders {
		next, _ := slices.BinarySearch(x.starts, offset+1)
		holders[i] = next - 1
	}
	return holders, found
}

// literalParts returns texts that every match of a pattern holds, the longest first.
func literalParts(pattern string) []string {
	if open := strings.IndexAny(pattern, `[{\`); open >= 0 {
		tail := ""
		if !strings.Contains(pattern, `\`) {
			tail = pattern[strings.LastIndexAny(pattern, "[]{}")+1:]
		}
		pattern = pattern[:open] + "*" + tail
	}
	var parts []string
	for part := range strings.FieldsFuncSeq(pattern, func(r rune) bool { return r == '*' || r == '?' }) {
		if bare := strings.Trim(part, "/"); bare != "" { // The slash beside a ** may match nothing.
			parts = append(parts, bare)
		}
	}
	slices.SortFunc(parts, func(a, b string) int { return len(b) - len(a) })
	return parts
}

// Reaching returns MayHold in a form that is quick for many globs.
func (g Globs) Reaching() func(dir string) bool {
	bases, above := PathSet{}, PathSet{}
	for _, glob := range g {
		if pattern, negative := normal(glob); !negative {
			start := KeyOf(cmp.Or(base(pattern), "."))
			bases[start] = true
			for folder := range start.Enclosing {
				above[folder] = true
			}
		}
	}
	return func(dir string) bool { return above.Has(plain.Fold(dir)) || bases.Covers(plain.Fold(dir)) }
}
