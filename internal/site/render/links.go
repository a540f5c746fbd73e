package render

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"net/url"
	"path"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"poolgit/internal/item"
	"poolgit/internal/site/markup"
)

// maxImageBytes is how much the images of one page may hold together.
const maxImageBytes = 8 << 20

// OnTheWeb reports whether an address may be linked to although it lies outside the site.
func OnTheWeb(address string) bool {
	parsed, err := url.Parse(address)
	if err != nil {
		return false
	}
	return parsed.Scheme == "mailto" || (parsed.Scheme == "http" || parsed.Scheme == "https") && parsed.Host != ""
}

// webLink returns the tags around a link that leaves the site, or around one that leads nowhere.
func webLink(address string) (before, after markup.HTML) {
	if !OnTheWeb(address) {
		return `<span class="unlinked" title="This link leads to no page of the site">`, `</span>`
	}
	return markup.Fill(`<a href="%s" rel="nofollow noreferrer">`, address), `</a>`
}

func (n *nodes) link(source []byte, node ast.Node) (before, after markup.HTML) {
	address := string(util.URLEscape(node.(*ast.Link).Destination, true))
	page := ""
	if link, isPath := item.LinkAt(source, node); isPath {
		page = n.files.Page(link)
	}
	if page == "" && !strings.HasPrefix(address, "#") {
		return webLink(address)
	}
	_, fragment, _ := strings.Cut(address, "#")
	if heading, _ := url.PathUnescape(fragment); heading != "" {
		page += "#" + anchor(heading)
	}
	return markup.Fill(`<a href="%s">`, cmp.Or(page, "#")), `</a>`
}

func autoLink(source []byte, node ast.Node) (before, after markup.HTML) {
	link := node.(*ast.AutoLink)
	address := string(util.URLEscape(link.URL(source), false))
	if link.AutoLinkType == ast.AutoLinkEmail {
		address = "mailto:" + address
	}
	before, after = webLink(address)
	return before + markup.Text(string(link.Label(source))), after
}

// image puts a file of the repository into the page. Any other image becomes a link, or its description.
func (n *nodes) image(source []byte, node ast.Node) (before, after markup.HTML) {
	description := wordsOf(source, node)
	link, isPath := item.LinkAt(source, node)
	if mediaType := imageType(link.Target); isPath && mediaType != "" && n.imageRoom > 0 {
		data := n.files.Image(link)
		n.imageRoom -= len(data)
		if len(data) > 0 && n.imageRoom >= 0 {
			encoded := markup.HTML(base64.StdEncoding.EncodeToString(data))
			return markup.Fill(`<img src="data:%s;base64,%s" alt="%s">`, mediaType, encoded, description), ""
		}
	}
	label := markup.Fill(`<span class="image">%s</span>`, cmp.Or(description, "no description"))
	if node.Parent().Kind() == ast.KindLink {
		return label, ""
	}
	before, after = webLink(string(util.URLEscape(node.(*ast.Image).Destination, true)))
	return before + label, after
}

// imageType returns the media type of an image's file, or nothing for another file.
// A browser lets an SVG in an img element neither run nor load anything.
func imageType(name string) string {
	switch ending := strings.ToLower(path.Ext(name)); ending {
	case ".png", ".gif", ".webp", ".jpeg":
		return "image/" + ending[1:]
	case ".jpg":
		return "image/jpeg"
	case ".svg":
		return "image/svg+xml"
	}
	return ""
}

// An addressFinder makes a link of a bare web address.
type addressFinder struct{}

// Trigger gives what may come before an address. To goldmark a space also stands for the start of a line.
func (addressFinder) Trigger() []byte { return []byte(" (") }

func (addressFinder) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	line, at := reader.PeekLine()
	lead := 0
	if line[0] == ' ' || line[0] == '(' {
		lead = 1
	}
	address := line[lead:]
	isAddress := bytes.HasPrefix(address, []byte("https://")) || bytes.HasPrefix(address, []byte("http://"))
	if !isAddress || pc.IsInLinkLabel() {
		return nil
	}
	if end := bytes.IndexAny(address, " \t\n<>`\""); end >= 0 {
		address = address[:end]
	}
	closing := ".,:;!?*_'"
	if !bytes.ContainsRune(address, '(') {
		closing += ")"
	}
	address = bytes.TrimRight(address, closing)
	start := at.Start + lead
	if lead > 0 {
		ast.MergeOrAppendTextSegment(parent, at.WithStop(start))
	}
	reader.Advance(lead + len(address))
	return ast.NewAutoLink(ast.AutoLinkURL, ast.NewTextSegment(text.NewSegment(start, start+len(address))))
}
