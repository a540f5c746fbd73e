package item

import (
	"bytes"
	"errors"

	"github.com/adrg/frontmatter"

	"poolgit/internal/fields"
)

// A block locates frontmatter in a text: the YAML is text[start:end], and the
// body begins at body. It is zero where there is none.
type block struct{ start, end, body int }

const fence = "---"

// findBlock locates the frontmatter, or says why an opened block has no end.
func findBlock(text []byte) (found block, problem string) {
	rest := bytes.TrimLeft(text, " \t\r\n")
	firstLine, _, _ := bytes.Cut(rest, []byte("\n"))
	if string(bytes.TrimSpace(firstLine)) != fence || !bytes.HasPrefix(rest, []byte(fence)) {
		if bytes.HasPrefix(firstLine, []byte(fence+"\r")) {
			return block{}, "lines end in a bare carriage return; save the file with LF or CRLF line ends"
		}
		return block{}, ""
	}
	opening := len(text) - len(rest)
	limit := min(len(text), opening+fields.MaxBytes)
	for from := opening; ; {
		fenced := fencedLines(text[from:limit])
		switch {
		case fenced == nil && limit < len(text):
			return block{}, "the frontmatter has no closing --- line within the limit of 1 MiB; close or shorten it"
		case fenced == nil:
			return block{}, "the frontmatter is never closed; end it with a line that holds only ---"
		}
		closing := from + bytes.LastIndexByte(fenced[:len(fenced)-1], '\n') + 1
		if text[closing] != ' ' && text[closing] != '\t' {
			return block{start: opening + len(firstLine) + 1, end: closing, body: from + len(fenced)}, ""
		}
		// An indented --- is a line of a block scalar, so the search goes on from there.
		from = closing
	}
}

// errFound ends the library's reading at the closing fence, before it copies the body.
var errFound = errors.New("found")

// fencedLines returns a text's lines from its opening fence through the next fence, or nil if there is none.
func fencedLines(text []byte) (fenced []byte) {
	format := &frontmatter.Format{
		Start:           fence,
		End:             fence,
		UnmarshalDelims: true,
		Unmarshal: func(lines []byte, _ any) error {
			fenced = lines
			return errFound
		},
	}
	_, _ = frontmatter.MustParse(bytes.NewReader(text), nil, format) // Whether fenced is set tells the outcome.
	return fenced
}

// Fields lists the keys of the frontmatter, for readers of other tools' keys.
func (d *Doc) Fields() []fields.Field { return new(fields.Reader).Fields(d.top, nil) }
