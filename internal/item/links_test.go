package item_test

import (
	"reflect"
	"strings"
	"testing"

	"poolgit/internal/item"
)

func TestLinksAreRewrittenOutsideCode(t *testing.T) {
	// Each OLD is a link to be rewritten, and each a.md is not.
	const body = "See [x](OLD#top \"t\"), ![i](<OLD>), [![i](OLD)](OLD?raw=1) and [[1]](OLD).\n" +
		"- [r][ref] [ref] [[OLD|label]] ![[ OLD#h ]]\n\t- [x](OLD)\n\n" +
		"`[x](a.md)` `[[a.md]]` [u](https://example.com/a.md) [f](#a.md) <!-- [x](a.md) -->\n\n" +
		"```\n[x](a.md)\n```\n\n    [x](a.md)\n\n[ref]: OLD 'title'\n[^1]: a.md\n\n> [x](OLD)"
	for _, newline := range []string{"\n", "\r\n"} {
		text := strings.ReplaceAll(body, "\n", newline)
		doc := item.Parse("p/x.md", []byte("---\ntitle: T\n---\n"+strings.ReplaceAll(text, "OLD", "b.md")))
		got := doc.RewriteLinks(func(l item.Link) string { return "../q/" + l.Target })
		if want := strings.ReplaceAll(text, "OLD", "../q/b.md"); string(got) != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
		if links := doc.Links(); links[0].Line != 4 || links[len(links)-1].Line != 19 {
			t.Errorf("the lines of %+v are wrong", links)
		}
	}
}

func TestALinkLeadsWhereItWasPointed(t *testing.T) {
	paths := []string{"a.md", "p/a b.md", "p/q/(1)#?.md", "pq/100%.md", "r/a:b&amp;.md", "p/q/日本語.md"}
	for _, from := range paths {
		for _, to := range paths {
			doc := item.Parse(from, []byte("[x](old.md)"))
			body := doc.RewriteLinks(func(item.Link) string { return item.RelativeTarget(from, to) })
			links := item.Parse(from, body).Links()
			if len(links) != 1 || links[0].Resolve(from) != to {
				t.Errorf("from %s to %s: %s reads as %+v", from, to, body, links)
			}
		}
	}
}

func TestMisfitsAreIgnoredAndAreNoProblems(t *testing.T) {
	doc := item.Parse("a.md", []byte("---\ndescription: [a]\nkeywords: {a: b}\nKeywords: x, y\n"+
		"aliases: [Smith, {a: b}]\nholds_while:\n  team: small\n---\n"))
	if doc.Problems != nil || len(doc.Misfits) != 4 || doc.HasCondition() || doc.Description != "" {
		t.Errorf("got %+v", doc.Meta)
	}
	if !reflect.DeepEqual(doc.Aliases, []string{"Smith"}) || !reflect.DeepEqual(doc.Keywords, []string{"x", "y"}) {
		t.Errorf("got %q and %q", doc.Aliases, doc.Keywords)
	}
	if doc := item.Parse("a.md", []byte("---\nholds-while: a.go exists\n---\n")); !doc.HasCondition() {
		t.Error("holds_while is no condition")
	}
}

func TestAHashInProseIsText(t *testing.T) {
	const text = "---\ndescription: 日本 bug #7 or more\nsources:\n  - PR #88\n  - raw/a.md #old\ncaveats:\n" +
		"  - until PR #88 lands\n  - #90 is open\n  - one # a comment\n" +
		"  - two   #aligned\n  - a long\n    line #5 here\n---\n"
	want := []string{"until PR #88 lands", "#90 is open", "one", "two", "a long line #5 here"}
	for _, newline := range []string{"\n", "\r\n"} {
		editor := item.Edit("a.md", []byte(strings.ReplaceAll(text, "\n", newline)))
		doc := editor.Doc()
		if doc.Description != "日本 bug #7 or more" || !reflect.DeepEqual(doc.Sources, []string{"PR #88", "raw/a.md"}) {
			t.Errorf("got %q and %q", doc.Description, doc.Sources)
		}
		editor.SetList(item.KeyCaveats, append(doc.Caveats, "new"))
		if got := editor.Doc().Caveats; !reflect.DeepEqual(got, append(want, "new")) {
			t.Errorf("got %q from\n%s", got, editor.Doc().Text)
		}
	}
}

func TestAnLFSPointerIsRecognised(t *testing.T) {
	pointer := "version https://git-lfs.github.com/spec/v1\noid sha256:" + strings.Repeat("a", 64) + "\nsize 12\n"
	if !item.Parse("a.csv", []byte(pointer)).LFS || item.Parse("a.md", []byte("A pointer:\n"+pointer)).LFS {
		t.Error("a pointer and a text about one are confused")
	}
}
