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
	var problems []problem
	for _, f := range r.findings {
		i := slices.IndexFunc(problems, func(p problem) bool { return p.rule == f.Rule })
		if i < 0 {
			i, problems = len(problems), append(problems, problem{rule: f.Rule, meaning: advice.Meaning(f.Rule)})
		}
		problems[i].findings = append(problems[i].findings, f)
	}
	for i := range problems {
		switch p := &problems[i]; {
		case p.rule == ApprovalMissing:
			p.meaning, p.advice = "a change to what AI agents rely on needs an approver's approval", r.approvalAdvice()
		case p.rule == SourceLapsed:
			p.meaning = "these items would arrive without the evidence that they were checked against"
			p.advice = []step{ratify("Bring this branch up to date, and check each item against its sources as they are now. If it holds, renew it and push:", p.findings)}
		case p.rule == gate.TrunkRewritten:
			p.advice = []step{{phrase: say("Restore the trunk from commit %s, and protect it against forced pushes and deletion.", string(r.Trunk))}}
		case p.rule.NeedsWarrant():
			p.advice = r.warrantAdvice(p.findings)
		default:
			p.advice = r.tipAdvice(p.findings)
		}
	}
	return problems
}

func (r *report) freeWay() step {
	policy := r.archive.PolicyOf(r.Tip)
	return step{phrase: say("Not settled yet? Keep your text in %s, where anyone may write, and leave the rest as it was.", policy.Folder(tiers.Provisional)+"/")}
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
		return append(steps, step{say("Settled? State your grounds. " + r.squash.place()), warrantLine})
	}
	if r.advisory || r.base != "" && r.archive.PolicyOf(r.base).Landing == tiers.LandBySquash {
		return append(steps, step{say("Settled? Put this line where the squashed commit's message will have it:"), warrantLine})
	}
	if r.described().Valid() {
		steps = append(steps, step{phrase: say("The warrant in the description does not count: these commits land as they are, so each needs its own.")})
	}
	if refused[r.Tip] && r.pull != nil {
		return append(steps, ratify("Settled? Merge the base branch into this one, check what the merge did to these files, then state your grounds and push:", findings))
	}
	return append(steps, ratify("Settled? State your grounds in a new commit (no history is rewritten), and push:", findings))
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
			fixes, steps = append(fixes, fix), append(steps, step{phrase: say("To fix it: %s", fix)})
		}
	}
	return steps
}

func (r *report) approvalAdvice() []step {
	steps := []step{{phrase: each("Ask for a review by an approver who is not the author", r.approvers)}}
	if r.pull != nil && fromFork(r.pull) {
		steps = append(steps, step{phrase: say("After the approval, re-run this check by hand: a run for a fork may not do that itself.")})
	}
	return steps
}
