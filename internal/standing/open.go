package standing

import (
	"cmp"
	"fmt"
	"io"
	"time"

	"poolgit/internal/console"
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/provenance"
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
	scanned := make(chan []worktree.File, 1)
	go func() {
		defer close(scanned)
		if scanner := worktree.NewScanner(repo, guess); scanner.Warm() {
			scanned <- scanner.Scan()
		}
	}()
	archive := provenance.NewArchive(repo)
	p := &Pool{Repo: repo, Archive: archive, Today: cmp.Or(options.Now, item.DateOf(time.Now())), keeper: newKeeper(archive)}
	stored := make(chan *record, 1)
	go func() { stored <- p.keeper.records.Load() }()
	if options.Progress != nil {
		p.keeper.progress = func(what string) func(int, int) { return console.Progress(options.Progress, what) }
	}
	err := p.locate(options.At)
	files := make(chan []worktree.File, 1)
	go func() {
		found, warm := <-scanned
		if err == nil && (!warm || !guess.SameGate(p.Policy)) {
			found = worktree.NewScanner(repo, p.Policy).Scan()
		}
		files <- found
	}()
	if err != nil {
		<-files
		p.Close()
		return nil, err
	}
	p.record, p.history = p.keeper.update(<-stored, nil, p.Tip, nil, options.At == "")
	p.assemble(<-files)
	if err := archive.Err(); err != nil {
		p.Close()
		return nil, fmt.Errorf("read the pool: %w", err)
	}
	return p, nil
}

// locate finds the commit that gated items are read from, and the policy in force.
func (p *Pool) locate(at string) error {
	p.Trunk, p.Head = p.Archive.Trunk(), p.Archive.Commit("HEAD")
	local, upstream := p.Trunk.Local, p.Trunk.Upstream
	switch {
	case at != "":
		if p.Tip = p.Archive.Commit(at); p.Tip == "" {
			return cmp.Or(p.Archive.Err(), fmt.Errorf("--at %q names no commit here", at))
		}
	case p.Trunk.Name == "":
		p.Tip, p.NoTrunk = p.Head, true
	case upstream == "" || local != "" && local != upstream &&
		!p.policyAt(upstream).ByPullRequest() && !p.policyAt(local).ByPullRequest() && p.Archive.Contains(local, upstream):
		p.Tip = local
	default:
		p.Tip = upstream
	}
	p.Policy = p.policyAt(p.Tip)
	return p.Archive.Err()
}

// policyAt returns a trunk's policy, or HEAD's while it has none.
func (p *Pool) policyAt(tip git.ID) *tiers.Policy {
	for _, commit := range []git.ID{tip, p.Head} {
		if pools := p.Archive.Pools(commit); pools.Defaults == nil {
			return pools.At(commit).Policy
		}
	}
	return tiers.Default()
}

// ReadsBranch reports whether a new commit on that branch will be read as the trunk's tip.
func (p *Pool) ReadsBranch(branch string) bool {
	return branch == p.Trunk.Name && p.Tip == p.Trunk.Local && (p.Trunk.Upstream == "" || !p.Policy.ByPullRequest())
}
