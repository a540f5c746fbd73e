package item_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"poolgit/internal/item"
	"poolgit/internal/proptest"
)

// Each entry is one key as someone wrote it. No two share a key.
var written = [][]string{
	{"title: Old # why\n", "Title: 'Old'\n", "title: >\n  Old\n  title\n"},
	{
		"sources: [a, b] # why\n", "sources:\n  - a # why\n  - b\n", "sources:\n- a\n",
		"Sources: a\n", "sources:\n", "sources: [\n  a,\n  b\n]\n",
	},
	{"layout:   {a: 1,   b: no}\n", "layout: |\n  text\n  ---\n  # no comment\n", "layout: \"a\\Lb\u2028c\"\n"},
	{"date: 2027-01-02\n"},
	{"# a comment\n", "\n# another\n\n"},
	{"zeta: 010 # kept\n"},
}

func TestEditingKeepsTheRest(t *testing.T) {
	proptest.Check(t, 100, func(t *rapid.T) {
		var entries []string
		for _, spellings := range rapid.Permutation(written).Draw(t, "order") {
			entries = append(entries, rapid.SampledFrom(spellings).Draw(t, "entry"))
		}
		mark := rapid.SampledFrom([]string{"", "\ufeff"}).Draw(t, "mark")
		newline := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "newline")
		saved := strings.NewReplacer("\n", newline).Replace
		body := rapid.StringMatching(`([a-c #:]|---|\n|\r\n)*`).Draw(t, "body")
		value := rapid.StringMatching(`[a-b*!#:'"\[é-]([a-b,: #\n]{0,60}[a-b:\]])?|no|1\.10|null|---`)
		values := rapid.SliceOfN(value, 1, 4).Draw(t, "values")

		e := item.Edit("a.md", []byte(mark+saved("---\n"+strings.Join(entries, "")+"---\n")+body))
		e.SetList(item.KeySources, values)
		e.SetText(item.KeyTitle, values[0])
		e.SetList(item.KeyCaveats, values)
		data, err := e.Bytes()
		doc := item.Parse("a.md", data)
		listsSet := slices.Equal(doc.Sources, values) && slices.Equal(doc.Caveats, values)
		if err != nil || doc.Title != values[0] || !listsSet || string(doc.Body) != body {
			t.Fatalf("edited to %q, %v", data, err)
		}
		rest, marked := strings.CutPrefix(strings.TrimSuffix(string(data), body), mark+"---")
		if !marked || strings.Count(rest, "\n") != strings.Count(rest, newline) {
			t.Fatalf("the mark or the line ends changed: %q", data)
		}
		for _, entry := range entries {
			kept := saved(entry)
			key, _, _ := strings.Cut(entry, ":")
			if strings.EqualFold(key, "title") || strings.EqualFold(key, "sources") {
				kept = key + ":"
			}
			var found bool
			_, rest, found = strings.Cut(rest, kept)
			if !found {
				t.Fatalf("%q is gone or out of order: %q", kept, data)
			}
		}
	})
}

func TestEditingOneKey(t *testing.T) {
	for before, want := range map[string]string{
		"sources: [a] # why\nz: 1\n":          "sources: [a, new] # why\nz: 1\n",
		"sources:\n  - a # why\n# next\n":     "sources:\n  - a # why\n  - new\n# next\n",
		"{z: 1, sources: [a]}\n":              "z: 1\nsources: [a, new]\n",
		"  z: 1\n":                            "  z: 1\n  sources: [a, new]\n",
		"z: \"a\u2028b\"\nsources: a\ny: 1\n": "z: \"a\u2028b\"\nsources: [a, new]\ny: 1\n",
		"z: 1\rsources: a\ny: 1\n":            "z: 1\rsources: [a, new]\ny: 1\n",
	} {
		for _, save := range []func(string) string{strings.Clone, utf16} {
			e := item.Edit("a.md", []byte(save("---\n"+before+"---\nBody.")))
			e.SetList(item.KeySources, []string{"a", "new"})
			if data, err := e.Bytes(); err != nil || string(data) != save("---\n"+want+"---\nBody.") {
				t.Errorf("%q: edited to %q, %v", before, data, err)
			}
		}
	}
}
