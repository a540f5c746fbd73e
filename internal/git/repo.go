// Package git is the one place that starts Git. It reads through plumbing only,
// so that no configuration, replace ref or graft changes an answer, and it never
// runs anything that a commit holds.
package git

import (
	"bytes"
	"context"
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

// An ID names an object, in hexadecimal. It is empty where there is no object.
type ID string

// Short returns the ID as it is shown to people.
func (id ID) Short() string { return string(id[:min(len(id), 12)]) }

// ParseID reads an ID as Git prints it; all zeros mean none.
func ParseID(text string) (ID, bool) {
	if len(text) != 40 && len(text) != 64 || strings.Trim(text, "0123456789abcdef") != "" {
		return "", false
	}
	if strings.Trim(text, "0") == "" {
		return "", true
	}
	return ID(text), true
}

// A Repo is a repository, for the length of one piece of work. Every Git process that it
// starts ends when that work's context does. Only Dir is set unless it came from Open.
type Repo struct {
	Dir       string // where Git is started: the top of the work tree, if there is one
	GitDir    string // this work tree's own Git folder
	CommonDir string // the Git folder that all work trees share
	Prefix    string // the path from Dir to the folder that was opened, ending in "/" unless empty
	IDLength  int    // of an ID in this repository

	ctx   context.Context
	named bool // Git is told GitDir, and does not look for the repository.
}

// At returns whichever repository Git finds from dir, bare or not, without asking Git about it.
func At(ctx context.Context, dir string) *Repo { return &Repo{Dir: dir, ctx: ctx} }

// WithContext returns the same repository for a piece of work that has a context of its own.
func (r *Repo) WithContext(ctx context.Context) *Repo {
	bound := *r
	bound.ctx = ctx
	return &bound
}

// ErrNoWorkTree is what Open says of a bare repository.
var ErrNoWorkTree = errors.New("this repository has no work tree; run the command in a clone")

// Open finds the work tree that holds dir.
func Open(ctx context.Context, dir string) (*Repo, error) {
	out, err := At(ctx, dir).Run("rev-parse", "--path-format=absolute", "--show-object-format",
		"--show-toplevel", "--git-dir", "--git-common-dir", "--show-prefix")
	var failed *Error
	if errors.As(err, &failed) && strings.Contains(failed.Stderr, "not a git repository") {
		return nil, errors.New("not inside a Git repository; run `git init` first, or name one with -C")
	}
	if errors.As(err, &failed) && strings.Contains(failed.Stderr, "must be run in a work tree") {
		return nil, ErrNoWorkTree
	}
	if err != nil {
		return nil, err
	}
	lines := strings.Split(out+"\n", "\n")
	if len(lines) < 5 {
		return nil, errors.New("this Git is too old; poolgit needs 2.39 or later")
	}
	r := At(ctx, filepath.Clean(lines[1]))
	r.GitDir = filepath.Clean(lines[2])
	r.CommonDir = filepath.Clean(lines[3])
	r.Prefix = lines[4]
	r.IDLength = 40
	if lines[0] == "sha256" {
		r.IDLength = 64
	}
	return r, nil
}

// File returns where a path from the repository root lies on disk.
func (r *Repo) File(path string) string { return filepath.Join(r.Dir, filepath.FromSlash(path)) }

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
	p.Dir, p.Stderr = r.Dir, &p.stderr
	// GIT_LITERAL_PATHSPECS and its like would change what our paths name.
	p.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "GIT_") && strings.Contains(v, "_PATHSPECS=") })
	if r.named {
		p.Env = append(p.Env, "GIT_DIR="+r.GitDir)
	}
	return p
}

func (r *Repo) command(args ...string) *process {
	p := r.userCommand(args...)
	p.Env = append(p.Env, "LC_ALL=C", "GIT_NO_REPLACE_OBJECTS=1", "GIT_GRAFT_FILE="+filepath.Join(os.DevNull, "none"),
		"GIT_OPTIONAL_LOCKS=0", "GIT_FLUSH=0")
	return p
}

func output(p *process, stdin io.Reader) (string, error) {
	var out strings.Builder
	p.Stdin, p.Stdout = stdin, &out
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
