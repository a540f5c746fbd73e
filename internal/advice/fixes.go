package advice

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/tiers"
)

// faultRemedy returns the steps that mend the findings of one rule on the tip.
func (r Refusal) faultRemedy(findings []gate.Finding) []Step {
	var steps []Step
	if rule := findings[0].Rule; rule != gate.Contamination && rule != gate.PolicyInvalid {
		steps = append(steps,
			adviseOn("Not settled yet? Keep it in ", r.provisional()+"/", ", where none of this is needed."))
	}
	for _, f := range findings[:min(len(findings), ShownPaths)] {
		fix := r.fix(f)
		repeats := func(s Step) bool { return s.Text == fix.Text && slices.Equal(s.Commands, fix.Commands) }
		if !slices.ContainsFunc(steps, repeats) {
			steps = append(steps, fix)
		}
	}
	return steps
}

func (r Refusal) fix(f gate.Finding) Step {
	switch f.Rule {
	case gate.ProvenanceMissing:
		return advise("Name its sources (files, URLs or plain words) between --- lines at the top of the file:",
			`sources: ["design review"]`)
	case gate.InvalidationMissing:
		return advise("Add one of these between --- lines at the top of the file:",
			`holds_while: ["src/auth/jwt.go has tokenTTL = 15"]`, "valid_until: YYYY-MM-DD",
			`watch: ["src/auth/**"]`, `invalidated_by: ["We change provider"]`)
	case gate.SourceMissing:
		if commit := r.lastHeld(f.Subject); commit != "" {
			return advise("Change the item's sources, or bring the source back:",
				"git checkout "+commit.Short()+" -- "+plain.Arg(f.Subject))
		}
		return advise("Correct the item's sources, or add the file:", "git add -f -- "+plain.Arg(f.Subject))
	case gate.Contamination:
		return r.contaminationFix(f)
	}
	return advise("Correct the line as shown above.")
}

func (r Refusal) contaminationFix(f gate.Finding) Step {
	file := plain.Arg(f.Path)
	switch {
	case f.Route == gate.ByFreeSurface:
		return advise("Give it a name that no agent loads:", "git mv -- "+file+" "+plain.Arg(r.harmless(f.Path)))
	case f.Route == gate.ByLink:
		return advise("Remove it, and commit the content itself if it is settled:", "git rm -- "+file)
	case r.policy().Place(f.Subject).Free() || r.ToAgent:
		return adviseOn("Remove the @ before ", plain.Line(f.Subject),
			", or put it in backticks, so that agents do not load it.")
	}
	return advise("Remove the @, or gate the file in "+tiers.PolicyFile+" (a ! before the path accepts it ungated):",
		fmt.Sprintf("surfaces: [%q]", tiers.Literal(f.Subject)))
}

// harmless returns a name in the same tier that is no surface.
func (r Refusal) harmless(name string) string {
	policy := r.policy()
	flat := strings.ReplaceAll(strings.ReplaceAll("/"+policy.Below(name), "/.", "/"), "/", "-")
	return path.Join(policy.Folder(policy.Place(name).Shelf), "notes"+flat)
}

// lastHeld returns the latest of the commits in view that has a file at the path.
func (r Refusal) lastHeld(name string) git.ID {
	nodes := r.Verdict.Ledger.Nodes
	for _, node := range slices.Backward(nodes[max(0, len(nodes)-1000):]) {
		if r.Verdict.Pools.Find(node.ID, name).IsFile() {
			return node.ID
		}
	}
	return ""
}
