package item

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// NewDisplayParser returns a parser for Markdown that is to be shown to people. It knows all of
// CommonMark, and gives a [[wiki]] link as an ast.Link. It has the bounds of the other parsers.
func NewDisplayParser(more ...parser.Option) parser.Parser {
	return newParser(append(more,
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
		parser.WithInlineParsers(
			util.Prioritized(labelledWikiParser{}, 3),
			util.Prioritized(searchLimited{parser.NewLinkParser()}, 4),
			util.Prioritized(searchLimited{parser.NewAutoLinkParser()}, 5),
			util.Prioritized(inShortBlocks{parser.NewEmphasisParser()}, 6),
		),
	)...)
}

// LinkAt returns the file that a link or an image from the display parser names, if it names one.
func LinkAt(body []byte, node ast.Node) (Link, bool) {
	if wiki, found := node.AttributeString(wikiAttribute); found {
		return linkAt(body, wiki.(ast.Node))
	}
	return linkAt(body, node)
}

const wikiAttribute = "wiki"

// labelledWikiParser makes an ordinary link of a wiki link. Its text is the label, or else the target.
type labelledWikiParser struct{ wikiParser }

func (p labelledWikiParser) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	wiki, found := p.wikiParser.Parse(parent, reader, pc).(*wikiLink)
	if !found {
		return nil
	}
	_, after := reader.Position()
	label := text.NewSegment(wiki.target.Start, after.Start-len("]]"))
	label.Start += bytes.IndexByte(label.Value(reader.Source()), '|') + 1
	link := ast.NewLink()
	link.SetAttributeString(wikiAttribute, wiki)
	link.AppendChild(link, ast.NewTextSegment(label))
	return link
}

// inShortBlocks is an inline parser that leaves a very long block alone. Matching the marks of
// emphasis can take quadratic time.
type inShortBlocks struct{ parser.InlineParser }

const shortBlock = 16 << 10

func (p inShortBlocks) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	lines := parent.Lines()
	if lines.At(lines.Len()-1).Stop-lines.At(0).Start > shortBlock {
		return nil
	}
	return p.InlineParser.Parse(parent, reader, pc)
}
