package search

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// maxWord is the length in bytes past which a run of letters is not language.
// It is kept as one word, cut to this length.
const maxWord = 64

// A word is a unit of text as it is written, before stemming.
type word struct {
	text string
	at   int // byte offset in the normalised text
	pos  int // words before it
	role role
}

// isUnspaced reports whether the word is one or two characters of a script without spaces.
func (w word) isUnspaced() bool {
	first, _ := utf8.DecodeRuneInString(w.text)
	return isUnspaced(first)
}

type role uint8

const (
	simple   role = iota // a word, a part of an identifier, or two characters of unspaced text
	compound             // an identifier as a whole; it shares its position with its first part
	lone                 // an ideograph or a Hangul syllable between other kinds of character
	inner                // one among others of its kind
)

// normalise makes one spelling of each character: half and full width, NFD.
func normalise(text string) string { return norm.NFKC.String(text) }

// A scanner cuts normalised text into words.
type scanner struct {
	pos  int
	emit func(word)
}

func (s *scanner) scan(text string) {
	for at := 0; at < len(text); {
		end := at
		for end < len(text) && 'a' <= text[end] && text[end] <= 'z' {
			end++
		}
		if end > at && end < len(text) && text[end] == ' ' && end-at <= maxWord { // most words
			s.next(text, at, end)
			at = end + 1
			continue
		}
		r, size := utf8.DecodeRuneInString(text[at:])
		switch {
		case isSpaced(r):
			end = runEnd(text, end, func(r rune) bool { return r == '_' || isSpaced(r) })
			s.identifier(text, at, end)
		case isUnspaced(r):
			end = runEnd(text, at, isUnspaced)
			s.unspaced(text, at, end)
		default:
			end = at + size
		}
		at = end
	}
}

func (s *scanner) next(text string, at, end int) {
	s.emit(word{text[at:end], at, s.pos, simple})
	s.pos++
}

// identifier emits the parts of camelCase, snake_case or oauth2, and the whole.
func (s *scanner) identifier(text string, at, end int) {
	if isOpaque(text[at:end]) {
		s.emit(word{strings.ToValidUTF8(text[at:min(end, at+maxWord)], ""), at, s.pos, simple})
		s.pos++
		return
	}
	for first := true; at < end; first = false {
		cut := at + partLen(text[at:end])
		if first && cut < end {
			s.emit(word{text[at:end], at, s.pos, compound})
		}
		s.next(text, at, cut)
		at = end - len(strings.TrimLeft(text[cut:end], "_"))
	}
}

// isOpaque reports whether a run of letters is a hash or an encoding, whose parts
// mean nothing: it is too long, or long with digits strewn through it.
func isOpaque(s string) bool {
	if len(s) <= 16 || len(s) > maxWord {
		return len(s) > maxWord
	}
	return !strings.Contains(s, "_") && len(strings.FieldsFunc(s, unicode.IsDigit)) > 3
}

// partLen returns the length of the first part of an identifier.
func partLen(s string) int {
	var before rune
	for i, r := range s {
		switch {
		case i == 0:
		case r == '_':
			return i
		case unicode.IsUpper(r) && !unicode.IsUpper(before) && !unicode.IsDigit(before):
			return i
		case unicode.IsUpper(r) && startsLowerPair(s[i+utf8.RuneLen(r):]): // HTTPServer, but not URLs
			return i
		case unicode.IsDigit(r) && i >= 3 && endsInNumber(s, i): // oauth2, but not s3 or i18n
			return i
		}
		before = r
	}
	return len(s)
}

// endsInNumber reports whether s has nothing but digits from an offset on, and none before it.
func endsInNumber(s string, from int) bool {
	return strings.IndexFunc(s, unicode.IsDigit) == from && strings.Trim(s[from:], "0123456789") == ""
}

func startsLowerPair(s string) bool {
	first, size := utf8.DecodeRuneInString(s)
	second, _ := utf8.DecodeRuneInString(s[size:])
	return unicode.IsLower(first) && unicode.IsLower(second)
}

// unspaced emits every pair of neighbouring characters, and alone each
// character that can be a word.
func (s *scanner) unspaced(text string, start, end int) {
	var before rune
	for at := start; at < end; s.pos++ {
		r, size := utf8.DecodeRuneInString(text[at:end])
		after, afterSize := utf8.DecodeRuneInString(text[at+size : end])
		switch {
		case isLogogram(r) && (isLogogram(before) || isLogogram(after)):
			s.emit(word{text[at : at+size], at, s.pos, inner})
		case isLogogram(r) || size == end-start:
			s.emit(word{text[at : at+size], at, s.pos, lone})
		}
		if afterSize > 0 {
			s.emit(word{text[at : at+size+afterSize], at, s.pos, simple})
		}
		before = r
		at += size
	}
}

func runEnd(text string, at int, in func(rune) bool) int {
	for i, r := range text[at:] {
		if !in(r) {
			return at + i
		}
	}
	return len(text)
}

// isSpaced reports whether r belongs in a word of a script that uses spaces.
func isSpaced(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9'
	}
	return unicode.In(r, unicode.L, unicode.N, unicode.Mc, unicode.Mn) &&
		!isUnspaced(r) && !unicode.Is(unicode.Variation_Selector, r)
}

// isUnspaced reports whether r is of a script where spaces do not mark words.
func isUnspaced(r rune) bool {
	return r >= 0xe00 && (r == 'ー' || unicode.In(r,
		unicode.Hiragana, unicode.Katakana, unicode.Han, unicode.Hangul,
		unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}

func isLogogram(r rune) bool { return unicode.In(r, unicode.Han, unicode.Hangul) }
