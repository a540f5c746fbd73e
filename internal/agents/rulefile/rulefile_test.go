package rulefile

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"poolgit/internal/agents"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/proptest"
)

const body = "# Rule\n\n---\n\nglobs: not these\n"

var headers = map[string][]string{
	"globs: **/*":                             {"**/*"},
	"globs: *.ts, src/**/*.{ts,tsx}":          {"*.ts", "src/**/*.{ts,tsx}"},
	`globs: ["a/**", "*.go"]`:                 {"a/**", "*.go"},
	"globs: [*.ts, *.[ch]]":                   {"*.ts", "*.[ch]"},
	"globs: [ab]*.[ch]":                       {"[ab]*.[ch]"},
	`globs: "*.ts", "*.js"`:                   {"*.ts", "*.js"},
	"globs: {a,b}":                            {"{a,b}"},
	"globs: !vendor/**":                       {"!vendor/**"},
	"globs:src/**":                            {"src/**"},
	"globs:":                                  nil,
	"globs: old\nglobs: new":                  {"new"},
	"paths:\n  - **/*.go\n  - \"go.mod\"":     {"**/*.go", "go.mod"},
	"applyTo: '**/*.cs, **/host.json'":        {"**/*.cs", "**/host.json"},
	"description: Go: tips\n# why\nglobs: *a": {"*a"},
}

func TestReadsHeadersAsAgentsDo(t *testing.T) {
	for header, want := range headers {
		text := "---\n" + header + "\n---\n" + body
		for _, saved := range []string{text, "\ufeff" + text, strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "\r")} {
			doc := item.Parse("a.md", Mend([]byte(saved)))
			if got := ReadHeader(doc).Globs; !slices.Equal(got, want) || plain.Block(string(doc.Body)) != body {
				t.Errorf("%q: globs %q and body %q", saved, got, doc.Body)
			}
		}
	}
}

func TestKeepsAnOpeningThatIsNoFrontmatter(t *testing.T) {
	for _, text := range []string{"---\nJust words.\n---\nMore.\n", "---\ntitle: never closed\n"} {
		if doc := item.Parse("a.md", Mend([]byte(text))); string(doc.Body) != text {
			t.Errorf("%q has the body %q", text, doc.Body)
		}
	}
}

func TestLocate(t *testing.T) {
	for name, want := range map[string]Origin{
		"AGENTS.md":                       {true, agents.Codex, "", true},
		"src/API/agents.md":               {true, agents.Codex, "src/API", true},
		".claude/CLAUDE.md":               {true, agents.Claude, "", true},
		"web/.cursor/rules/ui/react.mdc":  {true, agents.Cursor, "web", false},
		".github/copilot-instructions.md": {true, agents.Copilot, "", true},
		"kit/go.instructions.md":          {Rule: true},
		"docs/adr/0001.md":                {},
	} {
		if got := Locate(name); got != want {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	glob := rapid.StringMatching(`(\*\*/|src/|\{a,b\}/)?[*a-z@][a-z*]{0,4}(\.\{ts,tsx\}|\.[a-z]{2})?x`)
	proptest.Check(t, 100, func(t *rapid.T) {
		h := Header{Description: rapid.String().Draw(t, "description"), Globs: rapid.SliceOfN(glob, 1, 4).Draw(t, "globs")}
		for _, f := range Formats {
			doc := item.Parse("a.md", Mend([]byte(f.Frontmatter(h)+body)))
			if got := ReadHeader(doc); !slices.Equal(got.Globs, h.Globs) || got.Always || string(doc.Body) != body {
				t.Fatalf("%s: %q read back as %+v", f.Agent, f.Frontmatter(h), got)
			}
		}
	})
}

func FuzzMend(f *testing.F) {
	for header := range headers {
		f.Add([]byte("---\n" + header + "\n---\n"))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		text := append(bytes.ToValidUTF8(data, nil), "\n---\nThe end.\n"...)
		if doc := item.Parse("a.md", Mend(text)); doc.Broken() || !bytes.HasSuffix(doc.Body, []byte("The end.\n")) {
			t.Errorf("%q became %q: %v", text, doc.Text, doc.Problems)
		}
	})
}
