package hook

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/provenance"
	"poolgit/internal/tiers"
)

// A step is advice, with the commands or lines that carry it out.
type step struct {
	text     string
	commands []string
}

// The grounds are a placeholder, so a command that is pasted unchanged warrants nothing.
const warrantArg = "'Warrant: <why this holds>'"

// remedy returns the free way out of a rule's findings, and then the fix.
func (r Report) remedy(rule gate.Rule, byRule map[gate.Rule][]gate.Finding) []step {
	findings := byRule[rule]
	switch {
	case rule.NeedsWarrant():
		return r.warrantRemedy(byRule[gate.WarrantMissing], byRule[gate.CompactionUnwarranted])
	case rule == gate.TrunkRewritten && r.Input.Tip == "":
		return []step{{text: "The trunk cannot be deleted. To rename it, push the new branch and make that the default first."}}
	case rule == gate.TrunkRewritten:
		return []step{
			{"Keep the trunk's history, and put your work on top of it:", []string{"git fetch && git rebase " + r.Input.Trunk.Short()}},
			ratification("Or state why the trunk must be rewritten, and force it again:", findings),
		}
	}
	var steps []step
	if rule != gate.Contamination && rule != gate.PolicyInvalid {
		steps = append(steps, step{text: "Not settled yet? Keep it in " + r.provisional() + "/, where none of this is needed."})
	}
	for _, f := range findings[:min(len(findings), shownPaths)] {
		fix := r.fix(f)
		if !slices.ContainsFunc(steps, func(s step) bool { return s.text == fix.text && slices.Equal(s.commands, fix.commands) }) {
			steps = append(steps, fix)
		}
	}
	return steps
}

// repairCommit closes a report that has asked for files to be changed.
var repairCommit = step{"Then commit the changed files, with your grounds:", []string{"git commit -a -m 'Repair the context pool' -m " + warrantArg}}

// Fix says in one line how to repair a finding of a rule on the tip.
func (r Report) Fix(f gate.Finding) string {
	fix := r.fix(f)
	return strings.ReplaceAll(strings.TrimSpace(fix.text+" "+strings.Join(fix.commands, " or ")), "\n", " ")
}

func (r Report) fix(f gate.Finding) step {
	file := plain.Arg(f.Path)
	switch {
	case f.Rule == gate.ProvenanceMissing:
		return step{"Name its sources (files, URLs or plain words) between --- lines at the top of the file:", []string{`sources: ["design review"]`}}
	case f.Rule == gate.InvalidationMissing:
		return step{"Add one of these between --- lines at the top of the file:", []string{
			"valid_until: YYYY-MM-DD", `watch: ["src/auth/**"]`, `invalidated_by: ["We change provider"]`,
		}}
	case f.Rule == gate.SourceMissing:
		if commit := r.lastHeld(f.Subject); commit != "" {
			return step{"Change the item's sources, or bring the source back:", []string{"git checkout " + commit.Short() + " -- " + plain.Arg(f.Subject)}}
		}
		return step{"Correct the item's sources, or add the file:", []string{"git add -f -- " + plain.Arg(f.Subject)}}
	case f.Rule != gate.Contamination:
		return step{text: "Correct the line as shown above."}
	case f.Subject == gate.SubjectSurface:
		return step{"Give it a name that no agent loads:", []string{"git mv -- " + file + " " + plain.Arg(r.harmless(f.Path))}}
	case f.Subject == gate.SubjectLink:
		return step{"Remove it, and commit the content itself if it is settled:", []string{"git rm -- " + file}}
	case r.policy().Place(f.Subject).Free():
		return step{text: "Remove the @ before " + plain.Line(f.Subject) + ", or put it in backticks, so that agents do not load it."}
	}
	glob := tiers.Literal(f.Subject)
	return step{"Remove the @, or gate the file in " + tiers.PolicyFile + " (a ! before the path accepts it ungated):", []string{
		fmt.Sprintf("surfaces: [%q]", glob),
	}}
}

