//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"poolgit/internal/gittest"
)

// reasons lists what a reading command says of each item, as "path reason".
func (s *sandbox) reasons(argv ...string) string {
	s.t.Helper()
	var out struct {
		Items []struct{ Path, Reason string }
	}
	s.check(json.Unmarshal([]byte(s.must(append(argv, "--json")...)), &out))
	var lines []string
	for _, it := range out.Items {
		lines = append(lines, it.Path+" "+it.Reason)
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

// noisyConfig changes whatever Git lets a user change about its output and its commits.
const noisyConfig = `[core]
autocrlf = true
safecrlf = true
commentChar = W
quotePath = true
abbrev = 5
pager = false
[diff]
renames = copies
noprefix = true
mnemonicPrefix = true
relative = true
external = false
ignoreSubmodules = all
algorithm = patience
[color]
ui = always
[log]
showSignature = true
decorate = full
follow = true
mailmap = true
[format]
pretty = oneline
[status]
showUntrackedFiles = no
short = true
branch = true
[commit]
cleanup = strip
verbose = true
[trailer]
separators = "#"
[merge]
conflictStyle = diff3
[i18n]
logOutputEncoding = UTF-16
commitEncoding = ISO-8859-1
[feature]
manyFiles = true
`

// The same day's work goes the same way in every kind of clone.
func TestOddSetUps(t *testing.T) {
	t.Parallel()
	const clone = `git clone -q "file://$PWD/../server.git" . `
	for name, setUp := range map[string]struct{ init, clone, in string }{
		"subfolder": {clone: clone, in: "src"},
		"linked work tree": {
			clone: clone + "; git switch -q --detach; git worktree add -q ../linked main",
			in:    "../linked",
		},
		"bare with a work tree": {
			clone: `git clone -q --bare ../server.git .
git config remote.origin.fetch '+refs/heads/*:refs/remotes/origin/*'
git fetch -q; git worktree add -q ../linked main`,
			in: "../linked",
		},
		"sparse":        {clone: clone + "--sparse; git sparse-checkout set --sparse-index context"},
		"shallow":       {clone: clone + "--depth 3"},
		"blobless":      {clone: clone + "--filter=blob:none"},
		"treeless":      {clone: clone + "--filter=tree:0"},
		"SHA-256":       {init: "--object-format=sha256", clone: clone},
		"reftable":      {init: "--ref-format=reftable", clone: clone + "--ref-format=reftable"},
		"detached":      {clone: clone + "; git switch -q --detach"},
		"split index":   {clone: clone + "-c core.splitIndex=true -c core.untrackedCache=true"},
		"odd folder":    {clone: `git clone -q ../server.git "it's é \$here"`, in: "it's é $here"},
		"configuration": {clone: `cat ../noisy >> "$HOME/.gitconfig"; ` + clone},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newSandbox(t).with("GIT_LITERAL_PATHSPECS=1")
			if s.try("sh", "-c", "git init -q --bare ../server.git "+setUp.init).status != 0 {
				t.Skip("this Git lacks", setUp.init)
			}
			s.sh("git init -q " + setUp.init)
			s.write("../noisy", noisyConfig)
			s.commit("src/main.go", "one\n")
			s.must("poolgit", "init", "context")
			s.commit("context/raw/log.md", "Tokens were seen.\n",
				"context/canonical/api.md", gittest.Item("Tokens last.", "sources: [raw/log.md]"))
			s.commit("src/main.go", "two\n")
			s.sh(`git -C ../server.git config uploadpack.allowFilter true; poolgit hooks install --server ../server.git
git push -q ../server.git main; find . -mindepth 1 -delete; ` + setUp.clone)
			s.dir = filepath.Join(s.dir, setUp.in)

			s.must("poolgit", "hooks", "install")
			s.must("poolgit", "status")
			s.equal("at first", s.reasons("poolgit", "compile", "tokens"),
				"context/canonical/api.md warranted\ncontext/raw/log.md tier")
			s.sh(`note=$(echo 'Tokens rotate.' | poolgit capture --commit)
poolgit promote "$note" --into canonical/café.md --warrant measured --valid-until 90d
poolgit ratify canonical/café.md --warrant 'measured again'
echo 'Tokens, in short.' | poolgit compact raw/log.md --into provisional/short.md --summary - --warrant reread
poolgit check; git push -q origin HEAD:main`)
			s.equal("after the work", s.reasons("poolgit", "compile", "tokens"), `context/canonical/api.md warranted
context/canonical/café.md warranted
context/provisional/short.md tier`)
			s.says(s.try("poolgit", "why", "canonical/café.md"), 0, "measured again")
			s.sh(`poolgit retract canonical/café.md --warrant disproved
git push -q origin HEAD:main; git diff --quiet HEAD`)

			s.sh(`git config core.safecrlf false
echo Slipped. >> "$(git rev-parse --show-toplevel)/context/canonical/api.md"`)
			s.says(s.try("git", "commit", "-am", "Slip"), 1, "warrant-missing")
			s.must("git", "commit", "--no-verify", "-am", "Slip")
			s.says(s.try("poolgit", "check"), 1, "context/canonical/api.md")
			s.says(s.try("git", "push", "origin", "HEAD:main"), 1, "\nwarrant-missing")
			s.says(s.try("git", "push", "--no-verify", "origin", "HEAD:main"), 1, "remote: warrant-missing")
		})
	}
}

