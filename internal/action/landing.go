package action

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/google/go-github/v60/github"

	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/history"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
)

// remote is the name that actions/checkout gives the repository.
const remote = "origin"

// A landing is what an event puts, or has put, on a branch.
type landing struct {
	gate.Input
	what     string // such as "pull request"
	base     git.ID // what it will land on; none for a push, which has landed
	advisory bool   // these commits never land as they are, so findings only warn

	pull      *github.PullRequest // nil for other events
	head      git.ID              // the pull request's
	branch    []git.Commit        // its own commits
	squash    squashBody          // empty unless they are squashed
	assumed   bool                // squash is only GitHub's default
	conflicts []string

	archive *snapshot.Archive
	verdict *gate.Verdict
}

func (j *job) landing(ctx context.Context) (*landing, error) {
	switch j.eventName {
	case onPush:
		return j.push()
	case onMergeGroup:
		return j.mergeGroup()
	}
	return j.pullRequest(ctx)
}

func (l *landing) judge(archive *snapshot.Archive) (err error) {
	l.Audit = true
	l.archive = archive
	l.verdict, err = history.Judge(archive, l.Input)
	return err
}

// added returns the commits that tip reaches and the others do not.
func added(archive *snapshot.Archive, tip git.ID, others ...git.ID) []git.Commit {
	selection := git.Selection{Tip: tip, Not: others}
	return archive.OnlyNew(selection, archive.History(selection))
}

// fetch brings the commits and a branch, if one is named, and returns the branch's tip.
func (j *job) fetch(branch string, commits ...git.ID) (git.ID, error) {
	tip, err := j.archive.Fetch(remote, branch, commits...)
	if err != nil {
		return "", fmt.Errorf("fetch the history to judge: %w", err)
	}
	return tip, nil
}

// push returns the commits that are new to the trunk, or to another ref and not on the trunk.
func (j *job) push() (*landing, error) {
	e := j.event
	before, beforeOK := git.ParseID(e.Before)
	after, afterOK := git.ParseID(e.After)
	if !beforeOK || !afterOK || e.Ref == "" {
		return nil, errors.New("the event payload of a push needs ref, and commit IDs in before and after")
	}
	trunk, err := j.trunkName()
	if err != nil {
		return nil, err
	}
	l := &landing{what: "push", Input: gate.Input{Lands: e.Ref == git.BranchPrefix+trunk}}
	if l.Lands {
		l.Trunk = before
		_, err = j.fetch("", before, after)
	} else {
		if e.Forced || after == "" {
			before = "" // the host need not keep it, and the trunk bounds the range
		}
		l.Trunk, err = j.fetch(trunk, before, after)
		l.After = l.Trunk
		l.advisory = j.archive.PolicyOf(l.Trunk).Landing == tiers.LandBySquash
	}
	l.Tip = j.archive.Commit(string(after)) // after may be a tag
	l.Commits = added(j.archive, l.Tip, l.Trunk, before)
	return l, err
}

func (j *job) trunkName() (string, error) {
	hints, err := j.archive.Repo.RemoteHints(remote)
	if err != nil {
		return "", err
	}
	branches, head, err := j.archive.Repo.RemoteBranches(remote)
	if err != nil {
		return "", fmt.Errorf("list the branches to fetch: %w", err)
	}
	hints.Default = cmp.Or(j.event.Repository.DefaultBranch, head)
	name := hints.Pick(func(name string) bool { return branches[name] != "" || j.event.Ref == git.BranchPrefix+name })
	return name, hints.Confirm(name)
}
