package likeness

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A script is a kind of character. A token is a run of one kind.
type script uint8

const (
	space script = iota
	mark
	letter
	digit
	ideograph
	katakana
	hiragana
)

func scriptOf(r rune) script {
	switch {
	case 'a' <= r && r <= 'z' || r == '_':
		return letter
	case '0' <= r && r <= '9':
		return digit
	case strings.ContainsRune(",;:()", r):
		return mark
	case r < utf8.RuneSelf:
		return space
	case unicode.Is(unicode.Han, r):
		return ideograph
	case unicode.Is(unicode.Katakana, r) || r == 'ー':
		return katakana
	case unicode.Is(unicode.Hiragana, r):
		return hiragana
	case unicode.IsLetter(r) || unicode.IsMark(r):
		return letter
	}
	return space
}

// A token is a word, a number or a mark, in lower case.
type token struct {
	text   string
	script script
}

// tokens appends the tokens of a sentence to a list.
func tokens(list []token, sentence string) []token {
	text := strings.ToLower(norm.NFKC.String(sentence))
	text = phrases().Replace(strings.ReplaceAll(text, "’", "'"))
	for text != "" {
		first, _ := utf8.DecodeRuneInString(text)
		kind := scriptOf(first)
		end := tokenEnd(text, kind)
		insideName := kind == mark && first == ':' && end < len(text) && text[end] != ' '
		if kind != space && !insideName {
			list = append(list, token{text[:end], kind})
		}
		text = text[end:]
	}
	return list
}

// tokenEnd returns the length of the token with which a text begins.
func tokenEnd(text string, kind script) int {
	count := 0
	for i, r := range text {
		count++
		next := scriptOf(r)
		switch {
		case i == 0:
		case kind == mark || kind == ideograph && count > 2: // Most words of ideographs have two.
			return i
		case next == kind || kind == letter && next == digit:
		case kind == digit && strings.ContainsRune(".,:-/", r) && startsWithDigit(text[i+1:]):
		default:
			return i
		}
	}
	return len(text)
}

func startsWithDigit(text string) bool { return text != "" && scriptOf(rune(text[0])) == digit }
