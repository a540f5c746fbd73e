package item

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
)

// A mention is an @path in a body: the bytes that it takes up, and the path.
type mention struct {
	start, end int
	name       string
}

// Imports returns the paths that the body names as @path, outside code and comments.
func (d *Doc) Imports() []string {
	var imports []string
	for _, m := range d.mentions() {
		imports = append(imports, m.name)
	}
	slices.Sort(imports)
	return slices.Compact(imports)
}

// RewriteImports returns the body with each @path replaced by what rewrite makes
// of the path and of the text that names it. It may ask about one several times.
func (d *Doc) RewriteImports(rewrite func(name, text string) string) []byte {
	changes := func(m mention) bool {
		text := string(d.Body[m.start:m.end])
		return rewrite(m.name, text) != text
	}
	if !d.HasAt || !slices.ContainsFunc(mentionsIn(d.Body), changes) { // this spares finding the code
		return d.Body
	}
	var body []byte
	done := 0
	for _, m := range d.mentions() {
		body = append(body, d.Body[done:m.start]...)
		body = append(body, rewrite(m.name, string(d.Body[m.start:m.end]))...)
		done = m.end
	}
	return append(body, d.Body[done:]...)
}

func (d *Doc) mentions() []mention {
	if d.Binary && !Markdown(d.Path) || !d.HasAt { // an agent reads Markdown past a NUL
		return nil
	}
	return mentionsIn(blanked(d.Body, true))
}

func mentionsIn(text []byte) (found []mention) {
	offset := 0
	for line := range bytes.Lines(text) {
		if bytes.IndexByte(line, '@') >= 0 {
			found = appendMentions(found, string(line), offset)
		}
		offset += len(line)
	}
	return found
}

func appendMentions(found []mention, line string, offset int) []mention {
	const space = "\x00\x00" // stands for an escaped space while the line is cut into words
	prose := strings.ReplaceAll(line, `\ `, space)
	next := 0
	for word := range strings.FieldsSeq(prose) {
		start := next + strings.Index(prose[next:], word)
		next = start + len(word)
		lead, name, at := strings.Cut(word, "@")
		if !at {
			continue
		}
		last := []rune(" " + lead)
		if before := last[len(last)-1]; before < unicode.MaxASCII && !strings.ContainsRune(` *_~([{<>"':;,|`, before) {
			continue // an address, a version or a URL
		}
		name = name[:strings.IndexAny(name+"#", "#)]>|、。）」")]
		name = strings.TrimRight(name, `.,;:!?*_~"'`)
		if name != "" {
			start += offset + len(lead)
			found = append(found, mention{start, start + len("@") + len(name), strings.ReplaceAll(name, space, " ")})
		}
	}
	return found
}
