package export

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"poolgit/internal/agents/rulefile"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/snapshot"
	"poolgit/internal/standing"
)

// A rule is a push item that may be exported.
type rule struct {
	doc     *item.Doc
	tree    snapshot.Snapshot
	caveats []string // those of its sources that it does not repeat
	broken  []string // what became of the things that it cites and the code has lost
	doubt   string   // why it is to be checked before it is followed, or empty
	header  rulefile.Header
}

func newRule(tree snapshot.Snapshot, doc *item.Doc, caveats []standing.Caveat) *rule {
	r := &rule{doc: doc, tree: tree}
	for _, caveat := range caveats {
		if !slices.Contains(doc.Caveats, caveat.Text) {
			r.caveats = append(r.caveats, caveat.Text)
		}
	}
	r.header = r.readHeader()
	return r
}

// doubtOf says why an exported item is to be checked first. It names no commit, so that
// the words are the same before and after the commit that holds them is made.
func doubtOf(it *standing.Item) string {
	switch it.Reason {
	case standing.Expired:
		return "its date has passed"
	case standing.Stale:
		return "what it describes has changed"
	case standing.SourceLapsed:
		return "a source of it no longer holds"
	case standing.Conflict:
		return "it is in conflict with " + rulefile.Code(it.Cause.Path)
	default:
		return ""
	}
}

// readHeader returns when an agent should load the rule. The agents know paths
// alone, so a scope of actors or tags loads always, and the text states it.
func (r *rule) readHeader() rulefile.Header {
	h := rulefile.ReadHeader(r.doc)
	scope := r.doc.Scope
	if h.Description == "" {
		h.Description = r.doc.Heading()
	}
	var globs []string
	for _, written := range scope.Paths {
		glob := strings.TrimPrefix(strings.TrimPrefix(written, "./"), "/")
		switch {
		case strings.HasPrefix(glob, "!"):
		case strings.HasSuffix(glob, "/") || !strings.Contains(glob, "*") && r.tree.File(glob).IsDir():
			globs = append(globs, path.Join(glob, "**"))
		default:
			globs = append(globs, glob)
		}
	}
	h.Always = scope.Declared() && globs == nil
	if !scope.Always {
		h.Globs = globs
	}
	return h
}

// folder returns the one folder that is the rule's scope, or "." if it has another scope.
func (r *rule) folder() string {
	if r.header.Always || len(r.header.Globs) != 1 {
		return "."
	}
	dir, whole := strings.CutSuffix(strings.Replace(r.header.Globs[0], "/**/*", "/**", 1), "/**")
	dir = strings.ReplaceAll(dir, "[[]", "[") // This is how tiers.Literal writes a bracket.
	// A folder that Git does not hold, such as dist, is not made for a rule, unless the rule was all that it held.
	adoptedThere := slices.Contains(r.doc.Replaces, path.Join(dir, rulefile.AgentsFile))
	exists := r.tree.File(dir).IsDir() || adoptedThere && !r.tree.File(dir).Exists()
	if !whole || !fs.ValidPath(dir) || !exists {
		return "."
	}
	return dir
}

// scopedByPathsAlone reports whether the header's globs say all that the scope does.
func (r *rule) scopedByPathsAlone() bool {
	scope := r.doc.Scope
	return len(scope.Actors)+len(scope.Tags) == 0 && len(scope.Paths) == len(r.header.Globs)
}

// stem returns the item's path below its tier, without the extension.
func (r *rule) stem() string { return rulefile.Stem(r.tree.Policy.Below(r.doc.Path)) }

func (r *rule) preamble() string { return rulefile.Preamble(r.doc, r.doubt, r.caveats, r.broken) }

// plainText returns the rule as a team would write it, with only the terms that its reader needs.
// scopeIsPlain tells that the place or the header of its file says where it applies.
func (r *rule) plainText(at spot, scopeIsPlain bool) string {
	var terms []string
	if !scopeIsPlain {
		terms = rulefile.Terms("Applies only to", rulefile.Code(r.doc.Scope.String()))
	}
	terms = append(terms, rulefile.Terms("Check this first", r.doubt)...)
	caveats := slices.Concat(r.doc.Caveats, r.caveats, r.broken)
	terms = append(terms, rulefile.Terms("Caveat", rulefile.Prose(caveats...)...)...)
	text := r.body(at)
	if terms != nil {
		text = strings.Join(terms, "\n") + "\n\n" + text
	}
	if r.doc.Title != "" && !r.doc.HasHeading() {
		text = "# " + rulefile.Prose(r.doc.Title)[0] + "\n\n" + text
	}
	return text
}

// A spot is where an export puts a rule.
type spot struct {
	file        string // its links start from here
	importsFrom string // the folder from which the agent reads its imports
}

// body returns the rule's text, with imports and links that lead to the same files from its spot.
func (r *rule) body(at spot) string {
	body := rulefile.Repoint(r.tree, r.doc, func(target string) string {
		if at.importsFrom == "." {
			return target
		}
		return strings.Repeat("../", strings.Count(at.importsFrom, "/")+1) + target
	})
	if item.Markdown(r.doc.Path) {
		body = rulefile.Relink(r.tree, body, r.doc.Path, at.file, nil)
	}
	lines := "\n" + rulefile.Unmarked(plain.Block(string(body)))
	lines = strings.Trim(strings.ReplaceAll(lines, "\n"+rulefile.Label, "\n\\"+rulefile.Label), "\n") + "\n"
	if !item.Markdown(r.doc.Path) {
		return rulefile.Fenced(lines)
	}
	return lines
}

// contained returns Markdown that ends where it ends. A code fence or a comment
// that it leaves open would swallow the rules that follow it in one file.
func contained(markdown string) string {
	if !strings.ContainsAny(markdown, "`~<") {
		return markdown
	}
	blocks := parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...))
	last := blocks.Parse(text.NewReader([]byte(markdown + "\n# end\n"))).LastChild()
	if last.Kind() == ast.KindHeading {
		return markdown
	}
	return rulefile.Fenced(markdown)
}
