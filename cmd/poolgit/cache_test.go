//go:build unix

package main

import (
	"testing"

	"poolgit/internal/gittest"
)

const readAll = "poolgit compile tokens --json; poolgit search tokens --json; poolgit status --json || true"

func TestDamagedCache(t *testing.T) {
	t.Parallel()
	s := busyPool(t, "ratify")
	want := s.sh(readAll)
	const eachFile = "for f in $(find .git/poolgit -type f); do "
	for _, damage := range []string{
		eachFile + ": > $f; done",
		eachFile + "echo rubbish > $f; done; mkdir .git/poolgit-writer; echo rubbish > .git/poolgit-writer/journal",
		eachFile + "head -c 100 $f > ../cut; mv ../cut $f; done",
		eachFile + "LC_ALL=C tr a b < $f > ../changed; mv ../changed $f; done",
		eachFile + "rm $f; mkdir -p $f/inside; done",
		"rm -r .git/poolgit",
		"rm -r .git/poolgit; echo rubbish > .git/poolgit",
	} {
		s.sh(damage)
		s.equal(damage, s.sh(readAll), want)
		s.copy(t).must(writers["ratify"]...)
	}
}

func TestCacheFollowsRewrittenHistory(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	s.must("git", "init", "-q")
	s.commit(".poolgit.yaml", "version: 1\n", "raw/log.md", "Tokens were seen.\n", "src/a.go", "one\n")
	s.commit("canonical/api.md", gittest.Item("Tokens last.", "sources: [raw/log.md]", "watch: src"))
	s.commit("src/a.go", "two\n")
	for _, step := range []struct{ script, reason string }{
		{"true", "stale"},
		{"git reset -q --hard HEAD~", "warranted"},
		{"git commit -q --amend -m Unwarranted", "unwarranted"},
		{"poolgit ratify canonical/api.md --warrant checked", "warranted"},
		{"git switch -qc base HEAD~2; echo three > src/a.go; git commit -qam Code; git rebase -q base main", "stale"},
		{`git reset -q --hard HEAD~; git branch -qD base
git reflog expire --expire=now --all; git gc -q --prune=now`, "unwarranted"},
		{`poolgit ratify canonical/api.md --warrant checked; git commit -q --allow-empty -m Later
git clone -q --bare . ../server.git; find . -mindepth 1 -delete
git clone -q --depth 1 "file://$PWD/../server.git" .`, "unverified"},
		{"git fetch -q --deepen 2", "warranted"},
		{"git fetch -q --unshallow", "warranted"},
		{"git fetch -q --depth 1", "unverified"},
	} {
		s.sh(step.script)
		cached := s.sh(readAll)
		s.equal(step.script, s.reasons("poolgit", "search", "last"), "canonical/api.md "+step.reason)
		s.equal(step.script, cached, s.copy(t).sh("rm -r .git/poolgit; "+readAll))
	}
}
