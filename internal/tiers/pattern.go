package tiers

import (
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"poolgit/internal/plain"
)

// matches tries a pattern's brackets as classes, as themselves, and as themselves in the
// folders alone, which is how app/[slug]/*.[jt]s is meant.
func matches(pattern, folded string) bool {
	if matchesAsWritten(pattern, folded) {
		return true
	}
	if !strings.Contains(pattern, "[") || !strings.Contains(folded, "[") {
		return false
	}
	folders, name := path.Split(pattern)
	return matchesAsWritten(escapeBrackets(pattern), folded) || matchesAsWritten(escapeBrackets(folders)+name, folded)
}

// escapeBrackets returns a pattern whose brackets stand for themselves. Escapes stay as they are,
// and so do the classes of one special character that Literal writes.
func escapeBrackets(pattern string) string {
	var b strings.Builder
	for rest := pattern; rest != ""; {
		length := 1
		switch {
		case strings.HasPrefix(rest, `[\\]`):
			length = 4
		case len(rest) > 2 && rest[0] == '[' && strings.IndexByte(specials, rest[1]) >= 0 && rest[2] == ']':
			length = 3
		case len(rest) > 1 && rest[0] == '\\':
			length = 2
		case rest[0] == '[':
			b.WriteByte('\\')
		}
		b.WriteString(rest[:length])
		rest = rest[length:]
	}
	return b.String()
}

func matchesAsWritten(pattern, folded string) bool {
	// A last part with a wildcard, as in src/*, names files and not the folders beside them.
	last := pattern[strings.LastIndexByte(pattern, '/')+1:]
	return doublestar.MatchUnvalidated(pattern, folded) ||
		!strings.Contains(last, "*") && doublestar.MatchUnvalidated(pattern+"/**", folded)
}

// normal returns a pattern as it is matched. A backslash that escapes nothing
// is a Windows separator.
func normal(glob string) (pattern string, negative bool) {
	pattern, negative = strings.CutPrefix(plain.Fold(glob), "!")
	if strings.Contains(pattern, `\`) && !strings.Contains(pattern, "/") && !strings.ContainsAny(pattern, "![]{}") {
		pattern = strings.ReplaceAll(pattern, `\`, "/")
	}
	pattern = strings.Trim(strings.TrimPrefix(pattern, "./"), "/")
	if pattern == "" || pattern == "." {
		pattern = "**"
	}
	return pattern, negative
}

// base returns the part of a pattern that comes before any wildcard, in whole names.
func base(pattern string) string {
	wild := strings.IndexAny(pattern, `*?[{\`)
	if wild < 0 {
		return pattern
	}
	return pattern[:max(0, strings.LastIndexByte(pattern[:wild], '/'))]
}
