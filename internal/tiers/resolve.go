package tiers

import (
	"net/url"
	"path"
	"regexp"
	"strings"
	"sync"

	"poolgit/internal/plain"
)

// Resolve returns the pool path that a source of the item at from names, in
// composed form. A source is a path, or a link to one.
// One that names no place in a tier is only text.
func (p *Policy) Resolve(from, source string) (string, bool) {
	if link, isLink := ParseLink(source); isLink {
		return p.resolveLink(from, link)
	}
	if strings.Contains(source, "://") {
		return "", false
	}
	name, _ := CutFragment(source)
	return p.resolvePath(from, name)
}

func (p *Policy) resolvePath(from, name string) (string, bool) {
	if p == nil {
		return "", false
	}
	name = plain.NFC(strings.ReplaceAll(name, `\`, "/"))
	candidates := []string{path.Join(".", name), path.Join(p.Root, name)}
	switch {
	case strings.HasPrefix(name, "./") || strings.HasPrefix(name, "../"):
		candidates = []string{path.Join(plain.NFC(path.Dir(from)), name)}
	case !strings.ContainsAny(name, "/."):
		return "", false // a bare word, even "push"
	}
	for _, candidate := range candidates {
		if candidate != "." && !Within(candidate, "..") && p.Place(candidate).Shelf != Outside {
			return candidate, true
		}
	}
	return "", false
}

// CutFragment splits "log.md#errors" before its fragment. A "#" inside a file or
// folder name, as in "c#/issue#12.md", begins none.
func CutFragment(source string) (name, fragment string) {
	for i, c := range source {
		if c == '#' && (path.Ext(source[:i]) != "" || !strings.ContainsAny(source[i:], "./")) {
			return source[:i], source[i:]
		}
	}
	return source, ""
}

// ResolveAll returns the pool paths among the entries of a list in the item at from.
func (p *Policy) ResolveAll(from string, entries []string) []string {
	var paths []string
	for _, entry := range entries {
		if name, inPool := p.Resolve(from, entry); inPool {
			paths = append(paths, name)
		}
	}
	return paths
}

// A Link is a source that is written as [text](target) or as [[target]].
type Link struct {
	Before, Target, After string // together they are the source; After begins with any fragment
	Wiki                  bool
}

// LinkPattern matches a Link of either kind.
const LinkPattern = `\[\[[^\[\]\n]+\]\]|\[[^\[\]\n]*\]\([^()\n]+\)`

var wholeLink = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:` + LinkPattern + `)$`) })

// ParseLink reads a source that is one link and nothing else.
func ParseLink(source string) (Link, bool) {
	if !strings.HasPrefix(source, "[") || !wholeLink().MatchString(source) {
		return Link{}, false
	}
	wiki := strings.HasSuffix(source, "]]")
	start := len("[[")
	ends := "#|]"
	if !wiki {
		start = strings.Index(source, "](") + len("](")
		ends = `#?")`
	}
	start = len(source) - len(strings.TrimLeft(source[start:], " <"))
	target := strings.TrimRight(source[start:start+strings.IndexAny(source[start:], ends)], " >")
	return Link{source[:start], target, source[start+len(target):], wiki}, true
}

// resolveLink reads a wiki link as a path that may lack its .md, and a Markdown link as a browser would.
// Many people write the second kind from the root too, so a target that begins with a tier is read so.
func (p *Policy) resolveLink(from string, link Link) (string, bool) {
	target := link.Target
	if decoded, err := url.PathUnescape(target); err == nil && !link.Wiki {
		target = decoded
	}
	if target == "" || strings.Contains(target, ":") || strings.HasPrefix(target, "//") {
		return "", false
	}
	if link.Wiki && path.Ext(target) == "" {
		target += ".md"
	}
	name, inPool := p.resolvePath(from, target)
	if inPool || link.Wiki || target[0] == '/' || !strings.EqualFold(path.Ext(target), ".md") {
		return name, inPool
	}
	return p.resolvePath(from, "./"+target)
}
