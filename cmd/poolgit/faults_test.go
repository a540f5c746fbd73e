//go:build unix

package main

import (
	"fmt"
	"hash/crc32"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"poolgit/internal/gittest"
)

// writers holds one run of each writing command, on a busyPool.
var writers = map[string][]string{
	"init":    {"poolgit", "init", "context"},
	"capture": {"poolgit", "capture", "../summary.md", "--commit"},
	"promote": {
		"poolgit", "promote", "provisional/draft.md", "--to", "canonical",
		"--warrant", "measured", "--valid-until", "2099-01-01",
	},
	"compact": {
		"poolgit", "compact", "raw/log.md", "raw/more.md", "--into", "provisional/all.md",
		"--summary", "../summary.md", "--warrant", "reread",
	},
	"retract": {"poolgit", "retract", "canonical/api.md", "--warrant", "disproved"},
	"ratify":  {"poolgit", "ratify", "canonical/api.md", "--warrant", "checked again"},
	"adopt":   {"poolgit", "adopt", "notes", "--to", "canonical", "--warrant", "in use", "--valid-until", "2099-01-01"},
	"export":  {"poolgit", "export", "codex", "cursor", "--warrant", "our rules"},
}

// busyPool returns a work tree with staged, edited and uncommitted work, where the named command can run.
func busyPool(t *testing.T, name string) *sandbox {
	s := newSandbox(t)
	s.must("git", "init", "-q", "--template=")
	if name != "init" {
		s.write(".poolgit.yaml", "version: 1\n")
	}
	s.commit("raw/log.md", "Seen on Monday.\n",
		"canonical/api.md", gittest.Item("Tokens last.", "sources: [raw/log.md]"),
		"push/rule.md", gittest.Item("Log nothing.", "scope: always"),
		"notes/old.md", "An old note.\n", "AGENTS.md", "Be brief.\n",
		"src/staged.go", "one\n", "src/edited.go", "one\n")
	s.write("src/staged.go", "two\n", "src/edited.go", "two\n",
		"raw/new.md", "Seen on Tuesday.\n", "raw/more.md", "Seen on Friday.\n",
		"provisional/draft.md", "---\nsources: [raw/new.md]\n---\nA draft.\n")
	s.sh("git add src/staged.go; chmod 666 provisional/draft.md canonical/api.md")
	return s
}

// eachWriter runs a test for every writing command. fresh gives it a new busyPool.
func eachWriter(t *testing.T, test func(argv []string, fresh func() *sandbox)) {
	t.Parallel()
	for name, argv := range writers {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			pool := busyPool(t, name)
			test(argv, func() *sandbox {
				s := pool.copy(t)
				s.write("../summary.md", "Seen twice.\n")
				return s
			})
		})
	}
}

var varying = regexp.MustCompile(`\d{4}-\d\d-\d\d(T[\d:.]+Z|-summary-\w+)`)

// outcome is what a finished command leaves, less its times and random names.
func (s *sandbox) outcome() string {
	s.t.Helper()
	state := s.files() + s.sh("git status --porcelain --untracked-files=all; git log --format=%B")
	return varying.ReplaceAllString(state, "")
}

// striking returns the sandbox with a Git that, at its nth call that writes, does harm
// before or after its work. Between those calls lies every step that changes a file.
func (s *sandbox) striking(n int, when, harm string) *sandbox {
	real, err := exec.LookPath("git")
	s.check(err)
	s.write("../bin/git", fmt.Sprintf(`#!/bin/sh
case " $* " in *" commit "* | *" update-index "* | *" update-ref "*) ;; *) exec '%[1]s' "$@" ;; esac
echo >> '%[2]s/calls'
[ $(wc -l < '%[2]s/calls') -eq %[3]d ] || exec '%[1]s' "$@"
[ %[4]s = before ] || '%[1]s' "$@"
: > '%[2]s/struck'
%[5]s
exit 128
`, real, s.root, n, when, harm))
	return s.with("PATH=" + filepath.Join(s.root, "bin") + ":" + os.Getenv("PATH"))
}

