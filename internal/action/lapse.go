package action

import (
	"context"
	"slices"

	"github.com/google/go-github/v60/github"

	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/provenance"
	"poolgit/internal/tiers"
)

// lapse says why an approval no longer covers what will land, or nothing.
func (j *job) lapse(ctx context.Context, l *landing, review *github.PullRequestReview) (why string, err error) {
	seen, _ := git.ParseID(review.GetCommitID())
	if seen == "" {
		return "GitHub no longer says which commit it was for", nil
	}
	if j.archive.Commit(string(seen)) == "" {
		if _, err := j.fetch("", seen); err != nil {
			return "the commit that it was for cannot be fetched", nil
		}
	}
	if seen != l.head {
		changed, err := j.changedSince(l, seen)
		if err != nil || len(changed) > 0 {
			return plain.FirstFew(changed) + " changed after it", err
		}
	}
	// GitHub can move a review to commits that were made after it.
	given := review.GetSubmittedAt().Time
	rewritten := func(c git.Dates) bool { return !c.Written.After(given) && c.Committed.After(given) }
	if slices.ContainsFunc(j.archive.DatesOf(l.base, seen), rewritten) {
		return "the branch was rewritten after it", nil
	}
	return j.ratifiedSince(ctx, l, given, seen)
}

// changedSince returns the paths at which something that needs approval was done after an earlier head.
func (j *job) changedSince(now *landing, seen git.ID) ([]string, error) {
	if j.archive.Contains(now.head, seen) {
		later := &landing{Input: gate.Input{Tip: now.head, After: now.base, Approvals: gate.NotYet}}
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
	before := then.verdict.Pools.At(then.Tip)
	after := now.verdict.Pools.At(now.Tip)
	var paths []string
	for _, path := range slices.Concat(then.warranted(), now.warranted()) {
		was, is := before.File(path), after.File(path)
		if was.Entry != is.Entry && (!after.Policy.Place(path).Free() || provenance.Lost(after, is, was).Any()) {
			paths = append(paths, path)
		}
		paths = append(paths, provenance.CutSources(was, before, after)...)
	}
	approved := tiers.NewPathSet(then.ratified()...)
	for _, name := range now.ratified() {
		if !approved.Covers(name) {
			paths = append(paths, name)
		}
	}
	return sorted(paths)
}
