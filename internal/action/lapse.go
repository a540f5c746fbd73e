package action

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/google/go-github/v60/github"

	"poolgit/internal/forge"
	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/provenance"
)

// lapse says why an approval no longer covers what will land, or nothing.
func (j *job) lapse(ctx context.Context, l *landing, review *github.PullRequestReview) (why string, err error) {
	seen, _ := git.ParseID(review.GetCommitID())
	if seen == "" {
		return "has lapsed: GitHub no longer says which commit it was for", nil
	}
	if seen != l.head {
		if j.archive.Commit(string(seen)) == "" {
			if _, err := j.fetch("", seen); err != nil {
				return "has lapsed: the commit that it was for cannot be fetched", nil
			}
		}
		if changed, err := j.changedSince(l, seen); len(changed) > 0 || err != nil {
			return "has lapsed: " + some(changed) + " changed after it", err
		}
	}
	given := review.GetSubmittedAt().Time
	if j.archive.RewrittenSince(given, l.base, seen) { // GitHub can move a review to the new commits
		return "has lapsed: the branch was rewritten after it", nil
	}
	if l.squash == description && l.described().Ratifies != nil {
		if edited, err := j.descriptionEdited(ctx, l.pull); edited.After(given) || err != nil {
			return "has lapsed: the description, which ratifies, was edited after it", err
		}
	}
	return "", nil
}

// changedSince returns the paths at which something that needs approval was done after an earlier head.
func (j *job) changedSince(now *landing, seen git.ID) ([]string, error) {
	if j.archive.Contains(now.head, seen) {
		later := &landing{Input: gate.Input{Tip: now.head, After: now.base}}
		later.Commits = added(j.archive, now.head, seen, now.base)
		if err := later.judge(j.archive); err != nil {
			return nil, err
		}
		if changed := later.vouched(); len(changed) > 0 {
			return changed, nil
		}
	}
	// After a forced push there are no later commits to look at, so the two results are compared.
	then, err := now.withHead(j.archive, seen)
	if err == nil {
		err = then.judge(j.archive)
	}
	if err != nil {
		return nil, err
	}
	return differences(then, now), nil
}

// differences returns what now lands or ratifies otherwise than then did, and the evidence that it has cut.
func differences(then, now *landing) []string {
	before, after := then.verdict.Pools.At(then.Tip), now.verdict.Pools.At(now.Tip)
	var paths []string
	for _, path := range slices.Concat(then.warranted(), now.warranted()) {
		was, is := before.File(path), after.File(path)
		if was.Entry != is.Entry && (!after.Policy.Place(path).Free() || provenance.Lost(after, is, was).Any()) {
			paths = append(paths, path)
		}
		paths = append(paths, provenance.CutSources(was, before, after)...)
	}
	approved := then.ratified()
	for _, name := range now.ratified() {
		if !covers(approved, name) {
			paths = append(paths, name)
		}
	}
	return sorted(paths)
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
	switch _, err = j.api.Do(ctx, request, &answer); {
	case forge.Status(err) == http.StatusNotFound: // a host without that API
		err = nil
	case len(answer.Errors) > 0:
		err = errors.New(answer.Errors[0].Message)
	}
	return answer.Data.Node.LastEditedAt, err
}
