package claims

import (
	"bytes"
	"io"
	"slices"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"poolgit/internal/agents/rulefile"
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/snapshot"
)

// A phrase is the text of a claim, cut at its white space.
type phrase [][]byte

func phraseOf(text string) phrase { return bytes.Fields([]byte(text)) }

// lineIn returns the first line of a text on which the phrase begins, or zero. Any run of white
// space equals any other, and a match does not begin or end inside a word.
func (p phrase) lineIn(text []byte) int {
	for _, part := range p {
		if !bytes.Contains(text, part) {
			return 0
		}
	}
	for from := 0; ; from++ {
		found := bytes.Index(text[from:], p[0])
		if found < 0 {
			return 0
		}
		from += found
		if end := p.endFrom(text, from); end > 0 && !insideWord(text, from) && !insideWord(text, end) {
			return 1 + bytes.Count(text[:from], []byte("\n"))
		}
	}
}

// endFrom returns the offset after the phrase if it begins at start, or zero.
func (p phrase) endFrom(text []byte, start int) int {
	rest := text[start+len(p[0]):]
	for _, part := range p[1:] {
		trimmed := bytes.TrimLeftFunc(rest, unicode.IsSpace)
		if len(trimmed) == len(rest) || !bytes.HasPrefix(trimmed, part) {
			return 0
		}
		rest = trimmed[len(part):]
	}
	return len(text) - len(rest)
}

func insideWord(text []byte, offset int) bool {
	before, _ := utf8.DecodeLastRune(text[:offset])
	after, _ := utf8.DecodeRune(text[offset:])
	return inWord(before) && inWord(after) || atDecimalPoint(text, offset) || atDecimalPoint(text, offset-1)
}

// atDecimalPoint reports whether the byte at an offset is the first point of a number, so that 15 is not found in 15.5.
// A later point parts a version, and 1.26 is found in 1.26.3.
func atDecimalPoint(text []byte, offset int) bool {
	if offset < 1 || offset+1 >= len(text) || text[offset] != '.' || !unicode.IsDigit(rune(text[offset+1])) {
		return false
	}
	beforeNumber := bytes.TrimRight(text[:offset], "0123456789")
	return len(beforeNumber) < offset && !bytes.HasSuffix(beforeNumber, []byte("."))
}

// inWord reports whether a character joins its neighbours in a word. Scripts that are written without spaces do not.
func inWord(r rune) bool {
	if r == 'ー' || r >= utf8.RuneSelf && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai) {
		return false
	}
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

// withoutExport blanks what poolgit wrote into a surface. That repeats items, each with its own claims.
func withoutExport(text []byte) []byte {
	exported := rulefile.ExportedPart(text)
	if len(exported) == 0 {
		return text
	}
	return bytes.Replace(text, exported, bytes.Repeat([]byte("\n"), bytes.Count(exported, []byte("\n"))), 1)
}

// withoutClaims blanks an item's own holds_while. Otherwise two items with one entry would each be the
// other's witness: a "has" would outlive the code, and a "lacks" could never hold.
func withoutClaims(name string, text []byte) []byte {
	doc := item.Parse(name, text)
	if len(doc.HoldsWhile) == 0 {
		return text
	}
	e := item.Edit(name, text)
	e.SetList(item.KeyHoldsWhile, nil)
	rest, err := e.Bytes()
	if err != nil || !bytes.HasSuffix(rest, doc.Body) {
		return text
	}
	// The body keeps its line numbers.
	newline := []byte("\n")
	lost := max(0, bytes.Count(text, newline)-bytes.Count(rest, newline))
	return slices.Concat(rest[:len(rest)-len(doc.Body)], bytes.Repeat(newline, lost), doc.Body)
}

// readTexts hands each of some regular files to read, decoded, in any order. Binary files are left out.
func readTexts(archive snapshot.Reader, files []git.File, read func(i int, text []byte)) {
	decoded := func(i int, data []byte) {
		if text := plain.Decode(data); !plain.Binary(text) {
			read(i, norm.NFC.Bytes(text))
		}
	}
	ids := make([]git.ID, len(files))
	for i, f := range files {
		ids[i] = f.ID
	}
	var large []int
	archive.Blobs(ids, func(i int, data []byte, size int) {
		if size == len(data) {
			decoded(i, data)
		} else if !plain.Binary(plain.Decode(data[:8000])) {
			large = append(large, i)
		}
	})
	for _, i := range large {
		archive.Stream(ids[i], func(r io.Reader) {
			data, _ := io.ReadAll(r) // The store keeps the error.
			decoded(i, data)
		})
	}
}
