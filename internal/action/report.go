package action

import (
	"fmt"

	"github.com/google/go-github/v60/github"

	"poolgit/internal/claims/citation"
	"poolgit/internal/gate"
	"poolgit/internal/plain"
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

	approvers  []string // nil if no approval is needed
	approvedBy string

	reviews     []*github.PullRequestReview // These are the reviews that the verdict rests on.
	reviewsRead bool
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

func (r *report) fails() bool { return len(r.findings) > 0 && !r.advisory }

func (r *report) empty() bool {
	notices := len(r.lapses) + len(r.broken)
	return len(r.findings)+len(r.changes)+len(r.drops)+len(r.warnings)+notices+len(r.ratified()) == 0
}

func (r *report) headline() string {
	count := plain.Count(len(r.findings), "finding")
	switch {
	case r.fails():
		return fmt.Sprintf("poolgit: this %s is refused (%s)", r.what, count)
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