func TestBloblessCloneFetchesItemsTogether(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	s.sh("git init -q; git config uploadpack.allowFilter true")
	for _, day := range []string{"Monday", "Tuesday"} {
		for i := range 40 {
			log := fmt.Sprintf("raw/%d.md", i)
			s.write(log, log, fmt.Sprintf("canonical/%d.md", i), gittest.Item(day, "sources: "+log))
		}
		s.commit()
	}
	s.sh(`git clone -q --sparse --filter=blob:none "file://$PWD" ../clone`)
	s.dir = filepath.Join(s.root, "clone")
	s.says(s.try("poolgit", "status"), 0, "40 canonical pull")
	if packs := strings.Count(s.sh("ls .git/objects/pack"), ".pack"); packs > 4 {
		t.Errorf("%d fetches", packs)
	}
}

func TestManyAtOnce(t *testing.T) {
	t.Parallel()
	s := busyPool(t, "capture")
	const each = 32
	results := make(chan result)
	start := func(stdin string, argv ...string) { go func() { results <- finish(s.command(stdin, argv...)) }() }
	for i := range each {
		start(fmt.Sprintf("Note %d.\n", i), "poolgit", "capture", "--title", "Same", fmt.Sprint("--commit=", i%2 == 0))
		start("", "poolgit", "compile", "tokens")
	}
	for range 2 * each {
		r := <-results
		answered := strings.HasPrefix(r.stdout, "raw/") || strings.Contains(r.stdout, "Tokens last.")
		if r.status != 0 || !answered {
			t.Errorf("%+v", r)
		}
	}
	counts := s.sh(`notes=$(cat raw/*-same-* | grep ^Note | sort -u | wc -l)
committed=$(git ls-files 'raw/*-same-*' | wc -l)
echo $notes $committed $(git diff --cached --name-only)`)
	s.equal("notes, commits and what is staged", counts, "32 16 src/staged.go\n")

	// Of two promotions of one item, one wins. A promotion of another waits its turn.
	start("", writers["promote"]...)
	start("", writers["promote"]...)
	start("", "poolgit", "promote", "raw/more.md", "--to", "provisional")
	statuses := []int{(<-results).status, (<-results).status, (<-results).status}
	slices.Sort(statuses)
	if statuses[1] != 0 || statuses[2] == 0 {
		t.Errorf("statuses %v", statuses)
	}
	promoted := s.sh("poolgit check >/dev/null; git ls-files provisional canonical/draft.md")
	s.equal("promoted", promoted, "canonical/draft.md\nprovisional/more.md\n")
}
