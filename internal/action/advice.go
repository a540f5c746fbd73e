package action

import (
	"slices"

	"poolgit/internal/advice"
	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/provenance"
	"poolgit/internal/tiers"
)

// A problem is one rule's findings, with the ways out.
type problem struct {
	rule     gate.Rule
	meaning  string
	findings []gate.Finding
	advice   []step
}

// A step is a sentence, and the command or line that carries it out.
type step struct {
	phrase
	command string
}

const warrantLine = "Warrant: <why this holds>"

// explain groups the findings by rule, each with the free way out and then the fix.
func (r *report) explain() []problem {
	var rules []gate.Rule
	byRule := map[gate.Rule][]gate.Finding{}
	for _, f := range r.findings {
		if byRule[f.Rule] == nil {
			rules = append(rules, f.Rule)
		}
		byRule[f.Rule] = append(byRule[f.Rule], f)
	}
	problems := make([]problem, len(rules))
	for i, rule := range rules {
		problems[i] = problem{rule, meaning(rule), byRule[rule], r.remedy(rule, byRule[rule])}
	}
	return problems
}

func meaning(rule gate.Rule) string {
	switch rule {
	case ApprovalMissing:
		return "a change to what AI agents rely on needs an approver's approval"
	case SourceLapsed:
		return "these items would arrive without the evidence that they were checked against"
	}
	return advice.Meaning(rule)
}

func (r *report) remedy(rule gate.Rule, findings []gate.Finding) []step {
	switch {
	case rule == ApprovalMissing:
		return r.approvalAdvice()
	case rule == SourceLapsed:
		return r.lapsedAdvice(findings)
	case rule == gate.TrunkRewritten:
		const text = "Restore the trunk from commit %s, and protect it against forced pushes and deletion."
		return []step{{phrase: say(text, string(r.Trunk))}}
	case rule.NeedsWarrant():
		return r.warrantAdvice(findings)
	}
	return r.tipAdvice(findings)
}

func (r *report) lapsedAdvice(findings []gate.Finding) []step {
	const check = "Bring this branch up to date, and check each item against its sources as they are now. "
	steps := []step{ratify(check+"If it holds, renew it and push:", findings)}
	if r.squash == "" || r.squash == commitMessages && !r.messageIsFixed() {
		return steps
	}
	for _, f := range findings {
		steps = append(steps, step{say(r.place()), provenance.RatifiesLine(f.Path)})
	}
	return steps
}

func (r *report) freeWay() step {
	const text = "Not settled yet? Keep your text in %s, where anyone may write, and leave the rest as it was."
	return step{phrase: say(text, r.archive.PolicyOf(r.Tip).Folder(tiers.Provisional)+"/")}
}

func ratify(text string, findings []gate.Finding) step {
	return step{say(text), advice.RatifyCommand(findings)}
}

func (r *report) warrantAdvice(findings []gate.Finding) []step {
	var steps []step
	refused := map[git.ID]bool{}
	for _, f := range findings {
		refused[f.Commit] = true
	}
	for _, c := range r.Commits {
		if miss := provenance.ParseMessage(c.Message).NearMiss; refused[c.ID] && miss != "" {
			steps = append(steps, step{phrase: say("Near miss: %s.", miss)})
		}
	}
	steps = append(steps, r.freeWay())
	if r.squash != "" {
		return append(steps, step{say("Settled? State your grounds. " + r.place()), warrantLine})
	}
	if r.advisory || r.base != "" && r.archive.PolicyOf(r.base).Landing == tiers.LandBySquash {
		const text = "Settled? Put this line where the squashed commit's message will have it:"
		return append(steps, step{say(text), warrantLine})
	}
	if r.described().Valid() {
		steps = append(steps, step{phrase: say("The warrant in the description does not count: " +
			"these commits land as they are, so each needs its own.")})
	}
	if refused[r.Tip] && r.pull != nil {
		return append(steps, ratify("Settled? Merge the base branch into this one, "+
			"check what the merge did to these files, then state your grounds and push:", findings))
	}
	const text = "Settled? State your grounds in a new commit (no history is rewritten), and push:"
	return append(steps, ratify(text, findings))
}

func (r *report) tipAdvice(findings []gate.Finding) []step {
	var steps []step
	if rule := findings[0].Rule; rule != gate.Contamination && rule != gate.PolicyInvalid {
		steps = append(steps, r.freeWay())
	}
	wording := advice.Refusal{Input: r.Input, Verdict: r.verdict}
	var fixes []string
	for _, f := range findings[:min(len(findings), maxAnnotations)] {
		if fix := wording.Fix(f); !slices.Contains(fixes, fix) {
			fixes = append(fixes, fix)
			steps = append(steps, step{phrase: say("To fix it: %s", fix)})
		}
	}
	return steps
}

func (r *report) approvalAdvice() []step {
	steps := []step{{phrase: each("Ask for a review by an approver who is not the author", r.approvers)}}
	if r.pull != nil && fromFork(r.pull) {
		steps = append(steps, step{phrase: say("After the approval, re-run this check by hand: " +
			"a run for a fork may not do that itself.")})
	}
	return steps
}
