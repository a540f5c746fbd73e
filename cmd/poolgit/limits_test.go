//go:build linux

package main

import (
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"poolgit/internal/gittest"
)

// capped runs a shell command with caps on memory and on processor time.
func (s *sandbox) capped(command string) result {
	// The race detector takes several times the program's own memory.
	build, _ := debug.ReadBuildInfo()
	if !slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		command = "ulimit -d 1500000; " + command
	}
	return s.try("sh", "-c", "ulimit -t 60; "+command)
}

func serverAndClone(t *testing.T) *sandbox {
	t.Parallel()
	s := newSandbox(t)
	s.sh("git init -q --bare ../server.git; poolgit hooks install --server ../server.git")
	s.sh("git init -q; git remote add origin ../server.git")
	s.commit(".poolgit.yaml", "version: 1\n", "raw/log.md", "Tokens were seen.\n",
		"canonical/api.md", gittest.Item("Tokens last.", "sources: [raw/log.md]"))
	s.must("git", "push", "-qu", "origin", "main")
	return s
}

func TestYAMLPastTheLimits(t *testing.T) {
	s := serverAndClone(t)
	laughs := "a0: &a0 [x, x]\n"
	for i := range 40 {
		laughs += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	for _, yaml := range []string{
		"a: " + strings.Repeat("x", 2<<20), "a: " + strings.Repeat("[", 500_000), laughs + "tags: *a40",
		"a: &a " + strings.Repeat("x", 400_000) + "\ntags: [" + strings.Repeat("*a,", 100_000) + "]",
	} {
		rules := map[string]string{"canonical/big.md": "frontmatter-invalid", ".poolgit.yaml": "policy-invalid"}
		for name, rule := range rules {
			text := yaml
			if rule == "frontmatter-invalid" {
				text = gittest.Item("Tokens.", yaml)
			}
			s.commit(name, text, "raw/big.md", gittest.Item("Tokens.", yaml))
			r := s.capped("git push")
			s.says(r, 1, rule)
			s.says(r, 1, "limit of")
			r = s.capped("git reset -q --hard HEAD~; git checkout -q HEAD@{1} -- raw; poolgit compile tokens")
			s.says(r, 0, "Tokens last.")
		}
	}
}

func TestItemPastTheLimit(t *testing.T) {
	s := serverAndClone(t)
	s.write("../big.md", strings.Repeat("Tokens.\n", 1<<20+1))
	s.says(s.capped("poolgit capture --keep-secrets ../big.md"), 0, "no search or slice will hold it")
	s.says(s.capped("poolgit show raw/*big*"), 2, "over the limit of 8 MiB")
	promoted := s.capped("poolgit promote raw/*big* --to canonical --warrant reread --valid-until 9d")
	s.says(promoted, 1, "frontmatter-invalid")
	s.commit("canonical/big.md", gittest.Item(strings.Repeat("Tokens.\n", 1<<20)))
	s.says(s.capped("git push"), 1, "the item is over the limit of 8 MiB")
}

func TestMessagePastTheLimit(t *testing.T) {
	s := serverAndClone(t)
	s.write("../message", gittest.Warranted+"\n"+strings.Repeat("<!-- x -->", 200_000), "raw/note.md", "A note.\n")
	s.sh("git add -A; git commit -qF ../message; git push -q")
	s.write("AGENTS.md", "A rule.\n")
	s.says(s.capped("git add -A; git commit -qF ../message; git push"), 1, "the message is over the limit of 1 MiB")
}

func TestCapturePastTheLimit(t *testing.T) {
	s := serverAndClone(t)
	s.says(s.capped("poolgit capture < /dev/zero"), 2, "over the limit of 256 MiB")
	s.says(s.capped("poolgit compact raw/log.md --into raw/s.md --summary /dev/zero"), 2, "over the limit of 8 MiB")
	s.equal("written", s.must("git", "status", "--porcelain"), "")
}

func TestHugeAndBinaryFreeFilesBlockNothing(t *testing.T) {
	s := serverAndClone(t)
	s.commit("raw/one-line.md", strings.Repeat("tokens ", 3<<20),
		"raw/log.md", "Tokens were seen.\n"+strings.Repeat("And again, and again.\n", 1<<20),
		"raw/image.md", "\x89PNG\x00tokens", "provisional/latin.md", "---\ntitle: caf\xe9\n---\nTokens.\n")
	s.sh("git commit -q --amend -m Free; mkfifo raw/pipe.md; ln -s /dev/zero raw/zero.md")
	s.says(s.capped("git push -q && poolgit check && poolgit status"), 0, "")
	appended := s.capped("echo More. >> raw/log.md; git commit -qam Append && git push -q && poolgit compile tokens")
	s.says(appended, 0, "Tokens last.")
	s.equal("found", s.reasons("poolgit", "search", "tokens"), "canonical/api.md warranted\nprovisional/latin.md tier")
	s.says(s.capped("sed -i 1d raw/log.md; git commit -qam Cut; git push"), 1, "compaction-unwarranted")
}
