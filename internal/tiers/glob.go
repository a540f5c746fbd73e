package tiers

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"poolgit/internal/fields"
	"poolgit/internal/plain"
)

// Globs are doublestar patterns from the repository root. They match in any
// letter case, a folder stands for all that is in it, and a pattern that begins
// with "!" takes its matches away wherever it stands in the list. Brackets are a
// class of characters and also stand for themselves, so app/[slug] matches that folder.
type Globs []string

// CheckGlob says what is wrong with a pattern, if anything.
func CheckGlob(glob string) error {
	pattern, _ := normal(glob)
	switch {
	case !doublestar.ValidatePattern(pattern):
		return fmt.Errorf("%q is not a glob; close each [ and {", glob)
	case alternatives(pattern) > maxAlternatives:
		return fmt.Errorf("%q is over the limit of %d ways to fill in its braces; split it", glob, maxAlternatives)
	case slices.Contains(strings.Split(pattern, "/"), ".."):
		return fmt.Errorf("%q has a .. in it; write globs from the repository root", glob)
	case len(fields.Split(pattern)) > 1:
		list := strings.Join(fields.Split(glob), `", "`)
		return fmt.Errorf("%q holds a comma; write several globs as a list: [\"%s\"]", glob, list)
	}
	return nil
}

// maxAlternatives bounds the work of a match, which tries each way to fill in the braces.
const maxAlternatives = 4096

// alternatives multiplies the sizes of a pattern's brace groups, until that passes the limit.
func alternatives(pattern string) int {
	product := 1
	var open []int // the size so far of each group that is not yet closed
	for i := 0; i < len(pattern) && product <= maxAlternatives; i++ {
		switch last := len(open) - 1; {
		case pattern[i] == '\\':
			i++
		case pattern[i] == '{':
			open = append(open, 1)
		case pattern[i] == ',' && last >= 0:
			open[last]++
		case pattern[i] == '}' && last >= 0:
			product *= max(2, open[last])
			open = open[:last]
		}
	}
	return product
}

// ReadGlobs returns a field's valid patterns and reports the others.
func ReadGlobs(r *fields.Reader, f fields.Field) Globs {
	return slices.DeleteFunc(r.List(f), func(glob string) bool {
		err := CheckGlob(glob)
		if err != nil {
			r.Fail(f, "%v", err)
		}
		return err != nil
	})
}

// specials are the characters that Literal puts in a class of their own.
const specials = "*?[{,"

// Literal returns a glob that matches just this path.
func Literal(path string) string {
	var b strings.Builder
	for i, c := range path {
		switch {
		case strings.ContainsRune(specials, c):
			b.WriteString("[" + string(c) + "]")
		case c == '\\':
			b.WriteString(`[\\]`)
		case c == '}' || c == '!' && i == 0:
			b.WriteString(`\` + string(c))
		default:
			b.WriteRune(c)
		}
	}
	return b.String()
}

// Match reports whether a pattern matches the path and no "!" pattern does.
func (g Globs) Match(path string) bool {
	included, excluded := g.judge(plain.Fold(path))
	return included && !excluded
}

// MayHold reports whether a path inside the folder could match.
func (g Globs) MayHold(dir string) bool { return g.reach(dir, false) }

// ExceptsIn reports whether a "!" pattern could match a path inside the folder.
func (g Globs) ExceptsIn(dir string) bool { return g.reach(dir, true) }

func (g Globs) reach(dir string, negated bool) bool {
	dir = plain.Fold(dir)
	for _, glob := range g {
		if pattern, negative := normal(glob); negative == negated && overlap(base(pattern), dir) {
			return true
		}
	}
	return false
}

func (g Globs) judge(folded string) (included, excluded bool) {
	for _, glob := range g {
		pattern, negative := normal(glob)
		if Within(folded, base(pattern)) && matches(pattern, folded) {
			included = included || !negative
			excluded = excluded || negative
		}
	}
	return included, excluded
}

// Within reports whether path is dir or lies in it. The root is "" or ".".
func Within(path, dir string) bool {
	if dir == "" || dir == "." {
		return true
	}
	rest, begins := strings.CutPrefix(path, dir)
	return begins && (rest == "" || rest[0] == '/')
}

func overlap(a, b string) bool { return Within(a, b) || Within(b, a) }
