package item

import (
	"bytes"
	"cmp"
	"path"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// titleWindow is how far into a body its first heading is looked for.
const titleWindow = 8 << 10

// Heading returns the item's title: its title key, else its first heading, else its file name.
func (d *Doc) Heading() string {
	if d.Title != "" {
		return d.Title
	}
	return cmp.Or(d.firstHeading(), strings.TrimSuffix(path.Base(d.Path), path.Ext(d.Path)))
}

// HasHeading reports whether the body has a heading that can serve as a title.
func (d *Doc) HasHeading() bool { return d.firstHeading() != "" }

func (d *Doc) firstHeading() string {
	if !Markdown(d.Path) || d.Binary {
		return ""
	}
	source := withLF(d.Body[:min(len(d.Body), titleWindow)])
	// Most headings open their text, and the rest of it need not be parsed then.
	firstLine, _, _ := bytes.Cut(bytes.TrimLeft(source, "\n"), []byte("\n"))
	if heading := d.headingIn(firstLine); heading != "" {
		return heading
	}
	return d.headingIn(source)
}

func (d *Doc) headingIn(source []byte) string {
	for node := parseMarkdown(source).FirstChild(); node != nil; node = node.NextSibling() {
		// The closing line of broken frontmatter would pass for an underline.
		if node.Kind() == ast.KindHeading && node.Lines().Len() == 1 && (!d.Broken() || hashed(source, node)) {
			return string(bytes.TrimSpace(node.Lines().Value(source)))
		}
	}
	return ""
}

// withLF returns a text whose lines all end in a line feed.
func withLF(text []byte) []byte {
	if bytes.IndexByte(text, '\r') < 0 {
		return text
	}
	return bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
}

func hashed(source []byte, heading ast.Node) bool {
	return bytes.HasSuffix(bytes.TrimRight(source[:heading.Lines().At(0).Start], " \t"), []byte("#"))
}

// WithoutCodeBlocks returns the body with LF line ends and, in Markdown, with spaces in the place
// of its code blocks, comments and inline HTML tags.
func (d *Doc) WithoutCodeBlocks() []byte {
	if !Markdown(d.Path) {
		return withLF(d.Body)
	}
	return blanked(withLF(d.Body), false)
}

// blanked returns the source with spaces in the place of its code blocks, comments and inline
// HTML tags, and with spans also of its code spans. Every other byte keeps its position.
func blanked(source []byte, spans bool) []byte {
	prose := bytes.Clone(source)
	visit := func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering || !spans && node.Kind() == ast.KindCodeSpan {
			return ast.WalkSkipChildren, nil
		}
		for _, segment := range codeSegments(source, node) {
			for i := segment.Start; i < segment.Stop; i++ {
				if prose[i] != '\n' {
					prose[i] = ' '
				}
			}
		}
		return ast.WalkContinue, nil
	}
	_ = ast.Walk(parseMarkdown(source), visit) // visit returns no error.
	return prose
}

// codeSegments returns the parts of the source that a node holds as code, as a comment or as a tag.
func codeSegments(source []byte, node ast.Node) []text.Segment {
	switch n := node.(type) {
	case *ast.FencedCodeBlock, *ast.CodeBlock:
		return n.Lines().Sliced(0, n.Lines().Len())
	case *ast.RawHTML:
		return n.Segments.Sliced(0, n.Segments.Len())
	case *ast.Text:
		if n.Parent().Kind() == ast.KindCodeSpan {
			return []text.Segment{n.Segment}
		}
	case *ast.HTMLBlock:
		if n.HTMLBlockType == ast.HTMLBlockType2 {
			start := n.Lines().At(0).Start
			comment, _, _ := bytes.Cut(source[start:], []byte("-->"))
			return []text.Segment{text.NewSegment(start, min(len(source), start+len(comment)+len("-->")))}
		}
	}
	return nil
}
