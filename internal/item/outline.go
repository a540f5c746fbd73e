package item

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
)

// A Passage is a heading, a paragraph or a block of code or HTML, without the marks that set it apart.
type Passage struct {
	Level     int // of a heading; otherwise zero
	Code      bool
	Text      string
	Line, End int // in the file
}

// Outline returns the passages of the body in order, without its comments.
func (d *Doc) Outline() []Passage {
	source := withLF(d.Body)
	line := 1 + bytes.Count(d.Text[:len(d.Text)-len(d.Body)], []byte("\n"))
	counted := 0
	lineAt := func(offset int) int {
		offset = max(offset, counted)
		line += bytes.Count(source[counted:offset], []byte("\n"))
		counted = offset
		return line
	}
	var passages []Passage
	// The walker returns no error.
	_ = ast.Walk(parseMarkdown(source), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering || node.Type() != ast.TypeBlock || node.Lines().Len() == 0 {
			return ast.WalkContinue, nil
		}
		lines := node.Lines()
		text := lines.Value(source)
		passage := Passage{Line: lineAt(lines.At(0).Start)}
		passage.End = lineAt(lines.At(lines.Len() - 1).Start)
		switch n := node.(type) {
		case *ast.Heading:
			passage.Level = n.Level
		case *ast.FencedCodeBlock, *ast.CodeBlock:
			passage.Code = true
		}
		if !passage.Code {
			text = withoutComments(text)
		}
		passage.Text = string(text)
		passages = append(passages, passage)
		return ast.WalkSkipChildren, nil
	})
	return passages
}

func withoutComments(text []byte) []byte {
	var kept []byte
	for len(text) > 0 {
		before, comment, _ := bytes.Cut(text, []byte("<!--"))
		kept = append(kept, before...)
		_, text, _ = bytes.Cut(comment, []byte("-->"))
	}
	return kept
}
