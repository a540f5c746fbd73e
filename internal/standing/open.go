package standing

import (
	"cmp"
	"fmt"
	"io"
	"time"

	"poolgit/internal/captures"
	"poolgit/internal/console"
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
	"poolgit/internal/worktree"
)

// Options say how a pool is read. The zero value reads the trunk, today, in silence.
type Options struct {
	At       string    // a revision to read in place of the trunk
	Now      item.Date // the day by which expiry is judged
	Progress io.Writer // where long work is reported
}

// Open reads the pool of a work tree. The caller closes it.
func Open(repo *git.Repo, options Options) (*Pool, error) {
	// The disk and the cache are read while Git is asked about the trunk.
	guess, _ := worktree.Policy(repo) // it is nearly always the trunk's too
	guess = cmp.Or(guess, tiers.Default())
	earlyScan := start(func() []worktree.File {
		if scanner := worktree.NewScanner(repo, guess); scanner.Warm() {
			return scanner.Scan()
		}
		return nil
	})
	captured := start(func() captureScan { return scanCaptures(repo) })
	p := newPool(newUpdater(snapshot.NewArchive(repo)), cmp.Or(options.Now, item.DateOf(time.Now())))
	stored := start(p.updater.records.Load)
	if options.Progress != nil {
		p.updater.progress = func(what string) func(int, int) { return console.Progress(options.Progress, what) }
	}
	if err := p.locate(options.At); err != nil {
		earlyScan()
		captured()
		p.Close()
		return nil, err
	}
	files := start(func() []worktree.File {
		if found := earlyScan(); found != nil && guess.SameGate(p.Policy) {
			return found
		}
		return worktree.NewScanner(repo, p.Policy).Scan()
	})
	p.record, p.history = p.updater.update(stored(), nil, p.Tip, nil)
	if p.history != nil && options.At == "" && p.Archive.Err() == nil {
		p.updater.store(p.record, p.history)
	}
	onDisk := files()
	scan := captured()
	if p.holdsStrayCaptures(onDisk) {
		p.Private().TakeIn()
		onDisk = worktree.NewScanner(repo, p.Policy).Scan()
		scan.private = captures.ScanPrivate(repo)
	}
	p.assemble(onDisk)
	p.addCaptures(scan)
	if err := p.failure(); err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

// start runs work beside its caller, and returns a function that waits for the result. Call that once.
func start[T any](work func() T) (wait func() T) {
	result := make(chan T, 1)
	go func() { result <- work() }()
	return func() T { return <-result }
}

func newPool(u *updater, today item.Date) *Pool {
	return &Pool{Repo: u.archive.Repo, Archive: u.archive, Today: today, updater: u}
}

// AtCommit returns the gated items as they would stand if tip were the trunk.
// tip is a commit, or the last of the drafts. The pool has no free or pending
// items, and closing it closes the archive.
func AtCommit(archive *snapshot.Archive, tip git.ID, drafts []git.Commit, today item.Date) (*Pool, error) {
	empty := newPool(newUpdater(archive), today)
	empty.record = empty.updater.records.Load()
	return empty.AtCommit(tip, drafts)
}

// AtCommit returns the gated items as they would stand if tip were the trunk, reusing what this pool has read.
func (p *Pool) AtCommit(tip git.ID, drafts []git.Commit) (*Pool, error) {
	at := newPool(p.updater, p.Today)
	at.Tip = tip
	at.Head = tip
	at.Policy = p.Archive.PolicyOf(tip)
	at.drafts = drafts
	at.record, at.history = p.updater.update(p.record, p.history, tip, drafts)
	p.history = nil // it has been moved to the other tip
	at.assemble(nil)
	if err := at.failure(); err != nil {
		return nil, err
	}
	return at, nil
}

// failure returns the first error from reading Git. Every exported method that reads ends with it.
func (p *Pool) failure() error {
	if err := p.Archive.Err(); err != nil {
		return fmt.Errorf("read the pool: %w", err)
	}
	return nil
}
