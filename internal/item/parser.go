package item

import (
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"poolgit/internal/fields"
)

// parseMarkdown finds a text's blocks, code spans and HTML, in time that grows with its
// length alone. What lies past the bounds that this takes is prose, so no import hides there.
func parseMarkdown(source []byte) ast.Node {
	return codeParser().Parse(text.NewReader(source))
}

var codeParser = sync.OnceValue(func() parser.Parser { return newParser() })

// linkParser also finds links, their definitions and [[wiki]] links.
var linkParser = sync.OnceValue(func() parser.Parser {
	return newParser(
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
		parser.WithInlineParsers(
			util.Prioritized(wikiParser{}, 3),
			util.Prioritized(searchLimited{parser.NewLinkParser()}, 4),
		),
	)
})

func newParser(more ...parser.Option) parser.Parser {
	blocks := parser.DefaultBlockParsers()
	for i := range blocks {
		blocks[i].Value = depthLimited{blocks[i].Value.(parser.BlockParser)}
	}
	inlines := parser.WithInlineParsers(
		util.Prioritized(searchLimited{parser.NewCodeSpanParser()}, 1),
		util.Prioritized(searchLimited{parser.NewRawHTMLParser()}, 2),
	)
	return parser.NewParser(append(more, parser.WithBlockParsers(blocks...), inlines)...)
}

// depthLimited is a block parser that opens no quote or list past the limit on nesting.
type depthLimited struct{ parser.BlockParser }

func (p depthLimited) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	depth := 0
	for node := parent; node != nil; node = node.Parent() {
		depth++
	}
	// A list that is already open must be allowed its item.
	if depth > fields.MaxDepth && p.Trigger() != nil && parent.Kind() != ast.KindList {
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, pc)
}

// searchLimited is an inline parser that gives up once the searches for the ends of spans have
// read maxWasted bytes in vain. Without it, a text full of unclosed spans takes quadratic time.
type searchLimited struct{ parser.InlineParser }

const maxWasted = 32 << 20

var wastedKey = parser.NewContextKey()

func (p searchLimited) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	wasted, _ := pc.Get(wastedKey).(int)
	if wasted > maxWasted {
		return nil
	}
	_, from := reader.Position()
	node := p.InlineParser.Parse(parent, reader, pc)
	if node == nil || node.Kind() == ast.KindText {
		lines := parent.Lines()
		pc.Set(wastedKey, wasted+lines.At(lines.Len()-1).Stop-from.Start)
	}
	return node
}

// CloseBlock lets the wrapped parser drop what it keeps for one block.
func (p searchLimited) CloseBlock(parent ast.Node, reader text.Reader, pc parser.Context) {
	if closer, ok := p.InlineParser.(parser.CloseBlocker); ok {
		closer.CloseBlock(parent, reader, pc)
	}
}
