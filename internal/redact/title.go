package redact

import (
	"strings"
)

var (
	marks = pattern(mark + `\([\w-]+\)`)
	// titleWord matches a run of printable ASCII, since other scripts put no space around a pasted key.
	titleWord = pattern(`[!-~]{12,}`)
	tokenPart = pattern(`[\w+/=-]{12,}`)
)

// Title returns a line that is fit to become a title or a file's name. Its secrets are left out, and so is
// every long word that looks random, in case it is a secret that no rule knows. Call it before the line is
// cut short, because half of a secret is not recognised.
func Title(line string) string {
	All(&line)
	line = marks.get().ReplaceAllString(line, "")
	line = titleWord.get().ReplaceAllStringFunc(line, func(word string) string {
		if isRandomWord(word) {
			return ""
		}
		return tokenPart.get().ReplaceAllStringFunc(word, func(part string) string {
			if isRandomWord(part) {
				return ""
			}
			return part
		})
	})
	return strings.Join(strings.Fields(line), " ")
}

// isRandomWord is looksRandom for a word without a name beside it. Dates and numbered names such as
// IMG20240131 do not count: they seldom change from one kind of character to another.
func isRandomWord(word string) bool {
	isVaried := kindChanges(word) >= 3 || !holds(word, isDigit)
	return isVaried && looksRandom(word, minRandom) && !strings.Contains(word, "://")
}
