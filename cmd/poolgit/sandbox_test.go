package main

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"poolgit/internal/gittest"
)

// A sandbox is a work tree with a home folder of its own, for tests that a script
// cannot tell. It changes nothing in the test's process, so such tests run in parallel.
type sandbox struct {
	t    *testing.T
	root string // holds the work tree, the home folder and whatever else the test needs
	dir  string // where commands run
	env  []string
}

// A result is how a command ended. Its status is -1 if a signal ended it.
type result struct {
	status         int
	stdout, stderr string
}

func newSandbox(t *testing.T) *sandbox {
	root := t.TempDir()
	home := filepath.Join(root, "home")
	s := &sandbox{t, root, filepath.Join(root, "work"), append(os.Environ(), gittest.Env(home)...)}
	s.check(gittest.WriteConfig(home))
	s.check(os.Mkdir(s.dir, 0o777))
	return s
}

// copy returns a sandbox that starts as this one stands.
func (s *sandbox) copy(t *testing.T) *sandbox {
	c := newSandbox(t)
	c.must("cp", "-Rp", s.dir+"/.", ".")
	return c
}

// with returns the same sandbox under further environment settings.
func (s *sandbox) with(env ...string) *sandbox {
	return &sandbox{s.t, s.root, s.dir, slices.Concat(s.env, env)}
}

func (s *sandbox) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *sandbox) command(stdin string, argv ...string) *exec.Cmd {
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir, cmd.Env, cmd.Stdin = s.dir, s.env, strings.NewReader(stdin)
	return cmd
}

func finish(cmd *exec.Cmd) result {
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		return result{127, "", err.Error()}
	}
	return result{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

func (s *sandbox) try(argv ...string) result { return finish(s.command("", argv...)) }

// must runs a command that has to succeed, and returns its output.
func (s *sandbox) must(argv ...string) string {
	s.t.Helper()
	r := s.try(argv...)
	if r.status != 0 {
		s.t.Fatalf("%q: status %d\n%s%s", argv, r.status, r.stdout, r.stderr)
	}
	return r.stdout
}

func (s *sandbox) sh(script string) string {
	s.t.Helper()
	return s.must("sh", "-ec", script)
}

// write writes files, given as path and text in turn. A text that begins with #! is a program.
func (s *sandbox) write(files ...string) {
	s.t.Helper()
	for pair := range slices.Chunk(files, 2) {
		file, perm := filepath.Join(s.dir, pair[0]), fs.FileMode(0o666)
		if strings.HasPrefix(pair[1], "#!") {
			perm = 0o777
		}
		s.check(os.MkdirAll(filepath.Dir(file), 0o777))
		s.check(os.WriteFile(file, []byte(pair[1]), perm))
	}
}

// commit writes files and commits everything with a warrant, without hooks.
func (s *sandbox) commit(files ...string) {
	s.t.Helper()
	s.write(files...)
	s.must("git", "add", "-A")
	s.must("git", "commit", "-q", "--no-verify", "--allow-empty", "-m", gittest.Warranted)
}

// files lists the work tree's files with their modes and contents.
func (s *sandbox) files() string {
	s.t.Helper()
	var b strings.Builder
	s.check(fs.WalkDir(os.DirFS(s.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() && name != ".git" {
			return err
		}
		if entry.IsDir() {
			return fs.SkipDir
		}
		info, statErr := entry.Info()
		data, err := os.ReadFile(filepath.Join(s.dir, name))
		if statErr != nil {
			return statErr
		}
		fmt.Fprintf(&b, "%s %v %q\n", name, info.Mode(), data)
		return err
	}))
	return b.String()
}

// state is all that a refusal must leave alone: files, index and history.
func (s *sandbox) state() string {
	s.t.Helper()
	return s.files() + s.sh("git ls-files --stage; git for-each-ref")
}

func (s *sandbox) equal(what, got, want string) {
	s.t.Helper()
	if got != want {
		s.t.Fatalf("%s:\n%s\nwant:\n%s", what, got, want)
	}
}

// says expects a command to have ended with that status, and with those words in its output.
func (s *sandbox) says(r result, status int, words string) {
	s.t.Helper()
	if r.status != status || !strings.Contains(r.stdout+r.stderr, words) {
		s.t.Fatalf("status %d, want %d and %q:\n%.2000s%.2000s", r.status, status, words, r.stdout, r.stderr)
	}
}
