package main

import (
	"strings"
	"testing"

	"poolgit/internal/gittest"
)

// TestApprovalsPage brings in keys, replaces one, removes one and recovers from the loss of all, as the page says.
func TestApprovalsPage(t *testing.T) {
	gittest.Isolate(t)
	keys := t.TempDir()
	for _, name := range []string{"alice", "alice-new", "alice-spare", "bob"} {
		if err := writeKey(keys, name); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("KEYS", keys)
	const before = `
export SERVER=$PWD/server.git
git config --global gpg.ssh.program ssh-signer
git init -q --bare server.git
poolgit hooks install --server server.git
git clone -q server.git work && cd work
poolgit init
`
	const after = `
poolgit promote --text "Logins work." --into canonical/a.md --source test --warrant seen --valid-until 90d
git push -q origin main
git clone -q "$SERVER" ../fresh && cd ../fresh
echo -- result
poolgit status || true
git config poolgit.anchor "$anchor"
poolgit status --check
poolgit show canonical/a.md
`
	page := strings.Join(codeBlocks(t, "docs/approvals.md", "sh"), "")
	_, got, _ := strings.Cut(shell(t, t.TempDir(), "-ec", before+page+after), "-- result")
	for _, want := range []string{"unapproved (2)", "rely (warranted)", "approved by alice"} {
		if !strings.Contains(got, want) {
			t.Errorf("after the page's commands, %q is missing from:%s", want, got)
		}
	}
}
