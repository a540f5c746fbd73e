package item_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"poolgit/internal/item"
)

const clean = `---
title: Tokens last 15 minutes
tags: [auth]
sources: [raw/incident.md]
valid_until: 2027-06-30
invalidated_by: [We change provider]
---
Body.
`

func utf16(text string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

func TestFilesAsPeopleSaveThemReadTheSame(t *testing.T) {
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	want := item.Meta{
		Title: "Tokens last 15 minutes", Tags: []string{"auth"}, Sources: []string{"raw/incident.md"},
		ValidUntil: "2027-06-30", InvalidatedBy: []string{"We change provider"},
	}
	for name, text := range map[string]string{
		"clean":               clean,
		"BOM":                 "\ufeff" + clean,
		"CRLF":                swap("\n", "\r\n"),
		"BOM and CRLF":        "\ufeff" + swap("\n", "\r\n"),
		"UTF-16":              utf16(swap("\n", "\r\n")),
		"trailing space":      swap("\n", " \t\n"),
		"blank lines first":   "\n\n" + clean,
		"no last line end":    strings.TrimSpace(clean),
		"one value":           swap("[", "", "]", ""),
		"block lists":         swap(" [", "\n  - ", "]", ""),
		"other spellings":     swap("title", "Title", "valid_until", "Valid-Until", "invalidated_by", "INVALIDATED BY"),
		"slashes in the date": swap("2027-06-30", "2027/6/30"),
		"timestamp":           swap("2027-06-30", "2027-06-30T23:00:00-08:00"),
		"quoted date":         swap("2027-06-30", `"June 30, 2027"`),
		"Japanese date":       swap("2027-06-30", "２０２７年6月30日"),
		"other tools' keys":   swap("tags:", "layout: {a: [b]} # theirs\ntags:"),
		"a rule in a scalar":  swap("tags:", "notes: |\n  above\n  ---\n  below\ntags:"),
		"an alias":            swap("tags: [auth]", "topics: &t [auth]\ntags: *t"),
	} {
		doc := item.Parse("a.md", []byte(text))
		if !reflect.DeepEqual(doc.Meta, want) || strings.TrimSpace(string(doc.Body)) != "Body." {
			t.Errorf("%s: got %+v and the body %q", name, doc.Meta, doc.Body)
		}
	}
}

func TestHeadingEndsWithItsLine(t *testing.T) {
	for _, end := range []string{"\n", "\r\n", "\r"} {
		if got := item.Parse("a.md", []byte("# Title"+end+"Body."+end)).Heading(); got != "Title" {
			t.Errorf("with %q: got %q", end, got)
		}
	}
}

func TestScalarsStayAsWritten(t *testing.T) {
	doc := item.Parse("a.md", []byte("---\ntitle: no\ntags: [1.10, 010, on, 1e3]\n---\n"))
	if doc.Title != "no" || !slices.Equal(doc.Tags, []string{"1.10", "010", "on", "1e3"}) {
		t.Errorf("got %+v", doc.Meta)
	}
}

func TestAccidentsAreNamedWithTheirLine(t *testing.T) {
	laughs := "a0: &a0 [x, x]\n"
	for i := range 40 {
		laughs += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	for _, c := range []struct{ frontmatter, want string }{
		{"title: A: B\n", `line 2: this value needs quotes; write title: "A: B"`},
		{"title: *Italic*\n", `line 2: this value needs quotes; write title: "*Italic*"`},
		{"tags: a\nwatch: **/*.go\n", `line 3: this value needs quotes; write watch: "**/*.go"`},
		{"watch: [src, **/*.go]\n", `line 2: this value needs quotes; write watch: ["src", "**/*.go"]`},
		{"watch: [!docs]\n", `line 2: `},
		{
			"valid_until: 03/04/2027\n",
			`line 2: valid_until: "03/04/2027" is ambiguous; write 2027-04-03 or 2027-03-04`,
		},
		{"valid_until: 2027-02-30\n", `line 2: valid_until: "2027-02-30" is not a date`},
		{"tags:\n\t- a\n", "line 3: YAML cannot be indented with tabs"},
		{"title: caf\xe9\n", "line 2: the text is not UTF-8"},
		{"title: a\ntags：b\nwatch: c\n", "line 3: the colon is a full-width one"},
		{"title:\u00a0a\ntags: b\n", "line 2: YAML does not take a no-break"},
		{"```yaml\ntitle: a\n```\n", "line 2: a Markdown code fence"},
		{"title: a\nTitle: b\n", "line 3: title is given twice"},
		{"title: a\n<<<<<<< HEAD\nb: c\n", "line 3: a merge conflict"},
		{"scope: {path: [src]}\n", "line 2: path: unknown key; did you mean paths?"},
		{"watch: ['" + strings.Repeat("{,,,,,,,,,}", 12) + "x']\n", "over the limit of 4096 ways"},
		{
			"a: " + strings.Repeat("[", 65) + strings.Repeat("]", 65) + "\n",
			"line 2: values are nested over the limit of 64 levels",
		},
		{"a: " + strings.Repeat("[", 100_000) + "\n", "over the limit of 64 levels"},
		{"a: &a [*a]\n", "over the limit of 64 levels"},
		{"a: " + strings.Repeat("x", 1<<20) + "\n", "the limit of 1 MiB"},
		{laughs, "with its aliases written out"},
		{
			"a: &a " + strings.Repeat("x", 400_000) + "\ntags: [" + strings.Repeat("*a,", 100_000) + "]\n",
			"with its aliases written out",
		},
	} {
		doc := item.Parse("a.md", []byte("---\n"+c.frontmatter+"---\nBody.\n"))
		if len(doc.Problems) == 0 || !strings.Contains(doc.Problems[0].Error(), c.want) {
			t.Errorf("%.60q: got %.300v, want %s", c.frontmatter, doc.Problems, c.want)
		}
	}
}

func TestWhatIsNoFrontmatterStaysText(t *testing.T) {
	for text, editable := range map[string]bool{
		"---\ntitle: never closed\nBody.\n":     false,
		"---\ntitle: A: B\n---\nBody.\n":        false,
		"---\nA paragraph.\n---\nMore.\n":       false,
		"---\rtitle: a\r---\rBody.\r":           false,
		"---\n# A heading\n---\nMore.\n":        true,
		"Intro.\n\n---\ntitle: a\n---\nMore.\n": true,
		"+++\ntitle = 'a'\n+++\n":               true,
	} {
		if doc := item.Parse("a.md", []byte(text)); string(doc.Body) != text || doc.Title != "" {
			t.Errorf("%q: the body is %q and the title %q", text, doc.Body, doc.Title)
		}
		e := item.Edit("a.md", []byte(text))
		e.SetText(item.KeyTitle, "New")
		data, err := e.Bytes()
		if (err == nil) != editable || editable && string(data) != "---\ntitle: New\n---\n"+text {
			t.Errorf("%q: edited to %q, %v", text, data, err)
		}
	}
}

func TestImports(t *testing.T) {
	for body, want := range map[string][]string{
		"See @docs/a.md, and (@b.md).":                 {"b.md", "docs/a.md"},
		"\ufeff@a.md\r\n@b.md\r\n":                     {"a.md", "b.md"},
		utf16("@a.md\r\n"):                             {"a.md"},
		`@my\ notes.md#top`:                            {"my notes.md"},
		"`@a.md`\n\n```\n@b.md\n```\n\n<!-- @c.md -->": nil,
		"Write to test@example.com about pkg@1.2":      nil,
	} {
		if got := item.Parse("CLAUDE.md", []byte(body)).Imports(); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", body, got, want)
		}
	}
}

// Each of these takes a plain CommonMark parser minutes or hours.
func TestImportsAreFoundPastEndlessMarkup(t *testing.T) {
	for _, mark := range []string{">", "> - ", "1. ", "[a](", "a <!--", "a <?", "a <b c='", "*a_ ", "[a]: <"} {
		body := strings.Repeat(mark, 1<<20/len(mark)) + "\n\n@a.md\n"
		if got := item.Parse("CLAUDE.md", []byte(body)).Imports(); !slices.Equal(got, []string{"a.md"}) {
			t.Errorf("after %q: got %q", mark, got)
		}
	}
}
