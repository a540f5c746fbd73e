package action

import (
	"slices"
	"strings"

	"poolgit/internal/advice"
	"poolgit/internal/gate"
	"poolgit/internal/plain"
	"poolgit/internal/provenance"
	"poolgit/internal/tiers"
)

// The general wording comes from package advice. This file adds what is particular to a pull request on GitHub.

// A problem is one rule's findings, with the ways out.
type problem struct {
	rule     gate.Rule
	findings []gate.Finding
	advice   []step
}

func (p problem) heading() string { return string(p.rule) + ": " + advice.Meaning(p.rule) }

// A step is a sentence, and the commands or lines that carry it out.
type step struct {
	phrase
	commands []string
}

// lines returns the commands, each as one line of plain text.
func (s step) lines() []string {
	lines := make([]string, len(s.commands))
	for i, command := range s.commands {
		lines[i] = plain.Line(command)
	}
	return lines
}

func stepOf(s advice.Step) step {
	ours := strings.NewReplacer("%", "%%", "\n", " ")
	if s.NameAt == s.NameEnd {
		return step{say(ours.Replace(s.Text)), s.Commands}
	}
	format := ours.Replace(s.Text[:s.NameAt]) + "%s" + ours.Replace(s.Text[s.NameEnd:])
	return step{say(format, s.Text[s.NameAt:s.NameEnd]), s.Commands}
}

func remark(format string, quoted ...string) step { return step{phrase: say(format, quoted...)} }

// explain groups the findings by rule, each with the free way out and then the fix.
func (r *report) explain() []problem {
	squashed := r.squash != "" || r.advisory || r.base != "" && r.archive.PolicyOf(r.base).Landing == tiers.LandBySquash
	refusal := advice.Refusal{Input: r.Input, Verdict: r.verdict, Squashed: squashed, Pushed: true}
	rules, byRule := advice.ByRule(r.findings)
	var problems []problem
	for _, rule := range rules {
		p := problem{rule: rule, findings: byRule[rule]}
		for _, s := range refusal.Remedy(rule, byRule) {
			p.advice = append(p.advice, stepOf(s))
		}
		switch {
		case rule == gate.ApprovalMissing:
			p.advice = r.approvalAdvice(p.advice)
		case rule == advice.SourceLapsed || rule == advice.Stale:
			p.advice = append(p.advice, r.keepRatification(p.findings)...)
		case rule.NeedsWarrant():
			p.advice = r.warrantAdvice(p.findings, p.advice)
		}
		if rule == gate.ApprovalMissing || rule.NeedsWarrant() {
			p.advice = append(p.advice, remark(advice.ToAnyAgent))
		}
		problems = append(problems, p)
	}
	return problems
}

// keepRatification says where Ratifies lines must stand, if a squash would not take them from a commit.
func (r *report) keepRatification(findings []gate.Finding) []step {
	if r.squash == "" || r.squash == commitMessages && !r.messageIsFixed() {
		return nil
	}
	keep := remark(r.place())
	for _, f := range findings {
		keep.commands = append(keep.commands, provenance.RatifiesLine(f.Path))
	}
	return []step{keep}
}

// warrantAdvice adds to the usual steps, of which the last says how to state the grounds.
func (r *report) warrantAdvice(findings []gate.Finding, usual []step) []step {
	var steps []step
	var inTheMerge bool
	for _, c := range r.Commits {
		if !slices.ContainsFunc(findings, func(f gate.Finding) bool { return f.Commit == c.ID }) {
			continue
		}
		inTheMerge = c.ID == r.Tip && r.pull != nil
		if miss := provenance.ParseMessage(c.Message).NearMiss; miss != "" {
			steps = append(steps, remark("Near miss: %s.", miss))
		}
	}
	steps = append(steps, usual[:len(usual)-1]...)
	state := usual[len(usual)-1]
	if r.squash != "" {
		state.phrase = say("Settled? State your grounds. " + r.place())
		return append(steps, state)
	}
	if r.described().Valid() {
		steps = append(steps, remark("The warrant in the description does not count: "+
			"these commits land as they are, so each needs its own."))
	}
	if inTheMerge {
		state.phrase = say("Settled? Merge the base branch into this one, " +
			"check what the merge did to these files, then state your grounds and push:")
	}
	return append(steps, state)
}

// approvalAdvice asks for the reviews that are lacking. The usual steps are for the approvals that the gate checks.
func (r *report) approvalAdvice(usual []step) []step {
	var steps []step
	if slices.ContainsFunc(r.verdict.Findings, func(f gate.Finding) bool { return f.Rule == gate.ApprovalMissing }) {
		steps = usual
		switch signed := r.archive.PolicyOf(r.base, r.Tip).Signed(); {
		case r.pull != nil && signed:
			steps = append(steps, remark("The policy has keys, so a review on GitHub does not take the place of that."))
		case r.pull != nil:
			steps = append(steps, remark("If a person reads every pull request here, merging can be the "+
				"approval of later ones. A person sets that with %s, or %s.", "poolgit init --landing squash", "merge"))
		}
	}
	lacking := r.unsatisfied()
	for _, p := range lacking {
		others := slices.DeleteFunc(slices.Clone(p.approvers), func(name string) bool {
			return tiers.Listed(p.approvedBy, name)
		})
		if len(others) == 0 {
			steps = append(steps, remark("The policy names too few approvers for the quorum of %s.", p.paths[0]))
			continue
		}
		ask := each(", ask for a review by an approver who is not the author", others)
		steps = append(steps, remark("For %s"+ask.format, append([]string{plain.FirstFew(p.paths)}, ask.quoted...)...))
	}
	if len(lacking) > 0 && r.pull != nil && fromFork(r.pull) {
		steps = append(steps, remark("After the approval, re-run this check by hand: "+
			"a run for a fork may not do that itself."))
	}
	return steps
}
