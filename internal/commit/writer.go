// Package commit writes to the pool. A caller plans a Change, which is put to the
// gate and then committed through Git.
//
// A change is all or nothing. It commits only its own paths, leaves whatever else
// is staged or edited as it was, and removes nothing that Git does not hold. If
// the program is killed half way, the next writing command puts things back first.
package commit

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"poolgit/internal/disk"
	"poolgit/internal/git"
	"poolgit/internal/provenance"
	"poolgit/internal/snapshot"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
	"poolgit/internal/worktree"
)

// Options apply to every writing command.
type Options struct {
	DryRun   bool
	Starts   bool // the command starts a pool
	Progress io.Writer
	// Extend may add files to a warranted change, seeing the gated items as the change would leave them.
	Extend func(c *Change, after *standing.Pool) error
}

// A Writer holds a lock that keeps poolgit's other writing commands out of the work tree until it is closed.
type Writer struct {
	Repo   *git.Repo
	Pool   *standing.Pool // as a reader sees it
	Branch *standing.Pool // its gated items are those of HEAD, as if that were the trunk
	Policy *tiers.Policy  // HEAD's, or on a branch that is older than the pool, the trunk's
	Agent  string         // in whose shell the command runs; empty in a person's

	options Options
	claimed []string // the entries for holds_while that the user typed
	notes   []string // about the flags, for the next outcome
	cited   []string // the captures that the user named as sources
	lock    *flock.Flock
}

// A Refusal is the error of a command that worked properly and declined the request.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Refused marks the error as one for exit status 1.
func (Refusal) Refused() bool { return true }

// Refuse returns a Refusal.
func Refuse(format string, args ...any) error { return Refusal(fmt.Sprintf(format, args...)) }

// How long a writer waits for another, and for a Git command that holds the index.
const (
	writerPatience = 2 * time.Minute
	indexPatience  = time.Second
)

// Begin waits for other writers and opens the pool. The caller closes the Writer.
func Begin(repo *git.Repo, options Options) (*Writer, error) {
	w := &Writer{Repo: repo, Agent: provenance.AgentIn(os.Getenv), options: options}
	if err := w.open(); err != nil {
		w.Close()
		return nil, err
	}
	return w, nil
}

func (w *Writer) open() (err error) {
	if !w.options.DryRun {
		if err := w.acquire(); err != nil {
			return err
		}
		if err := recoverJournal(w.Repo); err != nil {
			return fmt.Errorf("undo an interrupted command: %w", err)
		}
	}
	if _, err := worktree.Policy(w.Repo); err != nil {
		return err
	}
	open := standing.Open
	if w.options.Starts {
		open = standing.OpenToStart
	}
	w.Pool, err = open(w.Repo, standing.Options{Progress: w.options.Progress})
	if err != nil {
		return err
	}
	if operation, abort := w.Pool.Archive.Operation(); operation != "" {
		return Refuse("a %s is under way; finish it, or run `%s`", operation, abort)
	}
	w.Branch = w.Pool
	if w.Pool.Head != w.Pool.Tip || w.Pool.NoTrunk {
		w.Branch, err = w.Pool.AtCommit(w.Pool.Head, nil)
		if err != nil {
			return err
		}
	}
	w.Policy = w.Branch.Policy
	if w.OlderThanPool() {
		w.Policy = w.Pool.Policy
	}
	w.Pool.ShareFrontmatter()
	return nil
}

// StateDir returns the folder of the writers' lock and journal. It lies apart from
// the cache, which may be deleted at any time.
func StateDir(repo *git.Repo) string { return filepath.Dir(repo.JournalFile()) }

// acquire takes the writers' lock, and waits until no Git command holds the index.
func (w *Writer) acquire() error {
	dir := StateDir(w.Repo)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return fmt.Errorf("the repository cannot be written: %w", err)
	}
	patience := writerPatience
	if w.Repo.InOwnCommit() { // the writer that holds the lock may be waiting for this one
		patience = indexPatience
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	w.lock = flock.New(filepath.Join(dir, "write.lock"), flock.SetPermissions(0o666))
	_, err := w.lock.TryLockContext(ctx, 5*time.Millisecond)
	if errors.Is(err, context.DeadlineExceeded) {
		return errors.New("another poolgit command is still writing here; try again when it has ended")
	}
	if err != nil {
		return fmt.Errorf("the repository cannot be written: %w", err)
	}
	indexLock := filepath.Join(w.Repo.GitDir, "index.lock")
	deadline := time.Now().Add(indexPatience)
	for disk.Exists(indexLock) {
		if time.Now().After(deadline) {
			return fmt.Errorf("%s exists; wait for the Git command that holds it, or remove it if none is running",
				indexLock)
		}
		time.Sleep(10 * time.Millisecond)
	}
	return nil
}

// Close lets the next writer in.
func (w *Writer) Close() {
	if w.Pool != nil {
		w.Pool.Close()
	}
	if w.lock != nil {
		_ = w.lock.Unlock() // the end of the process releases it too
	}
}

// Note adds a remark about the command's flags to the next Outcome.
func (w *Writer) Note(format string, args ...any) {
	w.notes = append(w.notes, fmt.Sprintf(format, args...))
}

// Head returns the pool as HEAD has it.
func (w *Writer) Head() snapshot.Snapshot {
	return snapshot.Snapshot{Archive: w.Pool.Archive, Commit: w.Pool.Head, Policy: w.Policy}
}

// OlderThanPool reports whether the trunk has a policy and HEAD has none.
func (w *Writer) OlderThanPool() bool {
	hasPolicy := func(commit git.ID) bool { return w.Pool.Archive.Lookup(commit, tiers.PolicyFile).Exists() }
	return !hasPolicy(w.Pool.Head) && hasPolicy(w.Pool.Tip)
}

// Pending reports whether a new commit has yet to land before readers take it as the trunk's.
func (w *Writer) Pending() (bool, error) {
	branch, err := w.Repo.Branch()
	return !w.Pool.ReadsBranch(branch) && w.Pool.Head != "", err
}
