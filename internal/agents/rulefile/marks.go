package rulefile

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"poolgit/internal/item"
)

// The marks by which an export is told from what people wrote.
const (
	markStart  = item.MarkStart
	blockBegin = item.BlockBegin
	blockEnd   = item.BlockEnd
	// ExportMark is a line of every file that is an export as a whole.
	ExportMark = item.ExportMark
)

// Unmarked returns text in which nothing can pass for a mark.
func Unmarked(text string) string { return strings.ReplaceAll(text, markStart, `<!-- poolgit\:`) }

// Exported reports whether a file is an export as a whole.
func Exported(text []byte) bool { return len(linesThatAre(text, ExportMark)) > 0 }

// ExportedPart returns what poolgit wrote of a file. If its marks are damaged, that may be all of it.
func ExportedPart(text []byte) []byte {
	block, err := CutBlock(text)
	if err != nil || Exported(text) {
		return text
	}
	return text[len(block.Before) : len(text)-len(block.After)]
}

// A Block is a file cut around its exported block. Without one, all is Before.
type Block struct {
	Before, After []byte
	Found         bool
}

// CutBlock finds the exported block of a file.
func CutBlock(text []byte) (Block, error) {
	begins, ends := linesThatAre(text, blockBegin), linesThatAre(text, blockEnd)
	switch {
	case len(begins)+len(ends) == 0:
		return Block{Before: text}, nil
	case len(begins) != 1 || len(ends) != 1 || ends[0].start < begins[0].start:
		return Block{}, errors.New("its exported block is damaged; keep one line " + blockBegin +
			" and below it one line " + blockEnd + ", or remove both")
	}
	return Block{text[:begins[0].start], text[ends[0].end:], true}, nil
}

// With returns the file with this content between the marks, in its own line ends.
func (b Block) With(content string) []byte {
	return b.Replaced(blockBegin + "\n" + content + "\n" + blockEnd + "\n")
}

// Replaced returns the file with some lines in the place of the block and its marks.
func (b Block) Replaced(block string) []byte {
	if !b.Found && len(b.Before) > 0 {
		block = "\n" + block
		if !bytes.HasSuffix(b.Before, []byte("\n")) {
			block = "\n" + block
		}
	}
	if bytes.Contains(b.Without(), []byte("\r\n")) {
		block = strings.ReplaceAll(block, "\n", "\r\n")
	}
	return slices.Concat(b.Before, []byte(block), b.After)
}

// Without returns the file without its block, and the blank line that came with it.
func (b Block) Without() []byte {
	before := b.Before
	for _, end := range []string{"\n", "\r\n"} {
		if b.Found && len(b.After) == 0 && bytes.HasSuffix(before, []byte(end+end)) {
			before = before[:len(before)-len(end)]
		}
	}
	return slices.Concat(before, b.After)
}

type lineSpan struct{ start, end int }

func linesThatAre(text []byte, mark string) (found []lineSpan) {
	start := 0
	for line := range bytes.Lines(text) {
		if rest := bytes.TrimPrefix(line, []byte("\ufeff")); string(bytes.TrimRight(rest, " \t\r\n")) == mark {
			found = append(found, lineSpan{start + len(line) - len(rest), start + len(line)})
		}
		start += len(line)
	}
	return found
}
