package advice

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

// A Step is advice, with the commands or lines that carry it out.
type Step struct {
	Text     string
	Commands []string
}

// ShownPaths is how many paths of one commit a refusal spells out.
const ShownPaths = 8

// A Refusal is a verdict with findings, and the circumstances that decide what to do about them.
type Refusal struct {
	Input       gate.Input
	Verdict     *gate.Verdict
	Uncommitted bool // the tip is a commit that is yet to be made
	Squashed    bool // these commits never land as they are
}

// The grounds are a placeholder, so a command that is pasted unchanged warrants nothing.
const warrantArg = "'Warrant: <why this holds>'"

// Remedy returns the free way out of a rule's findings, and then the fix.
func (r Refusal) Remedy(rule gate.Rule, byRule map[gate.Rule][]gate.Finding) []Step {
	findings := byRule[rule]
	switch {
	case rule.NeedsWarrant():
		return r.warrantRemedy(byRule[gate.WarrantMissing], byRule[gate.CompactionUnwarranted])
	case rule == gate.TrunkRewritten && r.Input.Tip == "":
		return []Step{{Text: "The trunk cannot be deleted. To rename it, push the new branch and make that the default first."}}
	case rule == gate.TrunkRewritten:
		return []Step{
			{"Keep the trunk's history, and put your work on top of it:", []string{"git fetch && git rebase " + r.Input.Trunk.Short()}},
			ratification("Or state why the trunk must be rewritten, and force it again:", findings),
		}
	}
	var steps []Step
	if rule != gate.Contamination && rule != gate.PolicyInvalid {
		steps = append(steps, Step{Text: "Not settled yet? Keep it in " + r.provisional() + "/, where none of this is needed."})
	}
	for _, f := range findings[:min(len(findings), ShownPaths)] {
		fix := r.fix(f)
		if !slices.ContainsFunc(steps, func(s Step) bool { return s.Text == fix.Text && slices.Equal(s.Commands, fix.Commands) }) {
			steps = append(steps, fix)
		}
	}
	return steps
}

// CommitRepairs closes a report that has asked for files to be changed.
var CommitRepairs = Step{"Then commit the changed files, with your grounds:", []string{"git commit -a -m 'Repair the context pool' -m " + warrantArg}}

// Fix says in one line how to repair a finding of a rule on the tip.
func (r Refusal) Fix(f gate.Finding) string {
	fix := r.fix(f)
	return strings.ReplaceAll(strings.TrimSpace(fix.Text+" "+strings.Join(fix.Commands, " or ")), "\n", " ")
}

func (r Refusal) fix(f gate.Finding) Step {
	file := plain.Arg(f.Path)
	switch {
	case f.Rule == gate.ProvenanceMissing:
		return Step{"Name its sources (files, URLs or plain words) between --- lines at the top of the file:", []string{`sources: ["design review"]`}}
	case f.Rule == gate.InvalidationMissing:
		return Step{"Add one of these between --- lines at the top of the file:", []string{
			"valid_until: YYYY-MM-DD", `watch: ["src/auth/**"]`, `invalidated_by: ["We change provider"]`,
		}}
	case f.Rule == gate.SourceMissing:
		if commit := r.lastHeld(f.Subject); commit != "" {
			return Step{"Change the item's sources, or bring the source back:", []string{"git checkout " + commit.Short() + " -- " + plain.Arg(f.Subject)}}
		}
		return Step{"Correct the item's sources, or add the file:", []string{"git add -f -- " + plain.Arg(f.Subject)}}
	case f.Rule != gate.Contamination:
		return Step{Text: "Correct the line as shown above."}
	case f.Subject == gate.SubjectSurface:
		return Step{"Give it a name that no agent loads:", []string{"git mv -- " + file + " " + plain.Arg(r.harmless(f.Path))}}
	case f.Subject == gate.SubjectLink:
		return Step{"Remove it, and commit the content itself if it is settled:", []string{"git rm -- " + file}}
	case r.policy().Place(f.Subject).Free():
		return Step{Text: "Remove the @ before " + plain.Line(f.Subject) + ", or put it in backticks, so that agents do not load it."}
	}
	glob := tiers.Literal(f.Subject)
	return Step{"Remove the @, or gate the file in " + tiers.PolicyFile + " (a ! before the path accepts it ungated):", []string{
		fmt.Sprintf("surfaces: [%q]", glob),
	}}
}

func (r Refusal) warrantRemedy(changes, compactions []gate.Finding) []Step {
	findings := slices.Concat(changes, compactions)
	atTip := !slices.ContainsFunc(findings, func(f gate.Finding) bool { return f.Commit != r.Input.Tip })
	free := Step{Text: "Not settled yet? Leave these files as they were, and keep your text in " + r.provisional() + "/,\nwhere anyone may write."}
	if compactions != nil {
		free.Text += " Adding whole lines to a log is always free."
	}
	if atTip {
		free.Commands = r.demotions(findings)
	} else {
		free.Text += "\nA later commit that takes a change back does not clear it; drop it with `git rebase -i`."
	}
	switch {
	case r.Squashed:
		return []Step{free, {"Settled? Put this line where the squashed commit's message will have it:", []string{strings.Trim(warrantArg, "'")}}}
	case r.Uncommitted:
		return []Step{free, {"Settled? Run the same `git commit` again, adding your grounds:", []string{"--trailer " + warrantArg}}}
	case atTip:
		return []Step{free, {"Settled? Add a Warrant: line with your grounds to the commit's message, and try again:", []string{"git commit --amend --only --no-edit --trailer " + warrantArg}}}
	}
	return []Step{free, ratification("Settled? State your grounds in a new commit (no history is rewritten), and push again:", findings)}
}

// demotions returns the commands that move the tip's new items to provisional, if that is all it takes.
func (r Refusal) demotions(findings []gate.Finding) []string {
	policy, ledger := r.policy(), r.Verdict.Ledger
	var commands []string
	taken := map[string]bool{}
	for _, f := range findings {
		added := slices.ContainsFunc(ledger.Events, func(e gate.Event) bool { return e.Commit == f.Commit && e.Path == f.Path && e.Kind == gate.Added })
		if len(findings) > ShownPaths || !added || !policy.Place(f.Path).GatedItem() {
			return nil
		}
		to := path.Join(policy.Folder(tiers.Provisional), policy.Below(f.Path))
		to = plain.FreeName(strings.TrimSuffix(to, path.Ext(to)), path.Ext(to), func(name string) bool {
			return taken[name] || r.Verdict.Pools.Lookup(r.Input.Tip, name).Exists()
		})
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
func ratification(text string, findings []gate.Finding) Step {
	paths := map[string]bool{}
	for _, f := range findings {
		paths[f.Path] = true
	}
	for exact := true; len(paths) > 2*ShownPaths; exact = false {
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
	return Step{text, []string{command}}
}

// RatifyCommand returns the command that ratifies the findings' paths; for many, their folders.
func RatifyCommand(findings []gate.Finding) string { return ratification("", findings).Commands[0] }

func (r Refusal) policy() *tiers.Policy {
	if policy := r.Verdict.Pools.At(r.Input.Tip).Policy; policy != nil {
		return policy
	}
	return tiers.Default()
}

func (r Refusal) provisional() string { return plain.Line(r.policy().Folder(tiers.Provisional)) }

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
