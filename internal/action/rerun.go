package action

import (
	"context"
	"slices"
	"time"

	"github.com/google/go-github/v60/github"

	"poolgit/internal/forge"
)

// longestWait is how long a passing run waits for an earlier one to end.
const longestWait = 90 * time.Second

// rerunFailed turns the check green where no new commit does, as after an approval or an
// edit of the description. GitHub keeps each run's result, so a pass clears no earlier failure.
func (j *job) rerunFailed(ctx context.Context, r *report) {
	if r.fails() || !j.mayFollowFailure(r) {
		return
	}
	runs, err := j.earlierResults(ctx, r)
	for _, run := range runs {
		if err == nil && slices.Contains([]string{"failure", "cancelled", "timed_out"}, run.GetConclusion()) {
			err = j.rerunJobs(ctx, run)
		}
	}
	if err != nil {
		r.warn(say("If this check failed earlier on this commit, re-run it by hand. This run could not (%s): "+
			"that takes the permission actions: write, which a run for a fork never has.", forge.Cause(err)))
	}
}

// mayFollowFailure reports whether what started this run can have changed the verdict on the same commit.
func (j *job) mayFollowFailure(r *report) bool {
	switch {
	case len(r.vouched()) == 0:
		return false
	case j.eventName == onReview:
		return r.panels != nil
	}
	e := j.event
	edited := e.Changes.Body != nil && r.squash == description || e.Changes.Base != nil
	return j.rerun || edited || e.Action == "auto_merge_enabled" || e.Action == "auto_merge_disabled"
}

func (j *job) rerunJobs(ctx context.Context, run *github.WorkflowRun) error {
	_, err := j.api.Actions.RerunFailedJobsByID(ctx, j.event.owner, j.event.repo, run.GetID())
	if forge.Denied(err) {
		// GitHub also refuses a run that another has just started again.
		now, _, _ := j.api.Actions.GetWorkflowRunByID(ctx, j.event.owner, j.event.repo, run.GetID())
		if now.GetRunAttempt() > run.GetRunAttempt() {
			return nil
		}
	}
	return err
}

// earlierResults returns the workflow's other runs on the pull request's head. A run that began
// before this one may have read the reviews too early, and be about to fail, so it is waited for.
func (j *job) earlierResults(ctx context.Context, r *report) ([]*github.WorkflowRun, error) {
	underWay := func(run *github.WorkflowRun) bool { return run.GetStatus() == "in_progress" && run.GetID() < j.runID }
	deadline := time.Now().Add(longestWait)
	for pause := 100 * time.Millisecond; ; pause = min(2*pause, 5*time.Second) {
		runs, err := j.otherRuns(ctx, r)
		if err != nil || !slices.ContainsFunc(runs, underWay) {
			return runs, err
		}
		if time.Now().After(deadline) {
			r.warn(say("An earlier run of this check is still under way. If it fails, re-run it by hand."))
			return runs, nil
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(pause):
		}
	}
}

func (j *job) otherRuns(ctx context.Context, r *report) ([]*github.WorkflowRun, error) {
	runs, err := forge.All(func(page github.ListOptions) ([]*github.WorkflowRun, *github.Response, error) {
		options := &github.ListWorkflowRunsOptions{HeadSHA: string(r.head), ListOptions: page}
		list, response, err := j.api.Actions.ListRepositoryWorkflowRuns(ctx, j.event.owner, j.event.repo, options)
		if err != nil {
			return nil, nil, err
		}
		return list.WorkflowRuns, response, nil
	})
	// The list may not have this run yet, and then the workflow's name must do.
	sameWorkflow := func(run *github.WorkflowRun) bool { return j.workflow == "" || run.GetName() == j.workflow }
	for _, own := range runs {
		if own.GetID() == j.runID {
			sameWorkflow = func(run *github.WorkflowRun) bool { return run.GetWorkflowID() == own.GetWorkflowID() }
		}
	}
	return slices.DeleteFunc(runs, func(run *github.WorkflowRun) bool {
		onThePull := run.GetEvent() == onPullRequest || run.GetEvent() == onReview
		return run.GetID() == j.runID || !onThePull || !sameWorkflow(run)
	}), err
}
