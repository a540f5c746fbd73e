package item

import (
	"bytes"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// A Link is a place where a body names a file: an inline link, an image, the definition of a
// reference, or a [[wiki]] link. URLs, bare #fragments and whatever stands in code are not Links.
type Link struct {
	Target string // the path as written, unescaped, and without its #fragment or ?query
	Wiki   bool   // it is a [[wiki]] link, whose Target may lack its folder or its extension
	Line   int    // in the whole file, from 1

	start, end int // the bytes of the body that spell Target
}

// Resolve returns the path from the repository root that the link names when it stands in the
// file from. A Target that begins with a slash starts at the root, as it does on GitHub.
func (l Link) Resolve(from string) string {
	if strings.HasPrefix(l.Target, "/") {
		return path.Join(".", l.Target)
	}
	return path.Join(path.Dir(from), l.Target)
}

// RelativeTarget returns the Target by which the file from names the file to.
func RelativeTarget(from, to string) string {
	up := ""
	for dir := path.Dir(from); dir != "." && dir != "/"; dir = path.Dir(dir) {
		if rest, inside := strings.CutPrefix(to+"/", dir+"/"); inside {
			return path.Clean(up + rest)
		}
		up += "../"
	}
	return path.Clean(up + to)
}

// Links lists the links of a Markdown body, in order.
func (d *Doc) Links() []Link {
	if !Markdown(d.Path) || d.Binary || bytes.IndexByte(d.Body, ']') < 0 {
		return nil
	}
	var links []Link
	visit := func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if link, found := linkAt(d.Body, node); found && entering {
			links = append(links, link)
		}
		return ast.WalkContinue, nil
	}
	_ = ast.Walk(linkParser().Parse(text.NewReader(d.Body)), visit) // visit returns no error.
	slices.SortFunc(links, func(a, b Link) int { return a.start - b.start })
	// Each use of a reference points at the bytes of its definition.
	links = slices.Compact(links)

	line := 1 + bytes.Count(d.Text[:len(d.Text)-len(d.Body)], []byte("\n"))
	counted := 0
	for i := range links {
		line += bytes.Count(d.Body[counted:links[i].start], []byte("\n"))
		counted = links[i].start
		links[i].Line = line
	}
	return links
}

// RewriteLinks returns the body with each link's Target replaced by what rewrite returns for it.
// The new Target is escaped as needed. Fragments, titles and all other bytes stay as they are.
func (d *Doc) RewriteLinks(rewrite func(Link) string) []byte {
	var body []byte
	done := 0
	for _, link := range d.Links() {
		target := rewrite(link)
		if target == link.Target {
			continue
		}
		if !link.Wiki {
			target = escapeTarget(target)
		}
		body = append(body, d.Body[done:link.start]...)
		body = append(body, target...)
		done = link.end
	}
	if done == 0 {
		return d.Body
	}
	return append(body, d.Body[done:]...)
}

// Relinked returns the body as it must read in the file to, if it was written in the file from.
// leadsTo says where the path that a link names lies now, or returns nothing for a link to leave alone.
// Wiki links are always left alone, since they do not start from their file.
func (d *Doc) Relinked(from, to string, leadsTo func(target string) string) []byte {
	return d.RewriteLinks(func(link Link) string {
		target := link.Resolve(from)
		if link.Wiki || !fs.ValidPath(target) {
			return link.Target
		}
		target = leadsTo(target)
		switch {
		case target == "" || target == link.Resolve(to):
			return link.Target
		case strings.HasPrefix(link.Target, "/"):
			return "/" + target
		case strings.HasSuffix(link.Target, "/"):
			return RelativeTarget(to, target) + "/"
		}
		return RelativeTarget(to, target)
	})
}

// escapeTarget percent-encodes the characters that would end a destination or change its meaning.
func escapeTarget(target string) string {
	const hex = "0123456789ABCDEF"
	var escaped []byte
	for _, c := range []byte(target) {
		if c <= ' ' || strings.IndexByte("%#?:&()<>\\|`\"", c) >= 0 {
			escaped = append(escaped, '%', hex[c>>4], hex[c&15])
		} else {
			escaped = append(escaped, c)
		}
	}
	return string(escaped)
}

func linkAt(body []byte, node ast.Node) (Link, bool) {
	switch n := node.(type) {
	case *ast.Link:
		return destination(body, n.Destination)
	case *ast.Image:
		return destination(body, n.Destination)
	case *ast.LinkReferenceDefinition:
		if !bytes.HasPrefix(n.Label, []byte("^")) { // [^1]: begins a footnote.
			return destination(body, n.Destination)
		}
	case *wikiLink:
		target := string(n.target.Value(body))
		return Link{Target: target, Wiki: true, start: n.target.Start, end: n.target.Stop}, true
	}
	return Link{}, false
}

// destination reads where a link leads, and reports false unless that is a path.
func destination(body, written []byte) (Link, bool) {
	// goldmark gives a destination as a slice of the source, so its capacity tells where it begins.
	start := cap(body) - cap(written)
	if len(written) == 0 || start < 0 || start >= len(body) || &body[start] != &written[0] {
		return Link{}, false
	}
	if end := bytes.IndexAny(written, "#?"); end >= 0 {
		written = written[:end]
	}
	first, _, _ := bytes.Cut(written, []byte("/"))
	isURL := bytes.Contains(first, []byte(":")) || bytes.HasPrefix(written, []byte("//"))
	if len(written) == 0 || isURL {
		return Link{}, false
	}
	target := string(util.ResolveEntityNames(util.UnescapePunctuations(written)))
	if decoded, err := url.PathUnescape(target); err == nil {
		target = decoded
	}
	return Link{Target: target, start: start, end: start + len(written)}, true
}
