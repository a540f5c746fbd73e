// Package textdiff lists the lines in which two texts differ, for people to read.
// No verdict depends on it.
package textdiff

import (
	"strings"
	"time"

	"github.com/go-git/go-git/v5/utils/diff"
	"github.com/sergi/go-diff/diffmatchpatch"

	"poolgit/internal/plain"
)

// patience bounds the search for a short difference; past it a longer one serves.
const patience = time.Second

// Marked returns the removed lines after "- " and the added ones after "+ ".
// Blank lines, trailing space and line ends are set aside.
func Marked(old, now []byte) []string {
	if plain.Binary(old) || plain.Binary(now) {
		return nil
	}
	marks := map[diffmatchpatch.Operation]string{diffmatchpatch.DiffDelete: "- ", diffmatchpatch.DiffInsert: "+ "}
	var lines []string
	parts := diff.DoWithTimeout(string(plain.BodyKey(old))+"\n", string(plain.BodyKey(now))+"\n", patience)
	for _, part := range parts {
		for line := range strings.SplitSeq(part.Text, "\n") {
			if marks[part.Type] != "" && line != "" {
				lines = append(lines, marks[part.Type]+line)
			}
		}
	}
	return lines
}
