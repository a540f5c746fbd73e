package tiers

import (
	"fmt"
	"strings"
	"testing"
)

func TestOnlyPlainAddressesCanBeFollowed(t *testing.T) {
	for address, good := range map[string]bool{
		"https://example.com/a/b.git":        true,
		"ssh://git@example.com:2222/a/b.git": true,
		"git@example.com:a/b.git":            true,
		"file:///srv/a.git":                  true,
		"/srv/my pools/a.git":                true,
		"":                                   false,
		"origin":                             false,
		"../a":                               false,
		"--upload-pack=x":                    false,
		"ext::sh -c x":                       false,
		"fd::3":                              false,
		"helper://example.com/a":             false,
		"ssh://-oProxyCommand=x/a":           false,
		"-oProxyCommand=x:a":                 false,
		"https://ann:secret@example.com/a":   false,
		"https://secret@example.com/a":       false,
		"https://example.com/a?token=secret": false,
		"ann:secret@example.com:a":           false,
		"https://example.com/a\nb":           false,
	} {
		_, problems := Parse(fmt.Appendf(nil, "follows:\n  org:\n    url: %q\n", address))
		if (problems == nil) != good || strings.Contains(fmt.Sprint(problems), "secret") {
			t.Errorf("%q: got %v", address, problems)
		}
	}
}

func TestEditingFollowsKeepsTheRest(t *testing.T) {
	text := []byte("# ours\r\nversion: 2\r\n")
	for _, f := range []Follow{
		{Name: "2024", URL: "/a", Ref: "1.10", Paths: Globs{"push/**", "!push/x.md"}},
		{Name: "org", URL: "/b"},
		{Name: "2024", URL: "/a"},
	} {
		text, _ = WithFollow(text, f)
		policy, problems := Parse(text)
		if problems != nil || fmt.Sprint(policy.Follow(f.Name)) != fmt.Sprint(&f) {
			t.Fatalf("%v after %v in:\n%s", problems, f, text)
		}
	}
	text, _ = WithoutFollow(text, "2024")
	policy, _ := Parse(text)
	if len(policy.Follows) != 1 || !strings.HasPrefix(string(text), "# ours\r\n") {
		t.Errorf("got:\n%s", text)
	}
}
