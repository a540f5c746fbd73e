package action

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/google/go-github/v60/github"

	"poolgit/internal/forge"
	"poolgit/internal/gate"
	"poolgit/internal/git"
)

// checkApproval applies approval-missing, under the base's policy.
func (j *job) checkApproval(ctx context.Context, r *report) error {
	r.approvers = j.archive.PolicyOf(r.base).Approvers
	paths := r.vouched()
	if len(r.approvers) == 0 || len(paths) == 0 {
		r.approvers = nil
		return nil
	}
	var reasons []string
	var err error
	if j.token == "" {
		reasons = []string{"no token was given, so the reviews cannot be read; set the input token"}
	} else {
		r.approvedBy, reasons, err = j.approver(ctx, r)
	}
	if forge.Denied(err) {
		reasons = []string{"the token cannot read the reviews (" + forge.Cause(err) + "); " +
			"it needs the permission pull-requests: read"}
	} else if err != nil {
		return fmt.Errorf("read the approvals: %s", forge.Cause(err))
	}
	if reasons != nil {
		r.findings = append(r.findings, gate.Finding{Rule: ApprovalMissing, Path: paths[0], Message: strings.Join(reasons, "; ")})
	}
	return nil
}

// approver returns someone whose approval stands, or else the reasons why nobody's does.
func (j *job) approver(ctx context.Context, r *report) (login string, reasons []string, err error) {
	l, number := r.landing, j.event.Number
	if l.pull == nil {
		number = queuedNumber(j.event.MergeGroup)
		if l, err = j.queuedPull(ctx, number); err != nil || len(l.vouched()) == 0 {
			return "", nil, err // the entries ahead of it have their own runs
		}
	}
	reviews, err := j.reviews(ctx, number)
	if err != nil {
		return "", nil, err
	}
	r.reviews = reviews
	r.reviewsRead = true
	listed := roster{api: j.api, entries: r.approvers, teams: map[string]*team{}}
	for _, review := range approvals(reviews, listed) {
		var why string
		login := review.GetUser().GetLogin()
		if strings.EqualFold(login, l.pull.GetUser().GetLogin()) {
			why = "is the author's own"
		} else if why, err = listed.excludes(ctx, login); why == "" && err == nil {
			why, err = j.lapse(ctx, l, review)
			if why != "" {
				why = "has lapsed: " + why
			}
		}
		if why == "" || err != nil {
			return login, nil, err
		}
		reasons = append(reasons, "the approval by "+login+" "+why)
	}
	return "", append([]string{"no approver's approval stands for " + some(l.vouched())}, reasons...), nil
}

// queuedPull returns the pull request that a merge group was made for, on the group's base.
func (j *job) queuedPull(ctx context.Context, number int) (*landing, error) {
	if number == 0 {
		return nil, errors.New("merge_group.head_ref names no pull request")
	}
	pull, err := forge.Pull(ctx, j.api, j.event.owner, j.event.repo, number)
	if err != nil {
		return nil, err
	}
	l, err := j.onto(ctx, pull, git.ID(j.event.MergeGroup.GetBaseSHA()), "")
	if err != nil {
		return nil, err
	}
	return l, l.judge(j.archive)
}

// approvals returns each user's last deciding review, if it approves. Those of
// users who are listed by name come first, since they need no further call.
func approvals(reviews []*github.PullRequestReview, listed roster) []*github.PullRequestReview {
	var named, others []*github.PullRequestReview
	decided := map[string]bool{"": true} // a deleted account has no login
	for _, review := range slices.Backward(reviews) {
		login, state := strings.ToLower(review.GetUser().GetLogin()), strings.ToUpper(review.GetState())
		if decided[login] || state == "COMMENTED" || state == "PENDING" {
			continue
		}
		switch decided[login] = true; {
		case state != "APPROVED":
		case listed.names(login):
			named = append(named, review)
		default:
			others = append(others, review)
		}
	}
	return append(named, others...)
}

func (j *job) reviews(ctx context.Context, number int) ([]*github.PullRequestReview, error) {
	return forge.All(func(page github.ListOptions) ([]*github.PullRequestReview, *github.Response, error) {
		return j.api.PullRequests.ListReviews(ctx, j.event.owner, j.event.repo, number, &page)
	})
}

// reviewedMeanwhile reports whether a pull request that lacks an approval has had a review since they were read.
func (j *job) reviewedMeanwhile(ctx context.Context, r *report) bool {
	if r.pull == nil || !r.reviewsRead || r.approvedBy != "" {
		return false
	}
	now, err := j.reviews(ctx, j.event.Number)
	sameState := func(a, b *github.PullRequestReview) bool { return a.GetState() == b.GetState() }
	return err == nil && !slices.EqualFunc(now, r.reviews, sameState)
}
