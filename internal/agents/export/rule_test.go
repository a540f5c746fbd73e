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
	"<!-- poolgit:end -->", "<!-- poolgit:begin -->", rulefile.ExportMark, rulefile.Label,
}

func drawRule(t *rapid.T) *rule {
	draw := func(name string, more ...string) string {
		return strings.Join(rapid.SliceOfN(rapid.SampledFrom(append(more, pieces...)), 0, 8).Draw(t, name), "")
	}
	doc := &item.Doc{Path: "push/" + draw("name") + ".md", Body: []byte(draw("body"))}
	doc.Text = doc.Body
	doc.Title = draw("title", " @raw/a.md ")
	doc.Caveats = []string{draw("caveat", " @raw/a.md ")}
	doc.Scope.Tags = []string{draw("tag", " @raw/a.md ")}
	return newRule(snapshot.Snapshot{}, doc, nil)
}

// Whatever items say, each has one label that stands as text, nothing is imported,
// and the block can be taken out again.
func TestItemsStayInsideTheirBlock(t *testing.T) {
	proptest.Check(t, 100, func(t *rapid.T) {
		const ours = "# Ours\n"
		rules := rapid.SliceOfN(rapid.Custom(drawRule), 1, 4).Draw(t, "rules")
		file := rulefile.Block{Before: []byte(ours)}.With(sections(".", nil, rules))
		if cut, err := rulefile.CutBlock(file); err != nil || string(cut.Without()) != ours || rulefile.Exported(file) {
			t.Fatalf("the block cannot be cut out (%v):\n%s", err, file)
		}
		labels := 0
		document := goldmark.DefaultParser().Parse(text.NewReader(file))
		for node := document.FirstChild(); node != nil; node = node.NextSibling() {
			if node.Kind() == ast.KindParagraph && bytes.HasPrefix(node.Lines().Value(file), []byte(rulefile.Label)) {
				labels++
			}
		}
		imports := item.Parse(rulefile.AgentsFile, file).Imports()
		if labels != len(rules) || imports != nil || plain.Block(string(file)) != string(file) {
			t.Fatalf("%d labels for %d rules, and the imports %q:\n%s", labels, len(rules), imports, file)
		}
	})
}

// An export that was just written is known to hold each item's present words, and no others.
func TestAnExportIsRecognisedAsCurrent(t *testing.T) {
	proptest.Check(t, 200, func(t *rapid.T) {
		rules := rapid.SliceOfN(rapid.Custom(drawRule), 1, 4).Draw(t, "rules")
		rules[0].doubt = "its date has passed"
		rules[0].caveats = []string{"staging only"}
		before := rapid.SampledFrom([]string{"", "# Ours\r\n"}).Draw(t, "before")
		file := rulefile.Block{Before: []byte(before)}.With(sections(".", nil, rules))
		held := rulefile.HeldIn(file)
		if len(held) != len(rules) {
			t.Fatalf("%d rules are found in\n%s", len(held), file)
		}
		for i, r := range rules {
			if held[i].Digest != rulefile.Digest(r.doc) || held[i].CheckFirst != (i == 0) {
				t.Fatalf("rule %d is misread in\n%s", i, file)
			}
			r.doc.Body = append(r.doc.Body, '!')
			if held[i].Digest == rulefile.Digest(r.doc) {
				t.Fatalf("a change to rule %d goes unnoticed", i)
			}
		}
	})
}
