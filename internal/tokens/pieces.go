package tokens

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A class is a set of the character classes in o200k_base's splitting pattern.
// Marks, and letters without case, are both upper and lower.
type class uint8

const (
	upper  class = 1 << iota // \p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}
	lower                    // \p{Ll}\p{Lm}\p{Lo}\p{M}
	number                   // \p{N}
	space                    // \s
	symbol                   // [^\s\p{L}\p{N}]
	lead                     // [^\r\n\p{L}\p{N}]: may stand before a word
)

func classOf(r rune) class {
	switch {
	case unicode.IsLower(r):
		return lower
	case r == '\r' || r == '\n':
		return space
	case unicode.IsSpace(r):
		return space | lead
	case unicode.IsUpper(r) || unicode.IsTitle(r):
		return upper
	case unicode.IsLetter(r):
		return upper | lower
	case unicode.IsNumber(r):
		return number
	case unicode.IsMark(r):
		return upper | lower | symbol | lead
	}
	return symbol | lead
}

// span returns the length of the run of class c at the start of s.
func span(s string, c class) int {
	for i, r := range s {
		if classOf(r)&c == 0 {
			return i
		}
	}
	return len(s)
}

// pieceLen returns the length of the first piece of s. No token crosses the
// end of a piece. The cases follow the pattern's alternatives, in order.
func pieceLen(s string) int {
	r, size := utf8.DecodeRuneInString(s)
	first := classOf(r)
	for _, word := range [...]func(string) int{lowerWordLen, upperWordLen} {
		if first&lead != 0 {
			if n := word(s[size:]); n > 0 {
				return size + n + contractionLen(s[size+n:])
			}
		}
		if n := word(s); n > 0 {
			return n + contractionLen(s[n:])
		}
	}
	if first&number != 0 {
		return numberLen(s)
	}
	rest := strings.TrimPrefix(s, " ")
	if n := span(rest, symbol); n > 0 {
		return len(s) - len(strings.TrimLeft(rest[n:], "\r\n/"))
	}
	return spaceLen(s)
}

// lowerWordLen matches upper* lower+.
func lowerWordLen(s string) int {
	n := span(s, upper)
	if tail := span(s[n:], lower); tail > 0 {
		return n + tail
	}
	return len(strings.TrimRightFunc(s[:n], func(r rune) bool { return classOf(r)&lower == 0 }))
}

// upperWordLen matches upper+, which is all that is left of upper+ lower*
// once lowerWordLen has failed.
func upperWordLen(s string) int { return span(s, upper) }

func contractionLen(s string) int {
	if !strings.HasPrefix(s, "'") {
		return 0
	}
	for _, ending := range [...]string{"'s", "'ſ", "'t", "'re", "'ve", "'m", "'ll", "'d"} {
		if len(s) >= len(ending) && strings.EqualFold(s[:len(ending)], ending) {
			return len(ending)
		}
	}
	return 0
}

// numberLen matches up to three digits.
func numberLen(s string) int {
	digits := 0
	for i, r := range s {
		if digits == 3 || !unicode.IsNumber(r) {
			return i
		}
		digits++
	}
	return len(s)
}

// spaceLen matches white space up to its last line end; or else all of it but
// the last character, which goes with what follows.
func spaceLen(s string) int {
	n := span(s, space)
	if end := strings.LastIndexAny(s[:n], "\r\n"); end >= 0 {
		return end + 1
	}
	if _, last := utf8.DecodeLastRuneInString(s[:n]); n < len(s) && n > last {
		return n - last
	}
	return n
}
