// Package render turns an item's Markdown into HTML that runs nothing and loads nothing. Raw HTML is
// shown as text, a link leads only to the web or to a page of the site, and an image is part of the page.
package render

import (
	"bytes"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/site/markup"
)

// maxMarkdown is the size past which a body is shown as plain text.
const maxMarkdown = 1 << 20

// Files says what the paths in a text lead to.
type Files interface {
	// Page returns the address of the page that a link names, or nothing.
	Page(item.Link) string
	// Image returns the content of the file that an image names, or nothing.
	Image(item.Link) []byte
}

// Tables and bare addresses are parsed in this package, because goldmark's extensions compile their
// regular expressions when the program starts. That would add a millisecond to every command.
var markdownParser = sync.OnceValue(func() parser.Parser {
	return item.NewDisplayParser(
		parser.WithParagraphTransformers(util.Prioritized(tableFinder{}, 200)),
		parser.WithInlineParsers(util.Prioritized(addressFinder{}, 999)),
	)
})

// Body returns an item's text as HTML. A first heading that repeats the item's title is left out.
func Body(doc *item.Doc, files Files) (markup.HTML, error) {
	body := plain.Block(string(doc.Body))
	if !item.Markdown(doc.Path) || len(body) > maxMarkdown {
		return markup.Fill(`<pre class="plain">%s</pre>`, body), nil
	}
	source := []byte(body)
	root := markdownParser().Parse(text.NewReader(source))
	first, isHeading := root.FirstChild().(*ast.Heading)
	if isHeading && strings.TrimSpace(string(first.Lines().Value(source))) == doc.Heading() {
		root.RemoveChild(root, first)
	}
	own := &nodes{files: files, anchors: map[string]int{}, imageRoom: maxImageBytes}
	var out bytes.Buffer
	err := renderer.NewRenderer(renderer.WithNodeRenderers(
		util.Prioritized(own, 1),
		util.Prioritized(html.NewRenderer(), 2),
	)).Render(&out, source, root)
	return markup.HTML(out.String()), err
}

// nodes renders, for one text, the kinds of node that are not left to goldmark.
type nodes struct {
	files     Files
	anchors   map[string]int // how many headings have had each anchor
	closers   []markup.HTML  // of the nodes that are open
	imageRoom int
}

// An opener returns what comes before and after a node's children.
type opener func(source []byte, node ast.Node) (before, after markup.HTML)

func (n *nodes) RegisterFuncs(registry renderer.NodeRendererFuncRegisterer) {
	for kind, open := range map[ast.NodeKind]opener{
		ast.KindHeading:   n.heading,
		ast.KindLink:      n.link,
		ast.KindImage:     n.image,
		ast.KindAutoLink:  autoLink,
		ast.KindCodeSpan:  codeSpan,
		ast.KindRawHTML:   rawHTML,
		ast.KindHTMLBlock: htmlBlock,
		kindTablePart:     tablePartTags,
	} {
		registry.Register(kind, n.renderWith(open))
	}
}

func (n *nodes) renderWith(open opener) renderer.NodeRendererFunc {
	return func(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			last := len(n.closers) - 1
			_, err := w.WriteString(string(n.closers[last]))
			n.closers = n.closers[:last]
			return ast.WalkContinue, err
		}
		before, after := open(source, node)
		n.closers = append(n.closers, after)
		_, err := w.WriteString(string(before))
		if node.Kind() == ast.KindImage || node.Kind() == ast.KindCodeSpan { // Its children have been written.
			return ast.WalkSkipChildren, err
		}
		return ast.WalkContinue, err
	}
}

func (n *nodes) heading(source []byte, node ast.Node) (before, after markup.HTML) {
	level := max(node.(*ast.Heading).Level, 2) // The page's title is its only heading of the first level.
	id := anchor(wordsOf(source, node))
	earlier := n.anchors[id]
	n.anchors[id]++
	if earlier > 0 {
		id += "-" + strconv.Itoa(earlier)
	}
	return markup.Fill(`<h%s id="%s">`, level, id), markup.Fill("</h%s>\n", level)
}

// anchor returns the id of a heading. It is GitHub's, with a prefix that keeps it apart from the page's own ids.
func anchor(heading string) string {
	return "h-" + strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-' || r == '_' || unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark):
			return unicode.ToLower(r)
		}
		return -1
	}, heading)
}

// wordsOf returns the text inside a node.
func wordsOf(source []byte, node ast.Node) string {
	if leaf, isText := node.(*ast.Text); isText {
		return string(leaf.Value(source))
	}
	var words strings.Builder
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		words.WriteString(wordsOf(source, child))
	}
	return words.String()
}

// rawHTML shows a tag or a comment as text. An agent reads it, so a person should see it too.
func rawHTML(source []byte, node ast.Node) (before, after markup.HTML) {
	return markup.Fill(`<span class="raw">%s</span>`, string(node.(*ast.RawHTML).Segments.Value(source))), ""
}

func htmlBlock(source []byte, node ast.Node) (before, after markup.HTML) {
	block := node.(*ast.HTMLBlock)
	lines := string(block.Lines().Value(source))
	if block.HasClosure() {
		lines += string(block.ClosureLine.Value(source))
	}
	return markup.Fill(`<pre class="raw">%s</pre>`, lines), ""
}
