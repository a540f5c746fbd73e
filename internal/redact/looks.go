package redact

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A lazyPattern is a regular expression that is compiled at its first use.
type lazyPattern struct {
	source   string
	once     sync.Once
	compiled *regexp.Regexp
}

func (p *lazyPattern) get() *regexp.Regexp {
	p.once.Do(func() { p.compiled = regexp.MustCompile(p.source) })
	return p.compiled
}

// matches reports whether the pattern matches somewhere in text.
func (p *lazyPattern) matches(text string) bool { return p.get().MatchString(text) }

// find returns the first match in text, or the empty string.
func (p *lazyPattern) find(text string) string { return p.get().FindString(text) }

func pattern(source string) *lazyPattern { return &lazyPattern{source: source} }

func isUpper(c byte) bool        { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool        { return 'a' <= c && c <= 'z' }
func isLetter(c byte) bool       { return isUpper(c) || isLower(c) }
func isDigit(c byte) bool        { return '0' <= c && c <= '9' }
func isAlphanumeric(c byte) bool { return isLetter(c) || isDigit(c) }

// holds reports whether some byte of text is of a class.
func holds(text string, class func(byte) bool) bool {
	for i := range len(text) {
		if class(text[i]) {
			return true
		}
	}
	return false
}

// runLength returns how many bytes at the start of text are of a class.
func runLength(text string, class func(byte) bool) int {
	n := 0
	for n < len(text) && class(text[n]) {
		n++
	}
	return n
}

// listed reports whether word is in a list whose words stand between spaces.
func listed(list, word string) bool { return strings.Contains(list, " "+word+" ") }

// followers lists, for each letter from a to z, the letters that often follow it in English and in names in code.
// These 235 of the 676 pairs make up 93% of the pairs in the words of Go's own source.
var followers = [26]string{
	"bcdfgiklmnprstuvy", "aeilorsu", "acehiklorstu", "adeilorsu", "acdefglmnpqrstvx", "aefiloru", "ehinorsu", "aeiot",
	"abcdefglmnoprstvz", "", "eis", "adeilostuy", "abeimopsu", "acdefgiknostuv", "bcdfgiklmnoprstuvw", "aehiloprstu",
	"u", "acdefgilmnorstuvy", "acehiopstuy", "acehiloprstuy", "abcefilmnprst", "aei", "aehior", "ept", "ps", "e",
}

// isSeparator reports whether c says nothing about how random the text around it is.
func isSeparator(c byte) bool { return c >= 0x80 || strings.IndexByte("_-./:()[]{}$<>, \"'`", c) >= 0 }

// isScrambled reports whether fewer than half of a text's neighbouring characters could be part of a word.
// In names and prose about nine in ten could, and in random letters and digits about one in five.
func isScrambled(text string) bool {
	pairs := 0
	natural := 0
	for i := 1; i < len(text); i++ {
		first, second := text[i-1], text[i]
		if isSeparator(first) || isSeparator(second) {
			continue
		}
		pairs++
		bothLetters := isLetter(first) && isLetter(second)
		newWord := isLower(first) && isUpper(second)
		if bothLetters && !newWord && strings.IndexByte(followers[first|0x20-'a'], second|0x20) >= 0 {
			natural++
		}
	}
	return pairs >= 5 && 2*natural < pairs
}

var (
	uuid = pattern(`(?i)^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)
	// technicalTerm matches the names of algorithms, types and standards, which mix letters and digits.
	technicalTerm = pattern(`(?i)base-?\d\d|sha-?\d|md5|utf-?\d|int\d|float\d|x\.?509|pkcs|rfc-?\d|aes-?\d|argon2|` +
		`pbkdf|oauth|ipv\d|25519|rsa-?\d|[ehpr]s(?:256|384|512)|` +
		`\d-(?:bit|byte|char|digit)|\bv?\d+\.\d|^0x[0-9a-f]{1,8}$`)
)

// looksRandom reports whether a value of at least some length seems to have been made by a machine.
func looksRandom(value string, length int) bool {
	if len(value) < length || !holds(value, isLetter) || !isScrambled(value) {
		return false
	}
	// Names and paths consist of short parts.
	parts := strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune("_-./: ", r) })
	hasLongPart := slices.ContainsFunc(parts, func(part string) bool { return len(part) >= min(length, 12) })
	isMixed := len(value) >= minLongRandom && kindChanges(value) >= len(value)/3 &&
		holds(value, isUpper) && holds(value, isLower)
	return hasLongPart || isMixed || uuid.matches(value)
}

// kindChanges counts how often a small letter, a capital or a digit is followed by one of the other two.
func kindChanges(text string) int {
	changes := 0
	for i := 1; i < len(text); i++ {
		first, second := text[i-1], text[i]
		sameKind := isLower(first) == isLower(second) && isDigit(first) == isDigit(second)
		if isAlphanumeric(first) && isAlphanumeric(second) && !sameKind {
			changes++
		}
	}
	return changes
}

// looksChosen reports whether a value is like the passwords that people think up, such as Summer2024 or hunter2!.
func looksChosen(value string) bool {
	hasExtra := holds(value, isDigit) || strings.ContainsAny(strings.Trim(value, "!@#$%&*"), "!#$%^&@")
	return len(value) >= 6 && holds(value, isLetter) && hasExtra &&
		!strings.Contains(value, " ") && !technicalTerm.matches(value)
}

// isDistinctive reports whether a secret is unlikely to turn up by chance, so that it can be removed everywhere.
func isDistinctive(secret string) bool {
	return looksRandom(secret, 12) || len(secret) >= 8 && looksChosen(secret)
}
