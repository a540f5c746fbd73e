package item

import (
	"bufio"
	"bytes"
	"sync"

	"github.com/adrg/frontmatter"

	"poolgit/internal/fields"
)

// A block locates frontmatter in a text: the YAML is text[start:end], and the
// body begins at body. It is zero where there is none.
type block struct{ start, end, body int }

// readers spare the library from making a buffer for each file.
var readers = sync.Pool{New: func() any { return bufio.NewReader(nil) }}

// findBlock locates the frontmatter, or says why an opened block has no end.
func findBlock(text []byte) (found block, problem string) {
	opening := bytes.TrimLeft(text, " \t\r\n")
	if !bytes.HasPrefix(opening, []byte("---")) {
		return block{}, ""
	}
	line, _, _ := bytes.Cut(opening[3:], []byte("\n"))
	if len(bytes.TrimSpace(line)) > 0 {
		if line[0] == '\r' {
			return block{}, "lines end in a bare carriage return; save the file with LF or CRLF line ends"
		}
		return block{}, ""
	}
	dashes := len(text) - len(opening)
	head := opening[:min(len(opening), fields.MaxBytes)]
	// The library copies all that it is given, so it gets nothing past the first sure end.
	for _, end := range []string{"\n---\n", "\n---\r\n"} {
		if at := bytes.Index(head, []byte(end)); at >= 0 {
			head = head[:at+len(end)]
		}
	}
	// An indented --- belongs to a block scalar, but the library would close there.
	for _, indented := range []string{" ---", "\t---"} {
		if bytes.Contains(head, []byte(indented)) {
			head = bytes.ReplaceAll(head, []byte(indented), []byte(" ___"))
		}
	}
	size := 0
	format := frontmatter.NewFormat("---", "---", func(source []byte, _ any) error {
		size = len(source)
		return nil
	})
	in := readers.Get().(*bufio.Reader)
	defer readers.Put(in)
	in.Reset(bytes.NewReader(head))
	body, err := frontmatter.MustParse(in, nil, format)
	switch {
	case err != nil && len(opening) > len(head):
		return block{}, "the frontmatter has no closing --- line within the limit of 1 MiB; close or shorten it"
	case err != nil:
		return block{}, "the frontmatter is never closed; end it with a line that holds only ---"
	}
	start := dashes + len("---") + len(line) + 1
	return block{start, start + size, dashes + len(head) - len(body)}, ""
}
