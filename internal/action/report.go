package action

import (
	"fmt"
	"slices"

	"github.com/google/go-github/v60/github"

	"poolgit/internal/claims/citation"
	"poolgit/internal/gate"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
)

// A report is all that the Action has to say about a landing.
type report struct {
	*landing
	findings []gate.Finding
	problems []problem // the findings by rule
	changes  []change
	drops    []drop
	warnings []note
	lapses   []note // items that will no longer be relied on; they fail nothing
	broken   []breakage
	sites    map[string]citation.Site // the changed line that makes each item stale

	after *standing.Pool // This is the pool once the change has landed. It is nil for a push.

	panels      []*panel                    // It is nil if no review is needed.
	reviews     []*github.PullRequestReview // These are the reviews that the verdict rests on.
	reviewsRead bool
}

// unsatisfied returns the panels that lack an approval.
func (r *report) unsatisfied() []*panel {
	return slices.DeleteFunc(slices.Clone(r.panels), (*panel).satisfied)
}

// approvers returns all whose reviews count.
func (r *report) approvers() []string {
	var logins []string
	for _, p := range r.panels {
		logins = append(logins, p.approvedBy...)
	}
	return sorted(logins)
}

// reviewedBy returns those whose reviews approve the change at a path.
func (r *report) reviewedBy(path string) []string {
	for _, p := range r.panels {
		if p.satisfied() && slices.Contains(p.paths, path) {
			return p.approvedBy
		}
	}
	return nil
}

// warn adds a warning about the run as a whole.
func (r *report) warn(text phrase) { r.warnings = append(r.warnings, note{phrase: text}) }

// A note is a remark on a file, or with no path, on the run.
type note struct {
	path string
	phrase
}

func (n note) withPath() phrase {
	if n.path == "" {
		return n.phrase
	}
	return say("%s: "+n.format, append([]string{n.path}, n.quoted...)...)
}

// stops reports whether a rule's findings fail the run. Off the trunk, a change may await its approval.
func (r *report) stops(rule gate.Rule) bool {
	return !r.advisory && (r.Lands || rule != gate.ApprovalMissing)
}

// refusals counts the findings that fail the run.
func (r *report) refusals() int {
	count := 0
	for _, f := range r.findings {
		if r.stops(f.Rule) {
			count++
		}
	}
	return count
}

func (r *report) fails() bool { return r.refusals() > 0 }

func (r *report) empty() bool {
	notices := len(r.lapses) + len(r.broken)
	return len(r.findings)+len(r.changes)+len(r.drops)+len(r.warnings)+notices+len(r.ratified()) == 0
}

func (r *report) headline() string {
	count := plain.Count(len(r.findings), "finding")
	switch {
	case r.fails():
		return fmt.Sprintf("poolgit: this %s is refused (%s)", r.what, count)
	case r.findings != nil && !r.advisory:
		return fmt.Sprintf("poolgit: this %s is allowed (%s); "+
			"it cannot reach the trunk until it is approved", r.what, count)
	case r.findings != nil:
		return fmt.Sprintf("poolgit: this %s is allowed (%s); "+
			"its branch lands as one squashed commit, which must pass", r.what, count)
	}
	return fmt.Sprintf("poolgit: this %s passes", r.what)
}

// describe words a finding with its path and its commit.
func (r *report) describe(f gate.Finding) phrase {
	commit := " (the merge commit)"
	switch {
	case !f.Rule.NeedsWarrant() && f.Rule != gate.TrunkRewritten:
		commit = ""
	case !r.archive.IsDraft(f.Commit):
		commit = " (commit " + f.Commit.Short() + ")"
	case r.squash != "":
		commit = " (the squashed commit)"
	}
	return say("%s"+commit+": %s", f.Path, f.Message)
}
