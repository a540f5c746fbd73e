// Package action is the gate as a GitHub Action. It fetches the history behind
// an event, has the gate judge what will land, and reports to the runner and on
// the pull request.
//
// The verdict needs the API only for reviews and for a squash setting that the
// event leaves out; a comment that cannot be posted never changes it. Whatever
// cannot be decided fails. Users' text reaches the log and the report as text only.
package action

import (
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/google/go-github/v60/github"

	"poolgit/internal/forge"
	"poolgit/internal/git"
	"poolgit/internal/snapshot"
)

// A job is one run of the Action.
type job struct {
	settings
	event   *event
	api     *github.Client
	archive *snapshot.Archive
	now     time.Time

	timeline []forge.Event // It is nil until it is needed.
}

// Run judges the event that the runner's variables describe, in the checkout at
// dir. It returns the exit status: 0 to pass, 1 for findings, 2 if it could not decide.
func Run(ctx context.Context, dir string, getenv func(string) string, stdout io.Writer) int {
	j := &job{now: time.Now()}
	log := runnerLog{stdout}
	if err := j.open(ctx, dir, getenv); err != nil {
		j.writeFailure(log, err)
		return 2
	}
	defer j.archive.Close()
	if j.keepsInbox() {
		return j.runInbox(ctx, log)
	}
	r, err := j.run(ctx)
	if err == nil {
		log.report(r)
		err = j.writeResults(r)
	}
	switch {
	case err != nil:
		j.writeFailure(log, err)
		return 2
	case r.fails():
		return 1
	}
	return 0
}

func (j *job) open(ctx context.Context, dir string, getenv func(string) string) error {
	if err := j.readInputs(getenv); err != nil {
		return err
	}
	repo, err := git.Open(ctx, dir)
	if err != nil {
		return fmt.Errorf("the step actions/checkout must come first: %w", err)
	}
	j.archive = snapshot.NewArchive(repo)
	return nil
}

func (j *job) run(ctx context.Context) (*report, error) {
	r, err := j.judgeAndPublish(ctx)
	if err != nil || !j.reviewedMeanwhile(ctx, r) {
		return r, err
	}
	j.timeline = nil
	return j.judgeAndPublish(ctx)
}

func (j *job) readInputs(getenv func(string) string) (err error) {
	j.settings, err = readSettings(getenv)
	if err != nil {
		return err
	}
	j.event, err = readEvent(j.settings)
	if err != nil {
		return err
	}
	j.api, err = forge.New(j.apiURL, j.token)
	return err
}

func (j *job) judgeAndPublish(ctx context.Context) (*report, error) {
	r, err := j.judge(ctx)
	if err != nil {
		return nil, err
	}
	// The report on a closed pull request stays as it was.
	if j.event.onOpenPull() && j.token != "" {
		j.rerunFailed(ctx, r)
		j.comment(ctx, r)
	}
	return r, nil
}

func (j *job) judge(ctx context.Context) (*report, error) {
	l, err := j.landing(ctx)
	if err != nil {
		return nil, err
	}
	if err := l.judge(j.archive); err != nil {
		return nil, err
	}
	r := &report{landing: l, findings: slices.Clone(l.verdict.Findings), changes: l.changes(), drops: l.drops()}
	r.warnings = append(l.squashWarnings(), l.otherMethods(j.event)...)
	if l.base != "" {
		if err := j.forecast(r); err != nil {
			return nil, err
		}
		if err := j.checkReviews(ctx, r); err != nil {
			return nil, err
		}
	}
	if err := j.label(r); err != nil {
		return nil, err
	}
	r.problems = r.explain()
	return r, j.archive.Err()
}
