package action

import (
	"context"
	"slices"

	"github.com/google/go-github/v60/github"

	"poolgit/internal/forge"
)

// rerunFailed turns the check green where no new commit does: after an approval
// or an edit of the description. GitHub keeps a result for each kind of event, so
// this run's pass does not clear the other kind's failure.
func (j *job) rerunFailed(ctx context.Context, r *report) {
	var other string
	switch {
	case r.fails():
		return
	case j.eventName == onReview && r.approvers != nil:
		other = onPullRequest
	case j.event.Changes.Body != nil && r.squash == description:
		other = onReview
	default:
		return
	}
	run, err := j.latestRun(ctx, other, r)
	if run.GetConclusion() == "failure" {
		_, err = j.api.Actions.RerunFailedJobsByID(ctx, j.event.owner, j.event.repo, run.GetID())
	}
	if err != nil {
		r.warnings = append(r.warnings, note{phrase: say("If this check failed earlier on this commit, re-run it by hand. This run could not (%s): "+
			"that takes the permission actions: write, which a run for a fork never has.", forge.Cause(err))})
	}
}

// latestRun returns this workflow's last run for an event on the pull request's head, or nil.
func (j *job) latestRun(ctx context.Context, event string, r *report) (*github.WorkflowRun, error) {
	runs, err := forge.All(func(page github.ListOptions) ([]*github.WorkflowRun, *github.Response, error) {
		list, response, err := j.api.Actions.ListRepositoryWorkflowRuns(ctx, j.event.owner, j.event.repo,
			&github.ListWorkflowRunsOptions{HeadSHA: string(r.head), ListOptions: page})
		if err != nil {
			return nil, nil, err
		}
		return list.WorkflowRuns, response, nil
	})
	// The list may not have this run yet, and then the workflow's name must do.
	ours := func(run *github.WorkflowRun) bool { return j.workflow == "" || run.GetName() == j.workflow }
	if i := slices.IndexFunc(runs, func(run *github.WorkflowRun) bool { return run.GetID() == j.runID }); i >= 0 {
		ours = func(run *github.WorkflowRun) bool { return run.GetWorkflowID() == runs[i].GetWorkflowID() }
	}
	var latest *github.WorkflowRun
	for _, run := range runs {
		if run.GetEvent() == event && ours(run) && run.GetID() > latest.GetID() {
			latest = run
		}
	}
	return latest, err
}
