package item_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"poolgit/internal/item"
	"poolgit/internal/plain"
)

func addSamples(f *testing.F, more ...any) {
	for _, text := range []string{
		clean, "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"), utf16(clean),
		"---\n---\n", "---\n{a: b, caveats: c}\n---",
		"---\n# c\ncaveats: &x\n  - a # b\nz: *x\nscope: {paths: [a/**]}\nwatch: '{a,b}'\n...\n---\n@a.md `@b`\n",
		"# Title\n\n## Status\n\nAccepted\n\n| Status | Date |\n|--|--|\n| a | b |\n\n<!-- @c -->\n> - @d\\ e.md\n",
	} {
		f.Add(append([]any{[]byte(text)}, more...)...)
	}
}

func FuzzParse(f *testing.F) {
	addSamples(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		doc := item.Parse("a.md", data)
		if !bytes.HasSuffix(doc.Text, doc.Body) || doc.Broken() && len(doc.Body) != len(doc.Text) {
			t.Fatalf("the body %q is not the end of the text, or the whole of a broken one", doc.Body)
		}
		for _, p := range doc.Problems {
			if p.Line < 1 || plain.Line(p.Message) != p.Message {
				t.Fatalf("the problem %q has no line, or a control character", p)
			}
		}
		if same := doc.RewriteLinks(func(l item.Link) string { return l.Target }); !bytes.Equal(same, doc.Body) {
			t.Fatalf("the links are misplaced in %q", same)
		}
		same := doc.RewriteImports(func(_, text string) string { return text })
		if !bytes.Equal(same, doc.Body) || slices.Contains(doc.Imports(), "") {
			t.Fatalf("the imports %q are misplaced in %q", doc.Imports(), same)
		}
		if strings.TrimSpace(doc.Heading()) != doc.Heading() {
			t.Fatalf("the title %q has space around it", doc.Heading())
		}
	})
}

// An edit fails, or changes its own key and nothing else.
func FuzzEdit(f *testing.F) {
	addSamples(f, "a: value")
	f.Fuzz(func(t *testing.T, data []byte, value string) {
		value = strings.TrimSpace(value)
		if value == "" || !utf8.ValidString(value) {
			t.Skip()
		}
		before := item.Parse("a.md", data)
		e := item.Edit("a.md", data)
		e.SetList(item.KeyCaveats, []string{value})
		edited, err := e.Bytes()
		if err != nil {
			return
		}
		after := item.Parse("a.md", edited)
		keysKept := after.Title == before.Title && after.ValidUntil == before.ValidUntil
		if !slices.Equal(after.Caveats, []string{value}) || !bytes.Equal(after.Body, before.Body) || !keysKept {
			t.Fatalf("edited to %q", edited)
		}
	})
}

func FuzzDate(f *testing.F) {
	for _, text := range []string{"2027-06-30", "2027/6/30 10:00", "30 June 2027", "03/04/2027", "２０２７年6月30日", "90d"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		date, err := item.ParseDeadline(text, "2027-01-02")
		if again, _ := item.ParseDate(string(date)); err == nil && (len(date) != len("2027-01-02") || again != date) {
			t.Fatalf("%q was read as %q", text, date)
		}
	})
}
