// Package git is the one place that starts Git. It reads through plumbing only,
// so that no configuration, replace ref or graft changes an answer, and it never
// runs anything that a commit holds.
package git

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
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

// SharedDir returns CommonDir, for which it asks Git if need be. It is empty if Git cannot say.
func (r *Repo) SharedDir() string {
	if r.CommonDir == "" {
		r.CommonDir, _ = r.Run("rev-parse", "--path-format=absolute", "--git-common-dir")
	}
	return r.CommonDir
}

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
	if complains(err, "not a git repository") {
		return nil, errors.New("not inside a Git repository; run `git init` first, or name one with -C")
	}
	if complains(err, "must be run in a work tree") || complains(err, "cannot use bare repository") {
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
