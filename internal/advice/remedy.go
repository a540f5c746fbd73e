package advice

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"poolgit/internal/gate"
	"poolgit/internal/plain"
	"poolgit/internal/provenance"
	"poolgit/internal/tiers"
)

// A Step is advice, with the commands or lines that carry it out.
type Step struct {
	Text     string
	Commands []string

	// Text[NameAt:NameEnd] is a name that the user chose, which must not be read as markup.
	NameAt, NameEnd int
}

func advise(text string, commands ...string) Step { return Step{Text: text, Commands: commands} }

// adviseOn returns advice that has a user's name for something between two texts of ours.
func adviseOn(before, name, after string) Step {
	return Step{Text: before + name + after, NameAt: len(before), NameEnd: len(before) + len(name)}
}

// ByRule groups findings by their rule, and lists the rules in the order in which they first appear.
func ByRule(findings []gate.Finding) (rules []gate.Rule, byRule map[gate.Rule][]gate.Finding) {
	byRule = map[gate.Rule][]gate.Finding{}
	for _, f := range findings {
		if byRule[f.Rule] == nil {
			rules = append(rules, f.Rule)
		}
		byRule[f.Rule] = append(byRule[f.Rule], f)
	}
	return rules, byRule
}

// ShownPaths is how many paths of one commit a refusal spells out.
const ShownPaths = 8

// A Refusal is a verdict with findings, and the circumstances that decide what to do about them.
type Refusal struct {
	Input       gate.Input
	Verdict     *gate.Verdict
	Uncommitted bool // the tip is a commit that is yet to be made
	Squashed    bool // these commits never land as they are
	Pushed      bool // the commits are on the host already, so the fix is a further one
	ToAgent     bool // an agent reads it, so it offers no way round
}

// The grounds are a placeholder, so a command that is pasted unchanged warrants nothing.
const warrantArg = "'Warrant: <why this holds>'"

// Remedy returns the free way out of a rule's findings, and then the fix.
func (r Refusal) Remedy(rule gate.Rule, byRule map[gate.Rule][]gate.Finding) []Step {
	switch {
	case rule.NeedsWarrant():
		return r.warrantRemedy(byRule[gate.WarrantMissing], byRule[gate.CompactionUnwarranted])
	case rule == gate.ApprovalMissing:
		return r.approvalRemedy()
	case rule == gate.TrunkRewritten:
		return r.forcedRemedy(byRule[rule])
	case rule == SourceLapsed:
		return []Step{ratification("Bring this branch up to date, and check each item against its sources as they "+
			"are now. If it holds, renew it and push:", byRule[rule])}
	case rule == Stale:
		return []Step{ratification("Bring this branch up to date, and check each item against what it watches. "+
			"If it holds, renew it and push:", byRule[rule])}
	}
	return r.faultRemedy(byRule[rule])
}

// CommitRepairs closes a report that has asked for files to be changed.
func (r Refusal) CommitRepairs() Step {
	if r.ToAgent {
		return advise("These files are gated, so ask a person to commit the repair.")
	}
	return advise("Then commit the changed files, with your grounds:",
		"git commit -a -m 'Repair the context pool' -m "+warrantArg)
}

func (r Refusal) approvalRemedy() []Step {
	propose := advise("To propose it, push it to another branch:", "git push origin HEAD:refs/heads/proposal")
	if r.ToAgent {
		ask := advise("Ask a person to look at it. They can run `poolgit approve` in their own terminal.")
		if !r.Input.Lands {
			return []Step{ask}
		}
		return []Step{ask, propose}
	}
	approve := advise("Read the change and approve it, in your own terminal. If it names others, one of them must:",
		"poolgit approve")
	if r.Pushed {
		approve.Commands = []string{"poolgit approve && git push"}
	}
	if !r.Input.Lands || r.Pushed {
		return []Step{approve}
	}
	return []Step{approve, advise("To leave it to someone else, push it to another branch, which will take it.")}
}

func (r Refusal) forcedRemedy(findings []gate.Finding) []Step {
	if r.Pushed {
		return []Step{advise("Restore the trunk from commit " + string(r.Input.Trunk) +
			", and protect it against forced pushes and deletion.")}
	}
	if r.Input.Tip == "" {
		return []Step{advise("The trunk cannot be deleted. " +
			"To rename it, push the new branch and make that the default first.")}
	}
	keep := advise("Keep the trunk's history, and put your work on top of it:",
		"git fetch && git rebase "+r.Input.Trunk.Short())
	if r.ToAgent {
		return []Step{keep, advise("If the trunk must be rewritten, ask a person to do that.")}
	}
	return []Step{keep, ratification("Or state why the trunk must be rewritten, and force it again:", findings)}
}

