//go:build unix

package main

import (
	"testing"

	"poolgit/internal/gittest"
)

// The stored ledger of a long history lags behind the stored standing. Here it is held back by hand.
func TestALaggingLedgerChangesNoAnswer(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	s.must("git", "init", "-q")
	s.commit(".poolgit.yaml", "version: 2\n", "src/a.go", "one\n")
	s.commit("canonical/api.md", gittest.Item("Tokens last.", "watch: src"))
	s.sh(readAll + "; cp .git/poolgit/history ../early")
	for _, step := range []struct{ script, reason string }{
		{"echo More. >> canonical/api.md; git commit -qam Slip", "unwarranted"},
		{"git commit -q --allow-empty -m Later", "unwarranted"},
		{"git commit -q --allow-empty -m Ratify -m 'Warrant: read again\nRatifies: canonical/api.md'", "warranted"},
		{"echo two > src/a.go; git commit -qam Code", "stale"},
		{"git reset -q --hard HEAD~2", "unwarranted"},
		{"git reset -q --hard HEAD~2", "warranted"},
	} {
		s.sh("cp ../early .git/poolgit/history; " + step.script)
		s.equal(step.script, s.reasons("poolgit", "search", "last"), "canonical/api.md "+step.reason)
		s.equal(step.script, s.sh(readAll), s.copy(t).sh("rm -r .git/poolgit; "+readAll))
	}
}

func TestInitReadsNoHistory(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	s.must("git", "init", "-q")
	s.commit("AGENTS.md", "An old rule.\n")
	s.commit("AGENTS.md", "A rule.\n")
	s.commit("src/a.go", "one\n")
	s.sh(`rm -f .git/objects/$(git rev-parse 'HEAD~2^{tree}' | sed 's|..|&/|')`)
	s.says(s.try("poolgit", "init"), 0, "AGENTS.md")
}
