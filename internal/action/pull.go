package action

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/google/go-github/v60/github"

	"poolgit/internal/forge"
	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
)

func (j *job) pullRequest(ctx context.Context) (*landing, error) {
	pull := j.event.PullRequest
	if err := j.refresh(ctx, pull); err != nil {
		return nil, err
	}
	// The event's base.sha lags behind the branch, and is the base only once the pull request has landed.
	if branch := pull.GetBase().GetRef(); branch != "" && pull.MergedAt == nil {
		return j.onto(ctx, pull, "", branch)
	}
	base, err := commitIn("pull_request.base.sha", pull.GetBase().GetSHA())
	if err != nil {
		return nil, err
	}
	return j.onto(ctx, pull, base, "")
}

// refresh brings the texts that can carry a warrant up to date, since a re-run is given the first attempt's event.
func (j *job) refresh(ctx context.Context, pull *github.PullRequest) error {
	if !j.rerun || pull == nil || j.token == "" {
		return nil
	}
	current, err := forge.Pull(ctx, j.api, j.event.owner, j.event.repo, j.event.Number)
	if forge.Denied(err) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("read the pull request: %s", forge.Cause(err))
	}
	pull.Title = current.Title
	pull.Body = current.Body
	pull.AutoMerge = current.AutoMerge
	if pull.MergedAt == nil && current.MergedAt == nil && current.Base != nil {
		pull.Base = current.Base // It may have been given another base branch.
	}
	return nil
}

// onto returns what a pull request lands on a commit, or else on a branch's tip.
func (j *job) onto(ctx context.Context, pull *github.PullRequest, base git.ID, branch string) (*landing, error) {
	head, err := commitIn("pull_request.head.sha", pull.GetHead().GetSHA())
	if err != nil {
		return nil, err
	}
	tip, err := j.fetch(branch, base, head)
	if err != nil {
		return nil, err
	}
	l := &landing{what: "pull request", base: cmp.Or(base, tip), pull: pull}
	if j.archive.PolicyOf(l.base).Landing == tiers.LandBySquash || autoSquash(pull) != nil {
		setting, err := j.squashSetting(ctx, pull)
		if err != nil {
			return nil, err
		}
		l.squash = cmp.Or(setting, commitMessages)
		l.assumed = setting == ""
	}
	l, err = l.withHead(j.archive, head)
	if err == nil && len(l.conflicts) > 0 {
		err = fmt.Errorf("the pull request conflicts with its base in %s, so what will land is not known; "+
			"resolve that and push", plain.FirstFew(l.conflicts))
	}
	return l, err
}

// withHead returns what the pull request lands when its branch is at head.
func (l *landing) withHead(archive *snapshot.Archive, head git.ID) (*landing, error) {
	tree, conflicts, err := archive.Repo.HostMerge(l.base, head)
	if err != nil {
		return nil, err
	}
	at := *l
	at.head = head
	at.conflicts = conflicts
	at.branch = added(archive, head, l.base)
	var commits []git.Commit
	switch {
	case slices.ContainsFunc(at.branch, func(c git.Commit) bool { return c.Cut }):
		return nil, gate.ErrShallow
	case l.squash != "":
		commits = []git.Commit{archive.DraftCommit(tree, at.squashMessage(), l.base)}
	default:
		commits = append(slices.Clip(at.branch), archive.DraftCommit(tree, "Merge the pull request", l.base, head))
	}
	at.Input = gate.Input{Tip: commits[len(commits)-1].ID, Commits: commits, Trunk: l.base, Lands: true}
	return &at, nil
}

// mergeGroup returns the commits that the queue has made, which land as they are.
func (j *job) mergeGroup() (*landing, error) {
	group := j.event.MergeGroup
	head, headErr := commitIn("merge_group.head_sha", group.GetHeadSHA())
	base, baseErr := commitIn("merge_group.base_sha", group.GetBaseSHA())
	if err := cmp.Or(headErr, baseErr); err != nil {
		return nil, err
	}
	tip, err := j.fetch(strings.TrimPrefix(group.GetBaseRef(), git.BranchPrefix), base, head)
	if err != nil {
		return nil, err
	}
	if tip != "" && j.archive.Contains(base, tip) {
		base = tip // the entries ahead in the queue land with this one
	}
	commits := added(j.archive, head, base)
	in := gate.Input{Tip: head, Commits: commits, Trunk: base, Lands: true}
	return &landing{what: "merge group", base: base, Input: in}, nil
}

// queuedNumber returns the pull request that a queue's branch is named after, or zero.
func queuedNumber(group *github.MergeGroup) (number int) {
	_, _ = fmt.Sscanf(path.Base(group.GetHeadRef()), "pr-%d-", &number) // another name leaves zero
	return number
}
