package standing_test

import (
	"fmt"
	"maps"
	"testing"

	"poolgit/internal/gittest"
	"poolgit/internal/standing"
)

func standings(t *testing.T, r *gittest.Repo) map[string]string {
	t.Helper()
	pool, err := standing.Open(r.Repo, standing.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer pool.Close()
	got := map[string]string{}
	for _, it := range pool.Items {
		got[it.Path] = fmt.Sprintf("%s %s %s %s", it.Tier(), it.Reach(), it.Reason.Reliance(), it.Reason)
	}
	return got
}

func TestInvariant2EveryItemHasATierThatSetsItsReliance(t *testing.T) {
	r := gittest.New(t)
	claim := "---\ntier: canonical\nreach: push\n---\nTrust me.\n"
	r.Commit(gittest.Warranted, ".poolgit.yaml", "tiers: {raw: [logs/**], canonical: [docs/adr/**]}\n",
		"raw/a.md", claim, "raw/.hidden.md", claim, "provisional/b.txt", claim, "logs/c.log", claim, "README.md", claim,
		"canonical/d.md", gittest.Item("Text.", "tier: raw"),
		"docs/adr/e.md", "# A record\n",
		"push/f.md", gittest.Item("A rule.", "scope: always"))
	want := map[string]string{
		"raw/a.md":          "raw pull consult tier",
		"logs/c.log":        "raw pull consult tier",
		"provisional/b.txt": "provisional pull consult tier",
		"canonical/d.md":    "canonical pull rely warranted",
		"docs/adr/e.md":     "canonical pull rely warranted",
		"push/f.md":         "canonical push rely warranted",
	}
	if got := standings(t, r); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestHeadsPolicyAppliesWhileTheTrunkHasNone(t *testing.T) {
	r := gittest.New(t)
	r.Commit("Start", "docs/adr/a.md", "# A record\n", "context/raw/b.md", "A log.\n",
		"canonical/code.go", "package canonical\n")
	r.Git("checkout", "-q", "-b", "topic")
	r.Commit(gittest.Warranted, ".poolgit.yaml", "root: context\ntiers: {canonical: [docs/adr/**]}\n")
	want := map[string]string{
		"docs/adr/a.md":    "provisional pull consult pending",
		"context/raw/b.md": "raw pull consult tier",
	}
	if got := standings(t, r); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestASourceInAnotherUnicodeFormIsTheSameFile(t *testing.T) {
	r := gittest.New(t)
	r.Commit(gittest.Warranted, "raw/cafe\u0301.md", "one\n",
		"canonical/a.md", gittest.Item("Text.", "sources: [raw/caf\u00e9.md]"))
	if got := standings(t, r)["canonical/a.md"]; got != "canonical pull rely warranted" {
		t.Errorf("at first: %s", got)
	}
	r.Commit(gittest.Warranted, "raw/cafe\u0301.md", "two\n")
	if got := standings(t, r)["canonical/a.md"]; got != "canonical pull consult source-lapsed" {
		t.Errorf("once the source is cut: %s", got)
	}
}
