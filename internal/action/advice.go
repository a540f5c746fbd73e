package action

import (
	"slices"

	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/hook"
	"poolgit/internal/provenance"
	"poolgit/internal/tiers"
)

// A problem is one rule's findings, with the ways out.
type problem struct {
	rule     gate.Rule
	meaning  string
	findings []gate.Finding
	advice   []advice
}

// advice is a sentence, and the command or line that carries it out.
type advice struct {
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
			i, problems = len(problems), append(problems, problem{rule: f.Rule, meaning: hook.Meaning(f.Rule)})
		}
		problems[i].findings = append(problems[i].findings, f)
	}
	for i := range problems {
		switch p := &problems[i]; {
		case p.rule == ApprovalMissing:
			p.meaning, p.advice = "a change to what AI agents rely on needs an approver's approval", r.approvalAdvice()
		case p.rule == SourceLapsed:
			p.meaning = "these items would arrive without the evidence that they were checked against"
			p.advice = []advice{ratify("Bring this branch up to date, and check each item against its sources as they are now. If it holds, renew it and push:", p.findings)}
		case p.rule == gate.TrunkRewritten:
			p.advice = []advice{{phrase: say("Restore the trunk from commit %s, and protect it against forced pushes and deletion.", string(r.Trunk))}}
		case p.rule.NeedsWarrant():
			p.advice = r.warrantAdvice(p.findings)
		default:
			p.advice = r.tipAdvice(p.findings)
		}
	}
	return problems
}

func (r *report) freeWay() advice {
	policy := policyOf(r.verdict.Pools.Archive, r.Tip)
	return advice{phrase: say("Not settled yet? Keep your text in %s, where anyone may write, and leave the rest as it was.", policy.Folder(tiers.Provisional)+"/")}
}

func ratify(text string, findings []gate.Finding) advice {
	return advice{say(text), hook.RatifyCommand(findings)}
}

func (r *report) warrantAdvice(findings []gate.Finding) []advice {
	var steps []advice
	refused := map[git.ID]bool{}
	for _, f := range findings {
		refused[f.Commit] = true
	}
	for _, c := range r.Commits {
		if miss := provenance.ParseMessage(c.Message).NearMiss; refused[c.ID] && miss != "" {
			steps = append(steps, advice{phrase: say("Near miss: %s.", miss)})
		}
	}
	steps = append(steps, r.freeWay())
	if r.squash != "" {
		return append(steps, advice{say("Settled? State your grounds. " + r.squash.place()), warrantLine})
	}
	if r.advisory || r.base != "" && policyOf(r.verdict.Pools.Archive, r.base).Landing == tiers.LandBySquash {
		return append(steps, advice{say("Settled? Put this line where the squashed commit's message will have it:"), warrantLine})
	}
	if r.described().Valid() {
		steps = append(steps, advice{phrase: say("The warrant in the description does not count: these commits land as they are, so each needs its own.")})
	}
	if refused[r.Tip] && r.pull != nil {
		return append(steps, ratify("Settled? Merge the base branch into this one, check what the merge did to these files, then state your grounds and push:", findings))
	}
	return append(steps, ratify("Settled? State your grounds in a new commit (no history is rewritten), and push:", findings))
}

func (r *report) tipAdvice(findings []gate.Finding) []advice {
	var steps []advice
	if rule := findings[0].Rule; rule != gate.Contamination && rule != gate.PolicyInvalid {
		steps = append(steps, r.freeWay())
	}
	wording := hook.Report{Input: r.Input, Verdict: r.verdict}
	var fixes []string
	for _, f := range findings[:min(len(findings), maxAnnotations)] {
		if fix := wording.Fix(f); !slices.Contains(fixes, fix) {
			fixes, steps = append(fixes, fix), append(steps, advice{phrase: say("To fix it: %s", fix)})
		}
	}
	return steps
}

func (r *report) approvalAdvice() []advice {
	steps := []advice{{phrase: each("Ask for a review by an approver who is not the author", r.approvers)}}
	if r.pull != nil && fromFork(r.pull) {
		steps = append(steps, advice{phrase: say("After the approval, re-run this check by hand: a run for a fork may not do that itself.")})
	}
	return steps
}