func (r Refusal) warrantRemedy(changes, compactions []gate.Finding) []Step {
	findings := slices.Concat(changes, compactions)
	atTip := !slices.ContainsFunc(findings, func(f gate.Finding) bool { return f.Commit != r.Input.Tip })
	free := adviseOn("Not settled yet? Leave these files as they were, and keep your text in ", r.provisional()+"/",
		",\nwhere anyone may write.")
	if compactions != nil {
		free.Text += " Adding whole lines to a log is always free."
	}
	if r.ToAgent {
		return []Step{free, advise("Settled? Then " + ProposeOrAsk + ".")}
	}
	if !atTip {
		free.Text += "\nA later commit that takes a change back does not clear it; drop it with `git rebase -i`."
	}
	amendable := atTip && !r.Pushed
	if amendable {
		free.Commands = r.demotions(findings)
	}
	return []Step{free, r.warrantStep(findings, amendable)}
}

func (r Refusal) warrantStep(findings []gate.Finding, amendable bool) Step {
	switch {
	case r.Squashed:
		return advise("Settled? Put this line where the squashed commit's message will have it:",
			strings.Trim(warrantArg, "'"))
	case r.Uncommitted:
		return advise("Settled? Run the same `git commit` again, adding your grounds:", "--trailer "+warrantArg)
	case amendable:
		return advise("Settled? Add a Warrant: line with your grounds to the commit's message, and try again:",
			"git commit --amend --only --no-edit --trailer "+warrantArg)
	}
	return ratification("Settled? State your grounds in a new commit (no history is rewritten), and push again:",
		findings)
}

// demotions returns the commands that move the tip's new items to provisional, if that is all it takes.
func (r Refusal) demotions(findings []gate.Finding) []string {
	if len(findings) > ShownPaths {
		return nil
	}
	policy := r.policy()
	var commands []string
	chosen := map[string]bool{}
	taken := func(name string) bool { return chosen[name] || r.Verdict.Pools.Lookup(r.Input.Tip, name).Exists() }
	for _, f := range findings {
		adds := func(e gate.Event) bool { return e.Commit == f.Commit && e.Path == f.Path && e.Kind == gate.Added }
		if !slices.ContainsFunc(r.Verdict.Ledger.Events, adds) || !policy.Place(f.Path).GatedItem() {
			return nil
		}
		to := path.Join(policy.Folder(tiers.Provisional), policy.Below(f.Path))
		to = plain.FreeName(strings.TrimSuffix(to, path.Ext(to)), path.Ext(to), taken)
		chosen[to] = true
		commands = append(commands,
			"mkdir -p "+plain.Arg(path.Dir(to))+" && git mv -- "+plain.Arg(f.Path)+" "+plain.Arg(to))
	}
	if r.Uncommitted {
		return commands
	}
	// commit-msg cannot see an amend, and would take this for a retraction.
	return append(commands, "git commit --amend --no-edit --no-verify --allow-empty")
}

// ratification returns the commit that ratifies the findings' paths; for many, their folders.
func ratification(text string, findings []gate.Finding) Step {
	const mostLines = 2 * ShownPaths
	var paths []string
	for _, f := range findings {
		paths = append(paths, f.Path)
	}
	paths = plain.Union(paths)
	if len(paths) > mostLines {
		text += "\n(Ratifying a folder vouches for every item in it, and renews those that had lapsed.)"
	}
	for len(paths) > mostLines {
		paths = liftDeepest(paths)
	}
	command := "git commit --only --allow-empty -m 'Ratify earlier changes' -m " + warrantArg
	for _, name := range slices.Sorted(slices.Values(paths)) {
		command += " -m " + plain.Arg(provenance.RatifiesLine(name))
	}
	return advise(text, command)
}

// liftDeepest replaces the deepest of some paths by their folders.
func liftDeepest(paths []string) []string {
	deepest := 0
	for _, name := range paths {
		deepest = max(deepest, strings.Count(name, "/"))
	}
	for i, name := range paths {
		if strings.Count(name, "/") == deepest {
			paths[i] = path.Dir(name)
		}
	}
	return plain.Union(paths)
}

func (r Refusal) policy() *tiers.Policy {
	return cmp.Or(r.Verdict.Pools.At(r.Input.Tip).Policy, tiers.Default())
}

func (r Refusal) provisional() string { return plain.Line(r.policy().Folder(tiers.Provisional)) }
