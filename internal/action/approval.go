package action

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"poolgit/internal/forge"
	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/tiers"
)

// A panel is some people, of whom enough must approve the changes at some paths.
type panel struct {
	approvers []string // They are users, and teams as @ORG/TEAM.
	quorum    int
	paths     []string

	approvedBy []string
	passedOver []string // These say why other approvals do not count.
}

func (p *panel) satisfied() bool { return len(p.approvedBy) >= p.quorum }

// reviewers returns who must review a landing under the base's policy. With keys nobody
// must, since an approval is then a signature, which the gate checks.
func (l *landing) reviewers() []*panel {
	policy := l.archive.PolicyOf(l.base)
	if !policy.Reviewed() || policy.Signed() {
		return nil
	}
	var panels []*panel
	for _, path := range l.vouchedFiles() {
		approvers, quorum := policy.ApproversOf(path)
		if len(approvers) == 0 {
			approvers = policy.Approvers
		}
		same := func(p *panel) bool { return p.quorum == quorum && slices.Equal(p.approvers, approvers) }
		if i := slices.IndexFunc(panels, same); i >= 0 {
			panels[i].paths = append(panels[i].paths, path)
		} else if len(approvers) > 0 {
			panels = append(panels, &panel{approvers: approvers, quorum: quorum, paths: []string{path}})
		}
	}
	return panels
}

// vouchedFiles returns the files that an approver vouches for. A ratified folder is replaced by its gated files,
// since they may have different owners.
func (l *landing) vouchedFiles() []string {
	paths := l.warranted()
	names := l.ratified()
	if len(names) == 0 {
		return paths
	}
	ratified := tiers.NewPathSet(names...)
	leadsThere := func(dir string) bool {
		below := func(name string) bool { return tiers.Within(name, string(tiers.KeyOf(dir))) }
		return ratified.Covers(dir) || slices.ContainsFunc(names, below)
	}
	policy := l.archive.PolicyOf(l.Tip)
	for _, f := range l.archive.Files(l.Tip, leadsThere) {
		if ratified.Covers(f.Path) && policy.Place(f.Path).Gated() {
			paths = append(paths, f.Path)
		}
	}
	if len(paths) == 0 {
		return names
	}
	return sorted(paths)
}

// checkReviews applies approval-missing to the reviews that the policy calls for.
func (j *job) checkReviews(ctx context.Context, r *report) error {
	r.panels = r.reviewers()
	if r.panels == nil {
		return nil
	}
	var obstacle string
	if j.token == "" {
		obstacle = "no token was given, so the reviews cannot be read; set the input token"
	} else if err := j.countReviews(ctx, r); forge.Denied(err) {
		obstacle = "the token cannot read the reviews (" + forge.Cause(err) + "); " +
			"it needs the permission pull-requests: read"
	} else if err != nil {
		return fmt.Errorf("read the approvals: %s", forge.Cause(err))
	}
	for _, p := range r.unsatisfied() {
		message := obstacle
		if message == "" {
			message = p.lack()
		}
		r.findings = append(r.findings, gate.Finding{Rule: gate.ApprovalMissing, Path: p.paths[0], Message: message})
	}
	return nil
}

// lack says what a panel is missing.
func (p *panel) lack() string {
	text := "no approver's approval stands for " + plain.FirstFew(p.paths)
	if p.quorum > 1 {
		needed := plain.Count(p.quorum, "approval")
		text = fmt.Sprintf("%s needs %s, and has %d", plain.FirstFew(p.paths), needed, len(p.approvedBy))
	}
	if len(p.approvedBy) > 0 {
		text += " (" + strings.Join(p.approvedBy, ", ") + ")"
	}
	return strings.Join(append([]string{text}, p.passedOver...), "; ")
}

// countReviews records in each panel whose approvals stand.
func (j *job) countReviews(ctx context.Context, r *report) error {
	l := r.landing
	number := j.event.Number
	if l.pull == nil {
		number = queuedNumber(j.event.MergeGroup)
		queued, err := j.queuedPull(ctx, number)
		if err != nil {
			return err
		}
		l = queued
		r.panels = l.reviewers() // The entries ahead of it in the queue have their own runs.
	}
	if r.panels == nil {
		return nil
	}
	reviews, err := j.reviews(ctx, number)
	if err != nil {
		return err
	}
	r.reviews = reviews
	r.reviewsRead = true
	count := &tally{job: j, landing: l, roster: newRoster(j.api), lapses: map[string]string{}}
	for _, p := range r.panels {
		if err := count.fill(ctx, p, reviews); err != nil {
			return err
		}
	}
	return nil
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
