// Package verbs holds the commands that write to the pool. Each plans a change, which package commit has the gate
// judge, and then commits.
package verbs

import (
	"poolgit/internal/claims"
	"poolgit/internal/commit"
	"poolgit/internal/git"
)

// A Writer runs the commands, with the work tree's pool to itself.
type Writer struct {
	*commit.Writer
	files *claims.Tree // HEAD's files; nil until they are needed
}

// Begin waits for other writers and opens the pool. The caller closes the Writer.
func Begin(repo *git.Repo, options commit.Options) (*Writer, error) {
	w, err := commit.Begin(repo, options)
	if err != nil {
		return nil, err
	}
	return &Writer{Writer: w}, nil
}

// A change is a planned commit, with the steps that several commands share.
type change struct {
	*commit.Change
	w *Writer
}

func (w *Writer) change(subject, warrant string) change { return change{w.Change(subject, warrant), w} }
