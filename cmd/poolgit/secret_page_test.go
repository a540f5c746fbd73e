package main

import (
	"os/exec"
	"strings"
	"testing"

	"poolgit/internal/gittest"
)

// TestSecretInHistoryPage runs the page's commands on a team whose secret lies in a source, a message and a branch.
func TestSecretInHistoryPage(t *testing.T) {
	if _, err := exec.LookPath("perl"); err != nil {
		t.Skip("the page's commands need Perl")
	}
	gittest.Isolate(t)
	const before = `
export SERVER=$PWD/server.git
printf '%s\n' 's3cr.t/+$x' > secret.txt
git init -q --bare server.git
poolgit hooks install --server server.git
git clone -q server.git old && cd old
git commit -q --allow-empty -m Start
poolgit init
echo "Logged in with $(cat ../secret.txt)" > 'raw/the log.md'
git add raw && git commit -qm "Try $(cat ../secret.txt)" && git tag -a -m First v1
poolgit promote --text "Logins work." --into canonical/a.md --source 'raw/the log.md' --warrant seen --valid-until 90d
echo "And again." >> 'raw/the log.md' && git commit -qam More
git push -q origin main main:topic v1
git clone -q ../server.git ../fresh && cd ../fresh
`
	const after = `
git clone -q ../server.git ../new && cd ../new
echo -- result
git --git-dir="$SERVER" cat-file --batch-all-objects --batch | grep -acF -e "$SECRET" || true
git branch -r
cat 'raw/the log.md'
poolgit status | grep 'repair: poolgit ratify canonical/a.md'
poolgit ratify canonical/a.md --warrant 'only a secret was replaced'
poolgit show canonical/a.md
`
	page := strings.Join(codeBlocks(t, "docs/secret-in-history.md", "sh"), "")
	_, got, _ := strings.Cut(shell(t, t.TempDir(), "-ec", before+page+after), "-- result")
	for _, want := range []string{"\n0\n", "origin/topic", "Logged in with [removed]\nAnd again.", "rely (warranted)"} {
		if !strings.Contains(got, want) {
			t.Errorf("after the page's commands, %q is missing from:%s", want, got)
		}
	}
}
