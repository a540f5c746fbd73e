package main

import (
	"context"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"poolgit/tools/internal/kit"
)

// commandLimit ends a command that hangs. A turn takes a few seconds.
const commandLimit = 3 * time.Minute

// A team is a project with a pool, a person, and an agent that talks to the scripted model. After its first error,
// its methods do nothing.
type team struct {
	program program
	model   *model
	dir     string
	project string
	fill    *strings.Replacer // fills in the program's settings
	cwd     string            // where commands start
	turns   int
	last    request // the last request of the first turn
	refuted int     // how many checks failed
	err     error
}

// talk is the third stage. It sets up a team in a folder, and runs the story.
func talk(name, dir string) error {
	if err := checkIsolated(); err != nil {
		return err
	}
	p, err := programNamed(name)
	if err != nil {
		return err
	}
	t := &team{program: p, dir: dir, project: filepath.Join(dir, "project")}
	t.cwd = t.project
	t.model = &model{program: p, logs: filepath.Join(dir, "requests")}
	server := httptest.NewServer(t.model)
	defer server.Close()
	t.fill = strings.NewReplacer("{model}", server.URL, "{project}", t.project)

	home := filepath.Join(dir, "home")
	temporary := filepath.Join(dir, "tmp")
	for _, folder := range []string{home, temporary, t.project, t.model.logs} {
		t.fail(os.Mkdir(folder, 0o777))
	}
	path := []string{filepath.Join(dir, binFolder), filepath.Join(dir, nodeFolder, "bin"), "/usr/bin", "/bin"}
	for key, value := range map[string]string{
		"HOME": home, "TMPDIR": temporary, "SHELL": "/bin/bash", "PATH": strings.Join(path, ":"),
		// Node.js would look for this where it was installed, and not where it is mounted.
		"OPENSSL_CONF": filepath.Join(dir, nodeFolder, "ssl", "openssl.cnf"),
	} {
		t.fail(os.Setenv(key, value))
	}
	t.put(filepath.Join(home, ".gitconfig"), kit.GitConfig)
	for name, text := range p.home {
		t.put(filepath.Join(home, name), t.fill.Replace(text))
	}
	story(t)
	return t.err
}

func (t *team) fail(err error) {
	if t.err == nil {
		t.err = err
	}
}

// put writes a file, by its full path or its path in the project.
func (t *team) put(path, text string) {
	if !filepath.IsAbs(path) {
		path = filepath.Join(t.project, path)
	}
	t.fail(os.MkdirAll(filepath.Dir(path), 0o777))
	t.fail(os.WriteFile(path, []byte(text), 0o666))
}

// run runs a command as the person, and returns its output.
func (t *team) run(name string, args ...string) string { return t.runWith(nil, name, args...) }

func (t *team) runWith(env []string, name string, args ...string) string {
	if t.err != nil {
		return ""
	}
	ctx, cancel := context.WithTimeout(context.Background(), commandLimit)
	defer cancel()
	// The output goes to a file, because a pipe would be held open by whatever the command leaves running.
	log, err := os.CreateTemp(t.dir, "output-")
	if err != nil {
		t.fail(err)
		return ""
	}
	defer log.Close()
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir = t.cwd
	cmd.Env = append(cmd.Environ(), env...)
	cmd.Stdout = log
	cmd.Stderr = log
	failure := cmd.Run()
	out, err := os.ReadFile(log.Name())
	if failure != nil {
		t.fail(fmt.Errorf("%s: %w\n%s", cmd, failure, out))
	}
	t.fail(err)
	return string(out)
}

// A turn is what reached the model for one prompt.
type turn struct {
	requests  []request // one for each scripted reply
	summaries int
}

// prompt continues the conversation, and has the model give some replies.
func (t *team) prompt(text string, script ...reply) turn {
	args := t.program.resume
	if t.turns == 0 {
		args = t.program.start
	}
	t.turns++
	env := make([]string, len(t.program.env))
	for i, setting := range t.program.env {
		env[i] = t.fill.Replace(setting)
	}
	t.model.expect(script)
	file := filepath.Join(t.dir, packagesFolder, "node_modules", t.program.file)
	out := t.runWith(env, file, append(slices.Clone(args), text)...)
	heard, summaries := t.model.outcome()
	if len(heard) < len(script) {
		t.fail(fmt.Errorf("for %q the model was asked %d times, not %d:\n%s", text, len(heard), len(script), out))
		heard = make([]request, len(script))
	}
	return turn{heard, summaries}
}
