package provenance

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"poolgit/internal/proptest"
)

func TestWarrantsThatCount(t *testing.T) {
	for _, body := range []string{
		"Warrant: load test", "WARRANT:load test", "warrant: load test\r\n",
		"**Warrant:** load test", "**Warrant**: load test",
		"**Warrant: load test**", "- Warrant: load test", "* __Warrant:__ load test", "Warrant: load\n  test",
		"* Promote\n\nWarrant: load test\n\n* Tidy\n\nCo-authored-by: A <a@example.com>",
		"Warrant: TODO\nWarrant: load test", "<!-- say why -->\nWarrant: load test <!-- required -->",
		"```\ncode\n```\nWarrant: load test", "```code``` inline\n\nWarrant: load test",
		"Strip `<!--` marks\n\nWarrant: load test\n\n`-->` too",
		"- ```\n  x\n  ```\n\nWarrant: load test", "1. ~~~go\n   x\n\nWarrant: load test",
		"    ```\n\nWarrant: load test",
		"Squashed commit of the following:\n\ncommit 1234\n\n    Promote\n    \n    Warrant: load test",
	} {
		if got := ParseMessage("Subject\n\n" + body); got.Grounds != "load test" {
			t.Errorf("%q gives %+v", body, got)
		}
	}
}

func TestNearMissesAreNamed(t *testing.T) {
	for message, cause := range map[string]string{
		"Warrant: load test":                             "in the subject",
		"\n\nAdd tokens, warrant: load test":             "in the subject",
		"Add\n\nWarrant:":                                "no grounds",
		"Add\n\nWarrant: tbd.":                           "no grounds",
		"Add\n\n**Warrant:** N/A":                        "no grounds",
		"Add\n\nWarrant: -":                              "no grounds",
		"Add\n\nWarrant: <why this holds>":               "no grounds",
		"Add\n\nWarrant: <!-- say why -->":               "no grounds",
		"Add\n\n<!--\nWarrant: example\n-->":             "HTML comment",
		"Add\n\nSee <!-- this:\nWarrant: x\n-->":         "HTML comment",
		"Add\n\n````\n```\nWarrant: example\n````":       "code fence",
		"Add\n\n```\n    ```\nWarrant: example\n```":     "code fence",
		"Add\n\n- ```\n  Warrant: example\n  ```":        "code fence",
		"Add\n\n~~~\nWarrant: never closed":              "code fence",
		"Add\n\n    Warrant: load test":                  "indented",
		"Add\n\nWarant: load test":                       "misspelt",
		"Add\n\nWarrant：負荷試験":                            "full-width",
		"Add\n\n## Warrant\n\nload test":                 "heading",
		"Add\n\n> Warrant: quoted":                       "not in the form",
		"Add\n\nRatifies: canonical":                     "only beside",
		"Add\n\nWarrant: x" + strings.Repeat(" ", 1<<20): "over the limit",
	} {
		if got := ParseMessage(message); got.Valid() || !strings.Contains(got.NearMiss, cause) {
			t.Errorf("%.60q gives %+v, want a near miss about %q", message, got, cause)
		}
	}
}

func TestRatifiedPathsAsPeopleTypeThem(t *testing.T) {
	got := ParseMessage(`Fix

Warrant: checked
Ratifies: ./canonical/
- **ratifies:** ` + "`push/a.md`" + `
Ratifies: docs\adr
Ratifies: /
Ratifies: .`).Ratifies
	if want := []string{"canonical", "push/a.md", "docs/adr", "."}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWrittenLinesStayText(t *testing.T) {
	text := rapid.Custom(func(t *rapid.T) string {
		parts := []string{
			"a", " ", "\n", "\r", "```", "<!--", "-->", "Ratifies: .", ", ", `"`, "`", `\`, "**", "é", "\x1b",
		}
		return "x" + strings.Join(rapid.SliceOfN(rapid.SampledFrom(parts), 0, 6).Draw(t, "parts"), "")
	})
	proptest.Check(t, 500, func(t *rapid.T) {
		path := "canonical/" + text.Draw(t, "name")
		subject := MessageText(text.Draw(t, "subject"))
		warrant := WarrantLine(text.Draw(t, "grounds"))
		got := ParseMessage(subject + "\n\n" + warrant + "\n" + RatifiesLine(path))
		if !got.Valid() || !slices.Equal(got.Ratifies, []string{path}) {
			t.Fatalf("got %+v, want a warrant that ratifies only %q", got, path)
		}
	})
}
