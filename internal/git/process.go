package git

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"poolgit/internal/plain"
)

// An Error is a Git command that did not succeed.
type Error struct {
	Command string
	Status  int // -1 if it did not run to its end
	Stderr  string
}

func (e *Error) Error() string { return "git " + e.Command + ": " + plain.Block(e.Stderr) }

// saidNo reports whether err is Git exiting with status 1, its answer for no or none.
func saidNo(err error) bool {
	var failed *Error
	return errors.As(err, &failed) && failed.Status == 1
}

// Run runs Git and returns its output, less the last line feed.
func (r *Repo) Run(args ...string) (string, error) { return r.Feed(nil, args...) }

// Feed is Run with standard input.
func (r *Repo) Feed(stdin io.Reader, args ...string) (string, error) {
	out, err := output(r.command(args...), stdin)
	return strings.TrimSuffix(out, "\n"), err
}

var program = sync.OnceValue(func() string {
	if path, err := exec.LookPath("git"); err == nil {
		return path
	}
	return "git" // starting it gives the error
})

// A process is a Git command with its error output kept.
type process struct {
	*exec.Cmd
	name   string
	stderr bytes.Buffer
}

// userCommand prepares Git as the user would run it.
func (r *Repo) userCommand(args ...string) *process {
	p := &process{Cmd: exec.CommandContext(r.ctx, program(), args...), name: args[0]}
	p.Dir = r.Dir
	p.Stderr = &p.stderr
	// GIT_LITERAL_PATHSPECS and its like would change what our paths name.
	p.Env = slices.DeleteFunc(os.Environ(), func(v string) bool {
		return strings.HasPrefix(v, "GIT_") && strings.Contains(v, "_PATHSPECS=")
	})
	if r.named {
		p.Env = append(p.Env, "GIT_DIR="+r.GitDir)
	}
	return p
}

// command prepares Git so that neither the language nor a replace ref or graft changes its answer.
func (r *Repo) command(args ...string) *process {
	p := r.userCommand(args...)
	p.Env = append(p.Env, "LC_ALL=C", "GIT_NO_REPLACE_OBJECTS=1", "GIT_GRAFT_FILE="+filepath.Join(os.DevNull, "none"),
		"GIT_OPTIONAL_LOCKS=0", "GIT_FLUSH=0")
	return p
}

func output(p *process, stdin io.Reader) (string, error) {
	var out strings.Builder
	p.Stdin = stdin
	p.Stdout = &out
	err := p.explain(p.Run())
	return out.String(), err
}

func (p *process) explain(err error) error {
	if err == nil {
		return nil
	}
	status := -1
	if p.ProcessState != nil {
		status = p.ProcessState.ExitCode()
	}
	message := strings.TrimSpace(p.stderr.String())
	if message == "" {
		message = err.Error()
	}
	return &Error{p.name, status, message}
}

// stream runs the process and hands its output to read.
func (p *process) stream(stdin io.Reader, read func(io.Reader) error) error {
	p.Stdin = stdin
	out, err := p.StdoutPipe()
	if err == nil {
		err = p.Start()
	}
	if err != nil {
		return p.explain(err)
	}
	if err := read(out); err != nil {
		_ = p.Process.Kill() // it may have ended by itself
		if failed := p.explain(p.Wait()); p.stderr.Len() > 0 && failed != nil {
			return failed
		}
		return fmt.Errorf("git %s: %w", p.name, err)
	}
	return p.explain(p.Wait())
}

// records splits output whose entries end in NUL.
func records(out string) []string {
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 })
}

// complains reports whether err is Git failing with those words.
func complains(err error, words string) bool {
	failed, ok := errors.AsType[*Error](err)
	return ok && strings.Contains(failed.Stderr, words)
}
