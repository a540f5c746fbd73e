package action

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/google/go-github/v60/github"

	"poolgit/internal/forge"
	"poolgit/internal/git"
	"poolgit/internal/provenance"
	"poolgit/internal/tiers"
)

// A ratification stands in a message, and GitHub keeps a review whatever happens to messages.
// This file finds out whether one can have arrived after an approval.

// ratifiedSince says how a ratification may have come after an approval, which was
// given at that time and which GitHub says is for the commit seen. It is empty if none can have.
func (j *job) ratifiedSince(ctx context.Context, l *landing, given time.Time, seen git.ID) (how string, err error) {
	if len(l.ratified()) == 0 {
		return "", nil
	}
	forced, err := j.timesOf(ctx, l.pull, "head_ref_force_pushed")
	if err != nil {
		return "", err
	}
	forced = slices.DeleteFunc(forced, func(at time.Time) bool { return at.Before(given) })
	// After a forced push with the same diff, GitHub moves the review to the new head. If its
	// commit has left the branch and there was only one such push, it has not been moved.
	moved := len(forced) > 1 || len(forced) == 1 && j.archive.Contains(l.head, seen)
	younger := func(c git.Dates) bool { return c.Committed.After(given) }
	if moved || slices.ContainsFunc(j.archive.DatesOf(l.base, seen), younger) {
		return "the branch, which ratifies, was replaced by a forced push after it", nil
	}
	if l.squash == description && l.described().Ratifies != nil {
		edited, err := j.descriptionEdited(ctx, l.pull)
		if err != nil || edited.After(given) {
			return "the description, which ratifies, was edited after it", err
		}
	}
	if l.ratifiesInAutoMergeAlone() {
		enabled, err := j.timesOf(ctx, l.pull, "auto_merge_enabled", "auto_squash_enabled")
		if err != nil || len(enabled) == 0 || slices.MaxFunc(enabled, time.Time.Compare).After(given) {
			return "the auto-merge message, which ratifies, was set after it", err
		}
	}
	return "", nil
}

// ratifiesInAutoMergeAlone reports whether the auto-merge message ratifies more than the usual one would.
func (l *landing) ratifiesInAutoMergeAlone() bool {
	if !l.messageIsFixed() {
		return false
	}
	usual := tiers.NewPathSet(provenance.ParseMessage(l.squash.message(l.pull, l.branch)).Ratifies...)
	return slices.ContainsFunc(l.ratified(), func(name string) bool { return !usual.Covers(name) })
}

// timesOf returns when events of those kinds happened to the pull request.
func (j *job) timesOf(ctx context.Context, pull *github.PullRequest, kinds ...string) ([]time.Time, error) {
	if j.timeline == nil {
		events, err := forge.Timeline(ctx, j.api, j.event.owner, j.event.repo, pull.GetNumber())
		if err != nil && forge.Status(err) != http.StatusNotFound { // Some hosts keep no timeline.
			return nil, err
		}
		j.timeline = append([]forge.Event{}, events...)
	}
	var times []time.Time
	for _, e := range j.timeline {
		if slices.Contains(kinds, e.Kind) {
			times = append(times, e.At)
		}
	}
	return times, nil
}

// descriptionEdited returns when the description last changed. Only the GraphQL API keeps that.
func (j *job) descriptionEdited(ctx context.Context, pull *github.PullRequest) (time.Time, error) {
	if j.event.Changes.Body != nil && !j.rerun {
		return pull.GetUpdatedAt().Time, nil
	}
	request, err := j.api.NewRequest(http.MethodPost, "../graphql", map[string]any{
		"query":     "query($id: ID!) { node(id: $id) { ... on PullRequest { lastEditedAt } } }",
		"variables": map[string]string{"id": pull.GetNodeID()},
	})
	if err != nil {
		return time.Time{}, err
	}
	var answer struct {
		Data struct {
			Node struct{ LastEditedAt time.Time }
		}
		Errors []struct{ Message string }
	}
	_, err = j.api.Do(ctx, request, &answer)
	switch {
	case forge.Status(err) == http.StatusNotFound: // Some hosts have no such API.
		err = nil
	case len(answer.Errors) > 0:
		err = errors.New(answer.Errors[0].Message)
	}
	return answer.Data.Node.LastEditedAt, err
}
