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
	"globs: **/*":                                  {"**/*"},
	"globs: *.ts, src/**/*.{ts,tsx}":               {"*.ts", "src/**/*.{ts,tsx}"},
	`globs: ["a/**", "*.go"]`:                      {"a/**", "*.go"},
	"globs: [*.ts, *.[ch]]":                        {"*.ts", "*.[ch]"},
	"globs: [ab]*.[ch]":                            {"[ab]*.[ch]"},
	`globs: "*.ts", "*.js"`:                        {"*.ts", "*.js"},
	"globs: {a,b}":                                 {"{a,b}"},
	"globs: !vendor/**":                            {"!vendor/**"},
	"globs:src/**":                                 {"src/**"},
	"inclusion: fileMatch\nfileMatchPattern: *.go": {"*.go"},
	"trigger: manual\nglobs: *.go":                 nil,
	"globs:":                                       nil,
	"globs: old\nglobs: new":                       {"new"},
	"paths:\n  - **/*.go\n  - \"go.mod\"":          {"**/*.go", "go.mod"},
	"applyTo: '**/*.cs, **/host.json'":             {"**/*.cs", "**/host.json"},
	"description: Go: tips\n# why\nglobs: *a":      {"*a"},
}

func TestReadsHeadersAsAgentsDo(t *testing.T) {
	for header, want := range headers {
		text := "---\n" + header + "\n---\n" + body
		crlf := strings.ReplaceAll(text, "\n", "\r\n")
		for _, saved := range []string{text, "\ufeff" + text, crlf, strings.ReplaceAll(text, "\n", "\r")} {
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

func TestReadsAHeaderBelowComments(t *testing.T) {
	for _, comment := range []string{"<!-- made\nby a script -->\n", "# generated\n", "<!-- a -->\n\n// b\n"} {
		doc := item.Parse("a.md", Mend([]byte(comment+"\n---\nglobs: *.go\n---\n"+body)))
		if !slices.Equal(ReadHeader(doc).Globs, []string{"*.go"}) || string(doc.Body) != comment+body {
			t.Errorf("below %q: got %q", comment, doc.Text)
		}
	}
	const prose = "# Title\n\n---\nNote: this is prose\n---\n"
	if got := Mend([]byte(prose)); string(got) != prose {
		t.Errorf("got %q", got)
	}
}

func TestADescriptionIsReadToTheEndOfItsLine(t *testing.T) {
	for _, want := range []string{"Use when bug #7 comes up", "Count the # of rows"} {
		doc := item.Parse("a.md", Mend([]byte("---\ndescription: "+want+"\n---\n")))
		if got := ReadHeader(doc).Description; got != want {
			t.Errorf("got %q", got)
		}
	}
}

func TestBracesAreWrittenOut(t *testing.T) {
	got := withoutBraces([]string{"{a,b/{c,d}}/*.{js,}", `\{x\}`, "[{]y"})
	want := []string{"a/*.js", "a/*.", "b/c/*.js", "b/c/*.", "b/d/*.js", "b/d/*.", `\{x\}`, "[{]y"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestLocate(t *testing.T) {
	for name, want := range map[string]Origin{
		"AGENTS.md":                       {true, agents.Codex, "", true},
		"src/API/agents.md":               {true, agents.Codex, "src/API", true},
		".claude/CLAUDE.md":               {true, agents.Claude, "", true},
		"web/.cursor/rules/ui/react.mdc":  {true, agents.Cursor, "web", false},
		".github/copilot-instructions.md": {true, agents.Copilot, "", true},
		".kiro/steering/api.md":           {true, "", "", true},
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
		h := Header{
			Description: rapid.String().Draw(t, "description"),
			Globs:       rapid.SliceOfN(glob, 1, 4).Draw(t, "globs"),
		}
		for _, f := range Formats {
			doc := item.Parse("a.md", Mend([]byte(f.Frontmatter(h)+body)))
			want := h.Globs
			if f.Agent == agents.Cursor {
				want = withoutBraces(want)
			}
			if got := ReadHeader(doc); !slices.Equal(got.Globs, want) || got.Always || string(doc.Body) != body {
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
