package item_test

import (
	"strings"
	"testing"

	"poolgit/internal/item"
)

func TestClaimsAsPeopleTypeThem(t *testing.T) {
	for entry, want := range map[string]item.Claim{
		"src/a.go has ttl  =\t15":        {Glob: "src/a.go", Verb: item.Has, Text: "ttl = 15"},
		" **/*.go LACKS log.Printf( ":    {Glob: "**/*.go", Verb: item.Lacks, Text: "log.Printf("},
		"`Makefile` Exists":              {Glob: "Makefile", Verb: item.Exists},
		`"My Notes" has it has exists`:   {Glob: "My Notes", Verb: item.Has, Text: "it has exists"},
		"docs/My Notes.md has a.b lacks": {Glob: "docs/My Notes.md", Verb: item.Has, Text: "a.b lacks"},
		`package.json has "node": "20"`:  {Glob: "package.json", Verb: item.Has, Text: `"node": "20"`},
	} {
		got, err := item.ParseClaim(entry)
		again, _ := item.ParseClaim(got.String())
		if err != nil || got != want || again != want {
			t.Errorf("%q: got %+v, then %+v, %v", entry, got, again, err)
		}
	}
}

func TestEachMistakeInAClaimHasAFix(t *testing.T) {
	for entry, fix := range map[string]string{
		"a.go contains ttl = 15":             "write a.go has ttl = 15",
		"a.go does not contain panic(":       "write a.go lacks panic(",
		"a.go exist":                         "write a.go exists",
		"a.go has":                           "names no text",
		"has ttl":                            "names no file",
		"a.go exists and b.go exists":        "one condition in each entry",
		"the team has a budget":              "goes under invalidated_by",
		"!a.go exists":                       "begins with a !",
		"../a.go exists":                     "from the repository root",
		"a[.go exists":                       "close each [",
		"a has " + strings.Repeat("x", 3000): "over the limit",
	} {
		_, err := item.ParseClaim(entry)
		if err == nil || !strings.Contains(err.Error(), fix) {
			t.Errorf("%.40q: got %v, want %q", entry, err, fix)
		}
		doc := item.Parse("a.md", []byte("---\nholds_while: ['"+entry+"', b.go exists]\n---\n"))
		if len(doc.Misfits) != 1 || len(doc.HoldsWhile) != 1 || doc.Problems != nil {
			t.Errorf("%.40q: misfits %v, entries %v, problems %v", entry, doc.Misfits, doc.HoldsWhile, doc.Problems)
		}
	}
}
