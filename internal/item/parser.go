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
	return markdownParser().Parse(text.NewReader(source))
}

var markdownParser = sync.OnceValue(func() parser.Parser {
	blocks := parser.DefaultBlockParsers()
	for i := range blocks {
		blocks[i].Value = shallow{blocks[i].Value.(parser.BlockParser)}
	}
	return parser.NewParser(parser.WithBlockParsers(blocks...), parser.WithInlineParsers(
		util.Prioritized(thrifty{parser.NewCodeSpanParser()}, 1), util.Prioritized(thrifty{parser.NewRawHTMLParser()}, 2)))
})

// shallow opens no quote or list past the limit on nesting.
type shallow struct{ parser.BlockParser }

func (p shallow) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	depth := 0
	for node := parent; node != nil; node = node.Parent() {
		depth++
	}
	if depth > fields.MaxDepth && p.Trigger() != nil && parent.Kind() != ast.KindList { // a list needs its item
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, pc)
}

// thrifty gives up once searches for the end of a span have read too much in vain.
type thrifty struct{ parser.InlineParser }

const maxWasted = 32 << 20

var wastedKey = parser.NewContextKey()

func (p thrifty) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	wasted, _ := pc.Get(wastedKey).(int)
	if wasted > maxWasted {
		return nil
	}
	_, from := reader.Position()
	node := p.InlineParser.Parse(parent, reader, pc)
	if lines := parent.Lines(); node == nil || node.Kind() == ast.KindText {
		pc.Set(wastedKey, wasted+lines.At(lines.Len()-1).Stop-from.Start)
	}
	return node
}
