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
	Action string // what is judged, such as "push to main"
}

// Refuses reports whether any finding stops the action.
func (r Report) Refuses() bool {
	return !r.Squashed && slices.ContainsFunc(r.Verdict.Findings, func(f gate.Finding) bool { return !r.Uncommitted || f.Rule.NeedsWarrant() })
}

// Write prints the findings by rule, each rule with the free way and then the fix.
func (r Report) Write(w io.Writer, style console.Style) {
	count := plain.Count(len(r.Verdict.Findings), "finding")
	switch action := plain.Line(r.Action); {
	case r.Refuses():
		fmt.Fprintf(w, "%s (%s)\n", style.Bad("poolgit: "+action+" refused"), count)
	case r.Squashed:
		fmt.Fprintf(w, "%s %s allowed (%s). This branch lands as one squashed commit, which must pass.\n", style.Warn("poolgit: warning:"), action, count)
	default:
		fmt.Fprintf(w, "%s %s allowed (%s), but a push will be refused until this is fixed.\n", style.Warn("poolgit: warning:"), action, count)
	}
	var rules []gate.Rule
	byRule := map[gate.Rule][]gate.Finding{}
	for _, f := range r.Verdict.Findings {
		if byRule[f.Rule] == nil {
			rules = append(rules, f.Rule)
		}
		byRule[f.Rule] = append(byRule[f.Rule], f)
	}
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
	if slices.ContainsFunc(rules, func(rule gate.Rule) bool { return !rule.NeedsWarrant() && rule != gate.TrunkRewritten }) {
		writeStep(w, style, advice.CommitRepairs)
	}
	if r.Uncommitted && r.Refuses() {
		fmt.Fprint(w, "\nThis hook judges the index as a new commit. It cannot see an amend: if you are amending\nto take a change back, add --no-verify. The push is what counts.\n")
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
			fmt.Fprintln(w, strings.TrimRight("  commit "+commit.Short()+" "+plain.Short(provenance.Subject(message), 60), " "))
		}
		for _, f := range findings[:min(end, advice.ShownPaths)] {
			fmt.Fprintf(w, "    %s: %s\n", plain.Line(f.Path), plain.Line(f.Message))
		}
		if end > advice.ShownPaths {
			fmt.Fprintf(w, "    and %d more\n", end-advice.ShownPaths)
		}
		if miss := provenance.ParseMessage(message).NearMiss; miss != "" && findings[0].Rule.NeedsWarrant() {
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
