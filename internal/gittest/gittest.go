// Package gittest gives tests real Git repositories that no outside configuration reaches.
package gittest

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"poolgit/internal/git"
	"poolgit/internal/provenance"
)

// Warranted is a commit message with a warrant.
const Warranted = "Change the pool\n\nWarrant: agreed in review"

// Env returns the settings that keep Git to a home folder of the test's own, and make the shell a person's.
func Env(home string) []string {
	settings := []string{
		"HOME=" + home, "XDG_CONFIG_HOME=" + home, "GIT_CONFIG_GLOBAL=" + filepath.Join(home, ".gitconfig"),
		"GIT_CONFIG_NOSYSTEM=1", "GIT_EDITOR=true",
	}
	for _, variable := range provenance.AgentVariables() {
		settings = append(settings, variable+"=")
	}
	return settings
}

// WriteConfig makes a home folder with an identity in it.
func WriteConfig(home string) error {
	if err := os.MkdirAll(home, 0o777); err != nil {
		return err
	}
	config := "[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n" +
		"[gc]\nauto = 0\n[maintenance]\nauto = false\n[core]\nfsync = none\n[advice]\ndetachedHead = false\n"
	return os.WriteFile(filepath.Join(home, ".gitconfig"), []byte(config), 0o666)
}

// Isolate keeps every Git that the test starts to a fresh home folder.
func Isolate(t testing.TB) {
	t.Helper()
	home := t.TempDir()
	if err := WriteConfig(home); err != nil {
		t.Fatal(err)
	}
	for _, setting := range Env(home) {
		key, value, _ := strings.Cut(setting, "=")
		t.Setenv(key, value)
	}
}

// Item returns a well-formed canonical item. Each line of frontmatter that is given replaces the default for its key.
func Item(body string, lines ...string) string {
	for _, fallback := range []string{"sources: [design review]", "invalidated_by: [we change provider]"} {
		key, _, _ := strings.Cut(fallback, " ")
		if !slices.ContainsFunc(lines, func(line string) bool { return strings.HasPrefix(line, key) }) {
			lines = append(slices.Clip(lines), fallback)
		}
	}
	return "---\n" + strings.Join(lines, "\n") + "\n---\n" + body + "\n"
}

// A Failer ends a test. Both testing and rapid provide one.
type Failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// A Repo is a work tree whose helpers end the test on any error.
type Repo struct {
	*git.Repo
	T Failer
}

// New isolates the test and makes an empty repository.
func New(t testing.TB, initFlags ...string) *Repo {
	t.Helper()
	Isolate(t)
	return Init(t, t.TempDir(), initFlags...)
}

// Init makes an empty repository in dir.
func Init(t Failer, dir string, flags ...string) *Repo {
	t.Helper()
	r := &Repo{git.At(context.Background(), ""), t}
	r.Git(append(append([]string{"init", "-q"}, flags...), dir)...)
	opened, err := git.Open(context.Background(), dir)
	if err != nil {
		t.Fatalf("%v", err)
	}
	r.Repo = opened
	return r
}

// Git runs Git and returns its output.
func (r *Repo) Git(args ...string) string {
	r.T.Helper()
	out, err := r.Run(args...)
	if err != nil {
		r.T.Fatalf("%v: %v\n%s", args, err, out)
	}
	return out
}

// Write writes files, given as path and text in turn. An empty text removes its file.
func (r *Repo) Write(files ...string) {
	r.T.Helper()
	for pair := range slices.Chunk(files, 2) {
		file := r.File(pair[0])
		err := os.MkdirAll(filepath.Dir(file), 0o777)
		if err == nil && pair[1] == "" {
			err = os.Remove(file)
		} else if err == nil {
			err = os.WriteFile(file, []byte(pair[1]), 0o666)
		}
		if err != nil {
			r.T.Fatalf("%v", err)
		}
	}
}

// Commit writes files and commits everything, without hooks.
func (r *Repo) Commit(message string, files ...string) git.ID {
	r.T.Helper()
	r.Write(files...)
	r.Git("add", "-A")
	r.Git("commit", "-q", "--no-verify", "--allow-empty", "--cleanup=verbatim", "-m", message)
	return git.ID(r.Git("rev-parse", "HEAD"))
}
