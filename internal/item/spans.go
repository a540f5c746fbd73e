package item

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
)

// A Span is a code span, or one line of a block of code.
type Span struct {
	Text     string
	Line     int    // in the whole file, from 1
	InBlock  bool   // it is a line of a block
	Language string // what the block's fence names, in lower case
	Sentence string // the sentence or table cell that a code span stands in; a block's line is its own
}

// Spans lists the code of a body, in order.
func (d *Doc) Spans() []Span {
	if d.Binary || !bytes.ContainsAny(d.Body, "`~\t$") && !bytes.Contains(d.Body, []byte("    ")) {
		return nil
	}
	source := withLF(d.Body)
	line := 1 + bytes.Count(d.Text[:len(d.Text)-len(d.Body)], []byte("\n"))
	counted := 0
	var spans []Span
	add := func(span Span, offset int) {
		line += bytes.Count(source[counted:offset], []byte("\n"))
		counted = offset
		span.Line = line
		spans = append(spans, span)
	}
	visit := func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node.Kind() {
		case ast.KindCodeSpan:
			if node.HasChildren() {
				start := node.FirstChild().(*ast.Text).Segment.Start
				add(Span{Text: spanText(source, node), Sentence: sentenceOf(source, node)}, start)
			}
		case ast.KindFencedCodeBlock, ast.KindCodeBlock:
			language := ""
			if fenced, ok := node.(*ast.FencedCodeBlock); ok {
				language = strings.ToLower(string(fenced.Language(source)))
			}
			for _, segment := range node.Lines().Sliced(0, node.Lines().Len()) {
				text := string(bytes.TrimSpace(segment.Value(source)))
				add(Span{Text: text, InBlock: true, Language: language, Sentence: text}, segment.Start)
			}
		}
		return ast.WalkContinue, nil
	}
	_ = ast.Walk(parseMarkdown(source), visit) // visit returns no error.
	return slices.DeleteFunc(spans, func(span Span) bool { return span.Text == "" })
}

func spanText(source []byte, span ast.Node) string {
	var text []byte
	for part := span.FirstChild(); part != nil; part = part.NextSibling() {
		text = append(text, part.(*ast.Text).Value(source)...)
	}
	return strings.Join(strings.Fields(string(text)), " ")
}

// sentenceReach is how far a sentence is followed on each side of a span.
const sentenceReach = 600

func sentenceOf(source []byte, span ast.Node) string {
	lines := span.Parent().Lines()
	start := span.FirstChild().(*ast.Text).Segment.Start
	end := span.LastChild().(*ast.Text).Segment.Stop
	first := max(lines.At(0).Start, start-sentenceReach)
	last := min(lines.At(lines.Len()-1).Stop, end+sentenceReach)
	endsAt := func(i int) bool {
		stop := source[i] == '.' || source[i] == '?' || source[i] == '!'
		return source[i] == '|' || stop && i+1 < len(source) && source[i+1] <= ' '
	}
	for start > first && !endsAt(start-1) {
		start--
	}
	for end < last && !endsAt(end) {
		end++
	}
	return string(source[start:end])
}
