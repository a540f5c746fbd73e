package export

import (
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

// label begins each rule.
const label = "Standing rule from "

// A rule is a push item that may be exported.
type rule struct {
	doc     *item.Doc
	caveats []standing.Caveat // its sources'
	view    snapshot.Snapshot

	header   rulefile.Header
	imports  bool   // it imports a file
	rootBody string // for a file whose imports are read from the repository root
}

func newRule(v snapshot.Snapshot, doc *item.Doc, caveats []standing.Caveat) *rule {
	r := &rule{doc: doc, caveats: caveats, view: v}
	r.header, r.rootBody = r.readHeader(), r.bodyFrom("")
	return r
}

// readHeader returns when an agent should load the rule. The agents know paths
// alone, so a scope of actors or tags loads always, and the text states it.
func (r *rule) readHeader() rulefile.Header {
	h, scope := rulefile.ReadHeader(r.doc), r.doc.Scope
	if h.Description == "" {
		h.Description = r.doc.Heading()
	}
	var globs []string
	for _, glob := range scope.Paths {
		switch glob = strings.TrimPrefix(strings.TrimPrefix(glob, "./"), "/"); {
		case strings.HasPrefix(glob, "!"):
		case strings.HasSuffix(glob, "/") || !strings.Contains(glob, "*") && r.view.File(glob).IsDir():
			globs = append(globs, path.Join(glob, "**"))
		default:
			globs = append(globs, glob)
		}
	}
	if h.Always = scope.Declared() && globs == nil; !scope.Always {
		h.Globs = globs
	}
	return h
}

// preamble says where the rule comes from, where it may be relied on, and until when.
func (r *rule) preamble() string {
	d := r.doc
	lines := []string{label + code(d.Path)}
	add := func(name string, values ...string) {
		for _, value := range values {
			if value != "" {
				lines = append(lines, "- "+name+": "+value)
			}
		}
	}
	add("Title", prose(d.Title)...)
	switch {
	case d.Scope.Always:
		add("Scope", "always")
	case d.Scope.Declared():
		add("Scope", code(d.Scope.String())+". Rely on it only there; anywhere else, check it before you act on it")
	default:
		add("Scope", "not known. Check it before you act on it")
	}
	add("Valid until", string(d.ValidUntil))
	add("Stale once these change", code(strings.Join(d.Watch, ", ")))
	add("No longer holds if", prose(d.InvalidatedBy...)...)
	if !d.HasCondition() {
		add("No longer holds if", "(it names no condition)")
	}
	add("Caveat", prose(d.Caveats...)...)
	for _, caveat := range r.caveats {
		if !slices.Contains(d.Caveats, caveat.Text) {
			add("Caveat of a source", prose(caveat.Text)...)
		}
	}
	return rulefile.Unmarked(strings.Join(lines, "\n")) + "\n"
}

// body returns the rule's text for a file whose imports are read from the folder dir.
func (r *rule) body(dir string) string {
	if dir == "." || !r.imports {
		return r.rootBody
	}
	return r.bodyFrom(strings.Repeat("../", strings.Count(dir, "/")+1))
}

func (r *rule) bodyFrom(root string) string {
	body := rulefile.Repoint(r.view, r.doc, func(target string) string {
		r.imports = true
		return root + target
	})
	lines := "\n" + rulefile.Unmarked(plain.Block(string(body)))
	lines = strings.Trim(strings.ReplaceAll(lines, "\n"+label, "\n\\"+label), "\n") + "\n"
	if !item.Markdown(r.doc.Path) {
		return fenced(lines)
	}
	return lines
}

// contained returns Markdown that ends where it ends. A code fence or a comment
// that it leaves open would swallow the rules that follow it in one file.
func contained(markdown string) string {
	if !strings.ContainsAny(markdown, "`~<") {
		return markdown
	}
	last := parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...)).Parse(text.NewReader([]byte(markdown + "\n# end\n"))).LastChild()
	if last.Kind() == ast.KindHeading {
		return markdown
	}
	return fenced(markdown)
}

func fenced(lines string) string {
	fence := ticks(lines, 3)
	return fence + "\n" + lines + fence + "\n"
}

// code returns users' text as a code span.
func code(value string) string {
	if value == "" {
		return ""
	}
	fence := ticks(value, 1)
	if len(fence) > 1 {
		value = " " + value + " "
	}
	return fence + plain.Line(value) + fence
}

// ticks returns a run of at least so many backticks that the text does not hold.
func ticks(value string, least int) string {
	run := 0
	for i := range len(value) {
		if run++; value[i] != '`' {
			run = 0
		}
		least = max(least, run+1)
	}
	return strings.Repeat("`", least)
}

// prose returns users' texts as single lines that import nothing and open nothing.
func prose(values ...string) (lines []string) {
	escaper := strings.NewReplacer("@", `\@`, "<!--", `\<!--`)
	for _, value := range values {
		lines = append(lines, escaper.Replace(plain.Line(strings.Join(strings.Fields(value), " "))))
	}
	return lines
}
