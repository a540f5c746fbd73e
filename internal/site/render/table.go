package render

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"poolgit/internal/site/markup"
)

// A tablePart is a table, a row or a cell.
type tablePart struct {
	ast.BaseBlock
	before, after markup.HTML
}

var kindTablePart = ast.NewNodeKind("TablePart")

func (n *tablePart) Kind() ast.NodeKind { return kindTablePart }

func (n *tablePart) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

func tablePartTags(_ []byte, node ast.Node) (before, after markup.HTML) {
	part := node.(*tablePart)
	return part.before, part.after
}

// codeSpan is goldmark's, except that in a table it drops the backslash that a bar needs there.
func codeSpan(source []byte, node ast.Node) (before, after markup.HTML) {
	code := strings.ReplaceAll(wordsOf(source, node), "\n", " ")
	block := node
	for block.Type() == ast.TypeInline {
		block = block.Parent()
	}
	if block.Kind() == kindTablePart {
		code = strings.ReplaceAll(code, `\|`, "|")
	}
	return markup.Fill(`<code>%s</code>`, code), ""
}

// A tableFinder makes a table of the end of a paragraph, from the line above a row of dashes.
type tableFinder struct{}

func (tableFinder) Transform(paragraph *ast.Paragraph, reader text.Reader, _ parser.Context) {
	source := reader.Source()
	lines := paragraph.Lines()
	for i := 1; i < lines.Len(); i++ {
		columns := alignments(source, lines.At(i))
		if columns == nil || len(columns) != len(cells(source, lines.At(i-1))) {
			continue
		}
		table := &tablePart{before: `<div class="scroll" tabindex="0"><table>`, after: "</table></div>\n"}
		table.AppendChild(table, newRow(source, lines.At(i-1), "th", columns))
		for _, line := range lines.Sliced(i+1, lines.Len()) {
			table.AppendChild(table, newRow(source, line, "td", columns))
		}
		parent := paragraph.Parent()
		parent.InsertAfter(parent, paragraph, table)
		lines.SetSliced(0, i-1)
		if lines.Len() == 0 {
			parent.RemoveChild(parent, paragraph)
		}
		return
	}
}

// newRow keeps the cells that the header has no column for, since an agent reads them too.
func newRow(source []byte, line text.Segment, tag string, columns []string) ast.Node {
	row := &tablePart{before: "<tr>", after: "</tr>\n"}
	for i, content := range cells(source, line) {
		cell := &tablePart{
			before: markup.Fill(`<%s class="%s">`, tag, columns[min(i, len(columns)-1)]),
			after:  markup.Fill(`</%s>`, tag),
		}
		cell.Lines().Append(content)
		row.AppendChild(row, cell)
	}
	return row
}

// cells splits a line at the bars that have no backslash before them.
func cells(source []byte, line text.Segment) []text.Segment {
	line = trimmed(source, line)
	var found []text.Segment
	start := line.Start
	for at := line.Start; at < line.Stop; at++ {
		switch source[at] {
		case '\\':
			at++
		case '|':
			if at > line.Start {
				found = append(found, trimmed(source, text.NewSegment(start, at)))
			}
			start = at + 1
		}
	}
	if start < line.Stop {
		found = append(found, trimmed(source, text.NewSegment(start, line.Stop)))
	}
	return found
}

func trimmed(source []byte, segment text.Segment) text.Segment {
	segment = segment.TrimLeftSpace(source)
	return segment.TrimRightSpace(source)
}

// alignments returns how each column is aligned, or nil if the line is not a table's row of dashes.
func alignments(source []byte, line text.Segment) []string {
	if !bytes.ContainsRune(line.Value(source), '|') {
		return nil
	}
	var columns []string
	for _, cell := range cells(source, line) {
		dashes, left := bytes.CutPrefix(cell.Value(source), []byte(":"))
		dashes, right := bytes.CutSuffix(dashes, []byte(":"))
		switch {
		case len(dashes) == 0 || len(bytes.Trim(dashes, "-")) > 0:
			return nil
		case left && right:
			columns = append(columns, "center")
		case right:
			columns = append(columns, "right")
		default:
			columns = append(columns, "left")
		}
	}
	return columns
}