// runApart runs a command in a process group of its own, which it may signal.
func (s *sandbox) runApart(argv []string) result {
	cmd := s.command("", argv...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return finish(cmd)
}

// atEveryStep strikes a command before and after each of Git's writes, and hands on the wreck.
func atEveryStep(argv []string, fresh func() *sandbox, harm string, inspect func(s *sandbox, r result, step string)) {
	for n := 1; ; n++ {
		for _, when := range []string{"before", "after"} {
			s := fresh()
			r := s.striking(n, when, harm).runApart(argv)
			if _, err := os.Stat(filepath.Join(s.root, "struck")); err != nil {
				if n == 1 || r.status != 0 {
					s.t.Fatalf("unharmed at call %d: %+v", n, r)
				}
				return
			}
			inspect(s, r, fmt.Sprintf("%s call %d", when, n))
		}
	}
}

// finishes expects a killed command to be whole once the next has run: itself again, unless it had committed.
func (s *sandbox) finishes(argv []string, want, step string) {
	s.t.Helper()
	subjects := func(outcome string) int {
		return strings.Count(outcome[strings.LastIndex(outcome, "src/staged.go"):], "\n\n")
	}
	got := s.outcome()
	if subjects(got) == subjects(want) {
		s.says(s.try("poolgit", "retract", "absent.md", "--warrant", "any writing command"), 2, "absent.md")
	} else {
		s.must(argv...)
	}
	if argv[1] == "capture" { // the killed run's note stays beside the second's
		s.sh("git clean -qf 'raw/*summary*'")
	}
	s.equal("killed "+step, s.outcome(), want)
	s.must("poolgit", "check")
}

func TestKilledAtEveryStep(t *testing.T) {
	eachWriter(t, func(argv []string, fresh func() *sandbox) {
		unharmed := fresh()
		unharmed.must(argv...)
		want := unharmed.outcome()
		atEveryStep(argv, fresh, "kill -KILL 0", func(s *sandbox, _ result, step string) {
			s.finishes(argv, want, step)
		})

		// Git itself is killed here, and leaves its locks.
		for _, hook := range []string{"pre-commit", "reference-transaction"} {
			s := fresh()
			s.write(".git/hooks/"+hook, `#!/bin/sh
[ "$1" = prepared ] || [ "$1" = preparing ] || { rm "$0"; kill -KILL 0; }
`)
			s.says(s.runApart(argv), -1, "")
			s.sh("find .git -name '*.lock' -exec rm {} +")
			s.finishes(argv, want, "in "+hook)
		}
	})
}

func TestInterruptedAtEveryStep(t *testing.T) {
	eachWriter(t, func(argv []string, fresh func() *sandbox) {
		unharmed := fresh()
		before := unharmed.state()
		unharmed.must(argv...)
		whole := unharmed.outcome()
		atEveryStep(argv, fresh, "kill -INT 0", func(s *sandbox, r result, step string) {
			if strings.Contains(r.stderr, "the commit was made") {
				s.equal("interrupted "+step, s.outcome(), whole)
				return
			}
			s.says(r, 2, "nothing was changed")
			s.equal("interrupted "+step, s.state(), before)
		})
	})
}

func TestObstaclesChangeNothing(t *testing.T) {
	const failingHook = `mkdir -p .git/hooks; printf '#!/bin/sh\n%s\n' > .git/hooks/%s; chmod +x .git/hooks/*`
	obstacles := []struct{ put, remove, named string }{
		{": > .git/index.lock", "rm .git/index.lock", "index.lock"},
		{": > .git/refs/heads/main.lock", "rm .git/refs/heads/main.lock", "main.lock"},
		{fmt.Sprintf(failingHook, "echo lint failed; exit 1", "pre-commit"), "rm .git/hooks/*", "lint failed"},
		{
			fmt.Sprintf(failingHook, `grep -q ^Record "$1" || { echo no ticket; exit 1; }`, "commit-msg"),
			"rm .git/hooks/*", "no ticket",
		},
		{"git config commit.gpgSign true; git config gpg.program false", "git config commit.gpgSign false", "sign"},
		{"git config user.name ''", "git config --unset user.name", "name"},
	}
	eachWriter(t, func(argv []string, fresh func() *sandbox) {
		s := fresh()
		before := s.state()
		for _, o := range obstacles {
			s.sh(o.put)
			s.says(s.try(argv...), 2, o.named)
			s.equal("after "+o.put, s.state(), before)
			s.sh(o.remove)
		}
		s.must(argv...)
	})
}

// onOwnDisk runs a script on a copy of the work tree that lies on a small disk, which only it can see.
func (s *sandbox) onOwnDisk(script string, argv []string) string {
	s.t.Helper()
	const mount = `mkdir -p ../disk; mount -t tmpfs -o size=2m tmpfs ../disk; `
	if r := s.try("unshare", "-rm", "sh", "-ec", mount); r.status != 0 {
		s.t.Skip("this machine cannot mount a disk for one process:", r.stderr)
	}
	return s.must(slices.Concat([]string{"unshare", "-rm", "sh", "-ec", mount + `
cp -Rp . ../disk/work; cp ../summary.md ../disk; cd ../disk/work
files() { find . -name .git -prune -o -type f -exec cksum {} + | sort; }
state() { files; git ls-files --stage; git for-each-ref; }
before=$(state) files=$(files)
` + script, "sh"}, argv)...)
}

func TestFullDisk(t *testing.T) {
	eachWriter(t, func(argv []string, fresh func() *sandbox) {
		// With a little more room each time, the command gets a step further.
		s := fresh()
		out := s.onOwnDisk(`poolgit status >/dev/null || true
for room in 0 1 2 3 4 6 8 10 12 16 20 24 32 64; do
	cat /dev/zero > ../ballast 2>/dev/null || truncate -s -$((room * 4096)) ../ballast
	if said=$("$@" 2>&1); then echo succeeded; exit; fi
	case $said in
	*"the commit was made"* | *"is committed"*) echo succeeded; exit ;;
	*"next writing command"*) # there was no room to undo; the commit of the originals may stay
		rm ../ballast; poolgit retract absent.md --warrant any 2>/dev/null || [ "$(files)" = "$files" ]
		before=$(state) ;;
	esac
	[ "$(state)" = "$before" ] || { echo "with $room blocks: $said"; git status --short; exit 1; }
	echo failed
done`, argv)
		if !strings.HasPrefix(out, "failed\n") || !strings.HasSuffix(out, "succeeded\n") {
			s.t.Fatalf("want failures and then a success:\n%s", out)
		}
	})
}

func TestCaptureOnAFullDiskLeavesNoHalf(t *testing.T) {
	t.Parallel()
	s := busyPool(t, "capture")
	s.write("../small.md", "A note.\n", "../large.md", strings.Repeat("A line.\n", 10_000))
	before := s.state()
	s.says(s.try("sh", "-c", "ulimit -f 8; poolgit capture ../small.md ../large.md"), 2, "file too large")
	s.equal("after the failure", s.state(), before)
}

func TestReadOnlyRepository(t *testing.T) {
	eachWriter(t, func(argv []string, fresh func() *sandbox) {
		s := fresh()
		out := s.onOwnDisk(`mount -o remount,bind,ro ..
"$@" 2>&1 || echo "status $?"
"$@" --dry-run >/dev/null
poolgit check >/dev/null; poolgit compile tokens | grep -c 'Tokens last'
[ "$(state)" = "$before" ]
mount -o remount,bind,rw ..
"$@" >/dev/null`, argv)
		if !strings.HasSuffix(out, "read-only file system\nstatus 2\n1\n") {
			s.t.Fatalf("want a refusal that names the cause, and a slice:\n%s", out)
		}
	})
}

func TestKilledInMidFile(t *testing.T) {
	t.Parallel()
	s := busyPool(t, "init")
	s.sh("git rm -qr raw canonical push; rm -r raw provisional; git commit -qm Clear")
	s.says(s.striking(1, "before", "kill -KILL 0").runApart([]string{"poolgit", "init"}), -1, "")
	nameHash := crc32.ChecksumIEEE([]byte(".gitkeep"))
	s.sh(fmt.Sprintf("rm push/.gitkeep; mv raw/.gitkeep raw/.poolgit-%08x-HALF.tmp", nameHash))
	s.must("poolgit", "init")
	s.equal("left over", s.must("git", "ls-files", "--others"), "")
}

func TestWorkAfterAKillIsKept(t *testing.T) {
	t.Parallel()
	s := busyPool(t, "retract")
	s.says(s.striking(2, "before", "kill -KILL 0").runApart(writers["retract"]), -1, "")
	s.write("provisional/api.md", "Edited since.\n")
	s.must(writers["ratify"]...)
	s.equal("the edit", s.sh("cat provisional/api.md"), "Edited since.\n")
}

func TestKilledCaptureKeepsItsNote(t *testing.T) {
	t.Parallel()
	s := busyPool(t, "capture")
	s.write("../summary.md", "Seen twice.\n")
	s.says(s.striking(2, "before", "kill -KILL 0").runApart(writers["capture"]), -1, "")
	s.must(writers["ratify"]...)
	s.equal("the note", s.sh("git ls-files --others -z 'raw/*summary*' | xargs -0 cat"), "Seen twice.\n")
}
