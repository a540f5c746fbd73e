//go:build unix

package main

import (
	"fmt"
	"testing"

	"poolgit/internal/gittest"
)

// judgeBranches has the server hook judge each branch as the next trunk, and prints all that it says.
const judgeBranches = `for branch in rewrite delete spare; do
	git switch -q --detach main; git switch -qC pushed
	git restore -q --source $branch --staged --worktree .; git commit -q --no-verify -m Unwarranted
	echo "$(git rev-parse main pushed | tr '\n' ' ')refs/heads/main" | poolgit-hook pre-receive > ../said 2>&1 || true
	echo "$branch: $(grep -o 'compaction-unwarranted\|source-missing' ../said | sort -u | xargs)"
	git switch -q main
done`

func TestTheServersCacheChangesNoVerdict(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	s.must("git", "init", "-q")
	s.must("git", "config", "poolgit.trunk", "main")
	files := []string{".poolgit.yaml", "version: 2\n", "raw/log.md", "Seen.\n", "raw/other.md", "Seen too.\n"}
	for i := range 60 { // enough for the index to be stored
		files = append(files, fmt.Sprintf("canonical/%d.md", i), gittest.Item("A fact.", "sources: [raw/log.md]"))
	}
	s.commit(files...)
	branchOff := func() {
		s.sh(`git switch -qC rewrite main; echo Lost. > raw/log.md; git commit -qam Rewrite
git switch -qC delete main; git rm -q raw/log.md; git commit -qm Delete
git switch -qC spare main; echo Lost. > raw/other.md; git commit -qam Spare; git switch -q main`)
	}
	branchOff()
	const refused = "rewrite: compaction-unwarranted\ndelete: compaction-unwarranted source-missing\n"
	for _, damage := range []string{
		"true",
		"test -s .git/poolgit/sources-for-poolgit-hook",
		"for f in .git/poolgit/*; do LC_ALL=C tr l m < $f > ../changed; mv ../changed $f; done",
		"rm -r .git/poolgit; echo rubbish > .git/poolgit",
		"rm .git/poolgit",
	} {
		s.sh(damage)
		s.equal(damage, s.sh(judgeBranches), refused+"spare: \n")
	}

	// The stored index now lags behind a trunk on which a relied-on note has gained a source.
	s.commit("raw/log.md", gittest.Item("Seen.", "sources: [raw/other.md]"))
	branchOff()
	s.equal("a new link", s.sh(judgeBranches), refused+"spare: compaction-unwarranted\n")

	// It was made for a commit that the repository no longer has.
	s.sh(`git checkout -q --orphan fresh; git branch -qD main rewrite delete spare pushed; git branch -m main`)
	s.commit("raw/log.md", "Seen.\n")
	s.sh("git reflog expire --expire=now --all; git gc -q --prune=now")
	branchOff()
	s.equal("another history", s.sh(judgeBranches), refused+"spare: \n")
}
