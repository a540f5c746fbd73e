package item

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// A wikiLink is [[target]], [[target#heading]] or [[target|label]].
type wikiLink struct {
	ast.BaseInline
	target text.Segment
}

var kindWikiLink = ast.NewNodeKind("WikiLink")

func (n *wikiLink) Kind() ast.NodeKind { return kindWikiLink }

func (n *wikiLink) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

type wikiParser struct{}

func (wikiParser) Trigger() []byte { return []byte("![") }

func (wikiParser) Parse(_ ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	line, at := reader.PeekLine()
	rest, opened := bytes.CutPrefix(bytes.TrimPrefix(line, []byte("!")), []byte("[["))
	if !opened {
		return nil
	}
	end := bytes.IndexAny(rest, "[]`")
	// In [[1]](notes.md) the inner brackets are the text of an ordinary link.
	if end < 0 || !bytes.HasPrefix(rest[end:], []byte("]]")) || bytes.HasPrefix(rest[end:], []byte("]](")) {
		return nil
	}
	length := end
	if cut := bytes.IndexAny(rest[:end], `#|\`); cut >= 0 { // A table escapes the bar as \|.
		length = cut
	}
	opening := len(line) - len(rest)
	target := text.NewSegment(at.Start+opening, at.Start+opening+length)
	target = target.TrimLeftSpace(reader.Source())
	target = target.TrimRightSpace(reader.Source())
	if target.IsEmpty() {
		return nil
	}
	reader.Advance(opening + end + len("]]"))
	return &wikiLink{target: target}
}
