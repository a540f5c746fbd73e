package plain

import (
	"strings"
	"unicode"
)

// Slug returns the first words of a title as part of a file name.
func Slug(title string) string {
	const limit = 48
	words := strings.FieldsFunc(strings.ToLower(NFC(title)), func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.N, unicode.Mn, unicode.Mc)
	})
	slug := []rune(strings.Join(words[:min(len(words), 8)], "-"))
	if len(slug) == 0 {
		return "note"
	}
	return strings.TrimRight(string(slug[:min(len(slug), limit)]), "-")
}
