package hook

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"poolgit/internal/advice"
	"poolgit/internal/console"
	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/provenance"
)

// shownCommits is how many commits of a long verdict are spelt out.
const shownCommits = 5

// A Report is a verdict, worded for someone who has never heard of poolgit.
type Report struct {
	advice.Refusal
	Action   string // what is judged, such as "push to main"
	Proposed bool   // the commits go to another ref than the trunk, where they may await their approval
	OnServer bool   // nothing tells whether a person or an agent will read it
}

// Refuses reports whether any finding stops the action.
func (r Report) Refuses() bool { return slices.ContainsFunc(r.Verdict.Findings, r.stops) }

const reviewsUnchecked = "the policy names approvers, whose reviews on GitHub only the Action can check. " +
	"To have this server check who approved, give them keys with `poolgit keys add`."

// skipsReviews reports whether a server takes warranted commits onto the trunk without the reviews that they call for.
func (r Report) skipsReviews() bool {
	if !r.OnServer || !r.Input.Lands || len(r.Verdict.Ledger.Warrants) == 0 {
		return false
	}
	policy := r.Verdict.Pools.At(r.Input.Tip).Policy
	return policy != nil && policy.Reviewed() && !policy.Signed()
}

func (r Report) stops(f gate.Finding) bool {
	switch {
	case r.Squashed:
		return false
	case r.Uncommitted:
		return f.Rule.NeedsWarrant()
	}
	return f.Rule != gate.ApprovalMissing || !r.Proposed
}

func (r Report) writeHeadline(w io.Writer, style console.Style) {
	action := plain.Line(r.Action)
	count := plain.Count(len(r.Verdict.Findings), "finding")
	if r.Refuses() {
		fmt.Fprintf(w, "%s (%s)\n", style.Bad("poolgit: "+action+" refused"), count)
		return
	}
	consequence := ", but it cannot reach the trunk until it is approved."
	switch {
	case r.Squashed:
		consequence = ". This branch lands as one squashed commit, which must pass."
	case r.Uncommitted:
		consequence = ", but a push will be refused until this is fixed."
	}
	fmt.Fprintf(w, "%s %s allowed (%s)%s\n", style.Warn("poolgit: warning:"), action, count, consequence)
}

// Write prints the findings by rule, each rule with the free way and then the fix.
func (r Report) Write(w io.Writer, style console.Style) {
	if len(r.Verdict.Findings) == 0 {
		fmt.Fprintln(w, style.Warn("poolgit: note:"), reviewsUnchecked)
		return
	}
	r.writeHeadline(w, style)
	rules, byRule := advice.ByRule(r.Verdict.Findings)
	for i, rule := range rules {
		fmt.Fprintf(w, "\n%s: %s\n", style.Bold(string(rule)), advice.Meaning(rule))
		r.list(w, byRule[rule])
		if rule.NeedsWarrant() && slices.ContainsFunc(rules[i+1:], gate.Rule.NeedsWarrant) {
			continue // one warrant fixes both
		}
		for _, step := range r.Remedy(rule, byRule) {
			writeStep(w, style, step)
		}
	}
	if slices.ContainsFunc(rules, gate.Rule.NeedsEdit) {
		writeStep(w, style, r.CommitRepairs())
	}
	switch {
	case !r.Refuses() || r.ToAgent:
	case r.OnServer:
		fmt.Fprintf(w, "\n%s\n", advice.ToAnyAgent)
	case r.Uncommitted:
		fmt.Fprint(w, "\nThis hook judges the index as a new commit. It cannot see an amend: if you are amending\n"+
			"to take a change back, add --no-verify. The push is what counts.\n")
	}
}

func writeStep(w io.Writer, style console.Style, s advice.Step) {
	fmt.Fprintf(w, "\n  %s\n", strings.ReplaceAll(s.Text, "\n", "\n  "))
	for _, command := range s.Commands {
		fmt.Fprintf(w, "      %s\n", style.Bold(command))
	}
}

func (r Report) list(w io.Writer, findings []gate.Finding) {
	for commits := 0; len(findings) > 0; commits++ {
		if commits == shownCommits {
			fmt.Fprintf(w, "  and %d more in later commits; `poolgit check --json` lists all\n", len(findings))
			return
		}
		commit := findings[0].Commit
		end := slices.IndexFunc(findings, func(f gate.Finding) bool { return f.Commit != commit })
		if end < 0 {
			end = len(findings)
		}
		message := r.message(commit)
		if !r.Uncommitted {
			subject := plain.Short(provenance.Subject(message), 60)
			fmt.Fprintln(w, strings.TrimRight("  commit "+commit.Short()+" "+subject, " "))
		}
		for _, f := range findings[:min(end, advice.ShownPaths)] {
			fmt.Fprintf(w, "    %s: %s\n", plain.Line(f.Path), plain.Line(f.Message))
		}
		if end > advice.ShownPaths {
			fmt.Fprintf(w, "    and %d more\n", end-advice.ShownPaths)
		}
		miss := provenance.ParseMessage(message).NearMiss
		if miss != "" && findings[0].Rule.NeedsWarrant() && !r.ToAgent {
			fmt.Fprintf(w, "    near miss: %s\n", miss)
		}
		findings = findings[end:]
	}
}

func (r Report) message(commit git.ID) string {
	if i := slices.IndexFunc(r.Input.Commits, func(c git.Commit) bool { return c.ID == commit }); i >= 0 {
		return r.Input.Commits[i].Message
	}
	return ""
}
