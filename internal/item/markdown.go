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

// withoutCode returns the source with its code and its comments blanked.
func withoutCode(source []byte) []byte {
	prose := bytes.Clone(source)
	blank := func(s text.Segment) {
		for i := s.Start; i < s.Stop; i++ {
			if prose[i] != '\n' {
				prose[i] = ' '
			}
		}
	}
	_ = ast.Walk(parseMarkdown(source), func(node ast.Node, entering bool) (ast.WalkStatus, error) { // the walker returns no error
		var segments []text.Segment
		switch n := node.(type) {
		case *ast.FencedCodeBlock, *ast.CodeBlock:
			segments = n.Lines().Sliced(0, n.Lines().Len())
		case *ast.Text:
			if n.Parent().Kind() == ast.KindCodeSpan {
				segments = []text.Segment{n.Segment}
			}
		case *ast.HTMLBlock:
			if n.HTMLBlockType == ast.HTMLBlockType2 {
				start := n.Lines().At(0).Start
				comment, _, _ := bytes.Cut(source[start:], []byte("-->"))
				segments = []text.Segment{text.NewSegment(start, start+len(comment))}
			}
		case *ast.RawHTML:
			segments = n.Segments.Sliced(0, n.Segments.Len())
		}
		for i := 0; entering && i < len(segments); i++ {
			blank(segments[i])
		}
		return ast.WalkContinue, nil
	})
	return prose
}
