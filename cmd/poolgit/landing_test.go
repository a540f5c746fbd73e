package main

import (
	"flag"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

var landingSeeds = flag.Int("landings", 4, "how many histories TestEveryLandingGivesOneStanding tries")

// TestEveryLandingGivesOneStanding lands a branch of commands by a merge, a squash and a rebase, on a trunk that
// has changed meanwhile. Each item must stand the same after all three.
func TestEveryLandingGivesOneStanding(t *testing.T) {
	t.Parallel()
	const start = `git init -q; mkdir src lib raw; echo 'version: 1' > .poolgit.yaml
printf 'func A() { a() }\nfunc B() { b() }\n' > src/a.go; echo one > lib/one.txt; echo two > lib/two.txt
printf 'first\nsecond\n' > raw/deep.md; printf -- '---\nsources: [raw/deep.md]\n---\nfirst\nsecond\n' > raw/log.md
git add .; git commit -qm Start -m 'Warrant: agreed'
poolgit promote --text Old. --into canonical/old.md --source code --warrant seen --watch 'lib/**' --watch 'src/a.go#B'
git branch side
`
	const promote = "poolgit promote --text Fact. --warrant seen --into canonical/"
	onBranch := []string{
		promote + "a.md --source code --watch 'src/a.go#A'",
		promote + "b.md --source raw/log.md --watch lib --watch '!lib/two.txt'",
		promote + "c.md --source canonical/old.md --source raw/deep.md --valid-until 90d",
		promote + "d.md --source code --watch '**'",
		"poolgit ratify canonical --warrant again",
		"poolgit promote canonical/old.md --into canonical/moved.md --warrant tidy",
		"echo more >> lib/two.txt; git commit -qam Code",
	}
	onTrunk := []string{
		"echo '// why' >> src/a.go", `printf 'func A() { z() }\nfunc B() { b() }\n' > src/a.go`,
		"git mv src/a.go src/b.go", "echo new > lib/new.txt", "echo changed > lib/one.txt",
		"echo third >> raw/deep.md", `printf 'first\nbetween\nsecond\n' > raw/deep.md`, "echo first > raw/deep.md",
	}
	for seed := range *landingSeeds {
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(1, uint64(seed)))
			script := start + "git switch -q side\n"
			for _, i := range random.Perm(len(onBranch))[:4] {
				script += onBranch[i] + " || true\n" // A command may refuse, as when its source has moved.
			}
			script += "git switch -q main\n"
			for _, i := range random.Perm(len(onTrunk))[:2] {
				script += onTrunk[i] + "; git add .; git commit -q --allow-empty -m Code -m 'Warrant: agreed'\n"
			}
			s := newSandbox(t)
			s.sh(script)
			standing := func(landing string) string {
				landed := s.copy(t)
				landed.sh(landing)
				return landed.sh("poolgit status --json | grep -e '\"path\"' -e '\"reason\"' || true")
			}
			merged := standing("git merge -q --no-edit side")
			for _, landing := range []string{
				"git merge -q --squash side; git commit -q --no-edit",
				"git rebase -q main side; git switch -q main; git merge -q side",
			} {
				s.equal(strings.TrimPrefix(script, start)+landing, standing(landing), merged)
			}
		})
	}
}
