package action

import (
	"context"
	"slices"
	"strings"

	"github.com/google/go-github/v60/github"

	"poolgit/internal/forge"
	"poolgit/internal/tiers"
)

func (j *job) reviews(ctx context.Context, number int) ([]*github.PullRequestReview, error) {
	return forge.All(func(page github.ListOptions) ([]*github.PullRequestReview, *github.Response, error) {
		return j.api.PullRequests.ListReviews(ctx, j.event.owner, j.event.repo, number, &page)
	})
}

// reviewedMeanwhile reports whether a pull request that lacks a review has had one since they were read.
func (j *job) reviewedMeanwhile(ctx context.Context, r *report) bool {
	if r.pull == nil || !r.reviewsRead || len(r.unsatisfied()) == 0 {
		return false
	}
	now, err := j.reviews(ctx, j.event.Number)
	sameState := func(a, b *github.PullRequestReview) bool { return a.GetState() == b.GetState() }
	return err == nil && !slices.EqualFunc(now, r.reviews, sameState)
}

// A tally counts one pull request's reviews for several panels, and asks each question once.
type tally struct {
	job     *job
	landing *landing
	roster  roster
	lapses  map[string]string // By login, why the approval has lapsed. It is empty if the approval stands.
}

// fill records the approvals that count for a panel, until it has enough.
func (t *tally) fill(ctx context.Context, p *panel, reviews []*github.PullRequestReview) error {
	for _, review := range approvals(reviews, p.approvers) {
		if p.satisfied() {
			break
		}
		why, err := t.objection(ctx, p, review)
		login := review.GetUser().GetLogin()
		switch {
		case err != nil:
			return err
		case why == "":
			p.approvedBy = append(p.approvedBy, login)
		default:
			p.passedOver = append(p.passedOver, "the approval by "+login+" "+why)
		}
	}
	return nil
}

// objection says why an approval does not count for a panel, or nothing.
func (t *tally) objection(ctx context.Context, p *panel, review *github.PullRequestReview) (string, error) {
	login := review.GetUser().GetLogin()
	if strings.EqualFold(login, t.landing.pull.GetUser().GetLogin()) {
		return "is the author's own", nil
	}
	why, err := t.roster.excludes(ctx, p.approvers, login)
	if why != "" || err != nil {
		return why, err
	}
	why, known := t.lapses[login]
	if !known {
		why, err = t.job.lapse(ctx, t.landing, review)
		t.lapses[login] = why
	}
	if why == "" {
		return "", err
	}
	return "has lapsed: " + why, err
}

// approvals returns each user's last deciding review, if it approves. Those of
// users who are listed by name come first, since they need no further call.
func approvals(reviews []*github.PullRequestReview, approvers []string) []*github.PullRequestReview {
	var named, others []*github.PullRequestReview
	decided := map[string]bool{"": true} // A deleted account has no login.
	for _, review := range slices.Backward(reviews) {
		login := strings.ToLower(review.GetUser().GetLogin())
		state := strings.ToUpper(review.GetState())
		if decided[login] || state == "COMMENTED" || state == "PENDING" {
			continue
		}
		decided[login] = true
		switch {
		case state != "APPROVED":
		case tiers.Listed(approvers, login):
			named = append(named, review)
		default:
			others = append(others, review)
		}
	}
	return append(named, others...)
}