func (r Report) warrantRemedy(changes, compactions []gate.Finding) []step {
	findings := slices.Concat(changes, compactions)
	atTip := !slices.ContainsFunc(findings, func(f gate.Finding) bool { return f.Commit != r.Input.Tip })
	free := step{text: "Not settled yet? Leave these files as they were, and keep your text in " + r.provisional() + "/,\nwhere anyone may write."}
	if compactions != nil {
		free.text += " Adding whole lines to a log is always free."
	}
	if atTip {
		free.commands = r.demotions(findings)
	} else {
		free.text += "\nA later commit that takes a change back does not clear it; drop it with `git rebase -i`."
	}
	switch {
	case r.Squashed:
		return []step{free, {"Settled? Put this line where the squashed commit's message will have it:", []string{strings.Trim(warrantArg, "'")}}}
	case r.Uncommitted:
		return []step{free, {"Settled? Run the same `git commit` again, adding your grounds:", []string{"--trailer " + warrantArg}}}
	case atTip:
		return []step{free, {"Settled? Add a Warrant: line with your grounds to the commit's message, and try again:", []string{"git commit --amend --only --no-edit --trailer " + warrantArg}}}
	}
	return []step{free, ratification("Settled? State your grounds in a new commit (no history is rewritten), and push again:", findings)}
}

// demotions returns the commands that move the tip's new items to provisional, if that is all it takes.
func (r Report) demotions(findings []gate.Finding) []string {
	policy, ledger := r.policy(), r.Verdict.Ledger
	var commands []string
	taken := map[string]bool{}
	for _, f := range findings {
		added := slices.ContainsFunc(ledger.Events, func(e gate.Event) bool { return e.Commit == f.Commit && e.Path == f.Path && e.Kind == gate.Added })
		if len(findings) > shownPaths || !added || !policy.Place(f.Path).GatedItem() {
			return nil
		}
		to := path.Join(policy.Folder(tiers.Provisional), policy.Below(f.Path))
		for n, name := 2, to; taken[to] || r.Verdict.Pools.Lookup(r.Input.Tip, to).Exists(); n++ {
			to = fmt.Sprintf("%s-%d%s", strings.TrimSuffix(name, path.Ext(name)), n, path.Ext(name))
		}
		taken[to] = true
		commands = append(commands, "mkdir -p "+plain.Arg(path.Dir(to))+" && git mv -- "+plain.Arg(f.Path)+" "+plain.Arg(to))
	}
	if r.Uncommitted {
		return commands
	}
	// commit-msg cannot see an amend, and would take this for a retraction.
	return append(commands, "git commit --amend --no-edit --no-verify --allow-empty")
}

// ratification returns the commit that ratifies the findings' paths; for many, their folders.
func ratification(text string, findings []gate.Finding) step {
	paths := map[string]bool{}
	for _, f := range findings {
		paths[f.Path] = true
	}
	for exact := true; len(paths) > 2*shownPaths; exact = false {
		if exact {
			text += "\n(Ratifying a folder vouches for every item in it, and renews those that had lapsed.)"
		}
		depth := func(name string) int { return strings.Count(name, "/") }
		deepest := depth(slices.MaxFunc(slices.Collect(maps.Keys(paths)), func(a, b string) int { return depth(a) - depth(b) }))
		for _, name := range slices.Collect(maps.Keys(paths)) {
			if depth(name) == deepest {
				delete(paths, name)
				paths[path.Dir(name)] = true
			}
		}
	}
	command := "git commit --only --allow-empty -m 'Ratify earlier changes' -m " + warrantArg
	for _, name := range slices.Sorted(maps.Keys(paths)) {
		command += " -m " + plain.Arg(provenance.RatifiesLine(name))
	}
	return step{text, []string{command}}
}

// RatifyCommand returns the command that ratifies the findings' paths; for many, their folders.
func RatifyCommand(findings []gate.Finding) string { return ratification("", findings).commands[0] }

func (r Report) policy() *tiers.Policy {
	if policy := r.Verdict.Pools.At(r.Input.Tip).Policy; policy != nil {
		return policy
	}
	return tiers.Default()
}

func (r Report) provisional() string { return plain.Line(r.policy().Folder(tiers.Provisional)) }

// harmless returns a name in the same tier that is no surface.
func (r Report) harmless(name string) string {
	policy := r.policy()
	flat := strings.ReplaceAll(strings.ReplaceAll("/"+policy.Below(name), "/.", "/"), "/", "-")
	return path.Join(policy.Folder(policy.Place(name).Shelf), "notes"+flat)
}

// lastHeld returns the latest of the commits in view that has a file at the path.
func (r Report) lastHeld(name string) git.ID {
	nodes := r.Verdict.Ledger.Nodes
	for _, node := range slices.Backward(nodes[max(0, len(nodes)-1000):]) {
		if r.Verdict.Pools.Find(node.ID, name).IsFile() {
			return node.ID
		}
	}
	return ""
}
