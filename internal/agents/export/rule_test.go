package export

import (
	"bytes"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
	"pgregory.net/rapid"

	"poolgit/internal/agents/rulefile"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/proptest"
	"poolgit/internal/snapshot"
)

var pieces = []string{
	"\n", "\n\n", "\r", "\x1b[2J", "`", "```", "~~~", "    ", "<!--", "-->", "<pre>", "<?", "> ", "- ", "---", "word ",
	"<!-- poolgit:end -->", "<!-- poolgit:begin -->", rulefile.ExportMark, label,
}

func drawRule(t *rapid.T) *rule {
	draw := func(name string, more ...string) string {
		return strings.Join(rapid.SliceOfN(rapid.SampledFrom(append(more, pieces...)), 0, 8).Draw(t, name), "")
	}
	doc := &item.Doc{Path: "push/" + draw("name") + ".md", Body: []byte(draw("body"))}
	doc.Text = doc.Body
	doc.Title, doc.Caveats = draw("title", " @raw/a.md "), []string{draw("caveat", " @raw/a.md ")}
	doc.Scope.Tags = []string{draw("tag", " @raw/a.md ")}
	return newRule(snapshot.Snapshot{}, doc, nil)
}

// Whatever items say, each has one label that stands as text, nothing is imported, and the block can be taken out again.
func TestItemsStayInsideTheirBlock(t *testing.T) {
	proptest.Check(t, 100, func(t *rapid.T) {
		const ours = "# Ours\n"
		rules := rapid.SliceOfN(rapid.Custom(drawRule), 1, 4).Draw(t, "rules")
		p, b := &plan{files: map[string]planned{}}, &block{Block: rulefile.Block{Before: []byte(ours)}, path: rulefile.AgentsFile}
		if err := b.write(p, rules); err != nil {
			t.Fatal(err)
		}
		file := p.files[b.path].wants
		if cut, err := rulefile.CutBlock(file); err != nil || string(cut.Without()) != ours || rulefile.Exported(file) {
			t.Fatalf("the block cannot be cut out (%v):\n%s", err, file)
		}
		labels := 0
		for node := goldmark.DefaultParser().Parse(text.NewReader(file)).FirstChild(); node != nil; node = node.NextSibling() {
			if node.Kind() == ast.KindParagraph && bytes.HasPrefix(node.Lines().Value(file), []byte(label)) {
				labels++
			}
		}
		if imports := item.Parse(b.path, file).Imports(); labels != len(rules) || imports != nil || plain.Block(string(file)) != string(file) {
			t.Fatalf("%d labels for %d rules, and the imports %q:\n%s", labels, len(rules), imports, file)
		}
	})
}

func BenchmarkBlock(b *testing.B) {
	data := []byte("---\nscope: {paths: ['**/*.go']}\n---\n" + strings.Repeat("- Wrap `errors` with what was being done.\n", 100))
	for b.Loop() {
		rules := make([]*rule, 250)
		for i := range rules {
			rules[i] = newRule(snapshot.Snapshot{}, item.Parse("push/a.md", data), nil)
		}
		if err := new(block).write(&plan{files: map[string]planned{}}, rules); err != nil {
			b.Fatal(err)
		}
	}
}
