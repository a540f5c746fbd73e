package guess

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"path"
	"slices"
	"strings"

	"poolgit/internal/item"
	"poolgit/internal/likeness"
	"poolgit/internal/plain"
)

// A Digest stands for the words of an item, whatever its name, its frontmatter and its line ends.
type Digest uint64

// DigestOf returns the digest of an item's words.
func DigestOf(doc *item.Doc) Digest {
	sum := sha256.Sum256(plain.BodyKey(doc.Body))
	return Digest(binary.BigEndian.Uint64(sum[:]))
}

// isProse reports whether a file of that name holds sentences. A log or a table of data repeats itself by nature.
func isProse(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return item.Markdown(name) || slices.Contains([]string{"", ".txt", ".rst", ".adoc"}, extension)
}

// Sentences returns the sentences that guesses are made from. Of a saved conversation they are
// those of the person, since an agent repeats whatever it is told.
func Sentences(doc *item.Doc) []string {
	switch {
	case !isProse(doc.Path):
		return nil
	case isConversation(doc):
		return likeness.Sentences(item.Parse("", personsTurns(doc.Body)))
	}
	return likeness.Sentences(doc)
}

// The headings under which a saved conversation has each speaker's turns.
const (
	personHeading    = "## User"
	assistantHeading = "## Assistant"
	summaryHeading   = "## Summary of earlier turns"
)

func isConversation(doc *item.Doc) bool {
	first, _, _ := bytes.Cut(bytes.TrimSpace(doc.Body), []byte("\n"))
	return isTurn(first)
}

func isTurn(line []byte) bool {
	heading := string(bytes.TrimRight(line, "\r\n"))
	return heading == personHeading || heading == assistantHeading || heading == summaryHeading
}

// personsTurns returns what the person wrote. In a chat a line break ends a sentence, so each line is a paragraph.
func personsTurns(body []byte) []byte {
	var turns []byte
	isPersons := false
	for line := range bytes.Lines(body) {
		if isTurn(line) {
			isPersons = bytes.HasPrefix(line, []byte(personHeading))
		} else if isPersons {
			turns = append(append(turns, line...), '\n')
		}
	}
	return turns
}

// sessionOf returns the agent's session that an item was saved from, if it was.
// A conversation's parts and its summaries have the same one.
func sessionOf(ties *item.Ties) string {
	for _, source := range ties.Sources {
		words := strings.Fields(source)
		if len(words) >= 3 && words[len(words)-2] == "session" {
			return source
		}
	}
	return ""
}
