package plain

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/unicode/norm"
)

// NFC returns the composed form of a name, so that names which look alike compare equal.
func NFC(name string) string {
	if ASCII(name) {
		return name
	}
	return norm.NFC.String(name)
}

// Fold returns the form under which macOS and Windows take two names for one.
func Fold(name string) string {
	if ASCII(name) {
		return strings.ToLower(name)
	}
	return strings.ToLower(strings.ToUpper(norm.NFC.String(name)))
}

// ASCII reports whether s holds only ASCII characters.
func ASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// Nearest returns up to limit names that word may be a slip for, the closest first.
// A path is also close to another whose last part is.
func Nearest(word string, names []string, limit int) []string {
	type match struct {
		name     string
		distance int
	}
	stem := func(s string) string { return strings.TrimSuffix(path.Base(s), path.Ext(s)) }
	word = Fold(word[:min(len(word), 256)])
	var matches []match
	for _, name := range names {
		folded := Fold(name)
		near := levenshtein.ComputeDistance(stem(word), stem(folded))
		if near > max(2, len(stem(word))/3) && (len(stem(word)) <= 3 || !strings.Contains(folded, stem(word))) {
			continue
		}
		// Any two very short names are near each other, so for those the folders must be too.
		if far := levenshtein.ComputeDistance(word, folded); len(stem(word)) > 2 || near == 0 || far <= 2 {
			matches = append(matches, match{name, near + far})
		}
	}
	slices.SortFunc(matches, func(a, b match) int {
		return cmp.Or(cmp.Compare(a.distance, b.distance), cmp.Compare(a.name, b.name))
	})
	var nearest []string
	for _, m := range matches[:min(limit, len(matches))] {
		nearest = append(nearest, m.name)
	}
	return nearest
}

// Suggest returns "; did you mean X?" for the nearest names, or nothing.
func Suggest(word string, names []string, limit int) string {
	nearest := Nearest(word, names, limit)
	if len(nearest) == 0 {
		return ""
	}
	return "; did you mean " + Line(strings.Join(nearest, " or ")) + "?"
}

// OneSlip reports whether two words differ by one letter.
func OneSlip(a, b string) bool {
	return max(len(a)-len(b), len(b)-len(a)) <= 1 && levenshtein.ComputeDistance(a, b) == 1
}

// FreeName returns stem+ending if that is not taken, or else the first of stem-2+ending,
// stem-3+ending and so on that is not.
func FreeName(stem, ending string, taken func(name string) bool) string {
	name := stem + ending
	for number := 2; taken(name); number++ {
		name = stem + "-" + strconv.Itoa(number) + ending
	}
	return name
}
