package export

import (
	"slices"

	"poolgit/internal/agents"
	"poolgit/internal/agents/rulefile"
	"poolgit/internal/gate"
)

// Many teams give Claude Code the root's AGENTS.md, through a link or an import. If both it and Codex have an
// export, each rule of the root's is written once. One that always applies stays in the shared file. One with globs
// goes to Claude Code's folder, where it is loaded only when it is needed, and the shared file points there.

// sharesRoot reports whether Claude Code would read Codex's export beside its own, given the agents that have one.
func (x exports) sharesRoot(exported []agents.Agent) bool {
	if !slices.Contains(exported, agents.Claude) || !slices.Contains(exported, agents.Codex) {
		return false
	}
	tree := x.pool.Snapshot()
	shared := BlockFile(tree)
	return slices.ContainsFunc([]string{"CLAUDE.md", ".claude/CLAUDE.md"}, func(name string) bool {
		file := tree.File(name)
		return name == shared || file.Exists() && slices.Contains(gate.Loads(tree, file), shared)
	})
}

// unshare plans the whole export for the agent that stays, where the other of the two loses its own.
func (x exports) unshare(p *plan, removed []agents.Agent) error {
	staying := slices.DeleteFunc([]agents.Agent{agents.Claude, agents.Codex}, func(agent agents.Agent) bool {
		return slices.Contains(removed, agent)
	})
	if len(staying) != 1 || !x.sharesRoot(x.existing()) {
		return nil
	}
	approved, err := x.pool.AsIfApproved()
	if err != nil {
		return err
	}
	rules, err := exportsOf(approved).rules()
	if err != nil {
		return err
	}
	return x.targets[staying[0]].write(p, rules)
}

// scoped reports whether an agent can load the rule by its globs.
func (r *rule) scoped() bool { return len(r.header.Globs) > 0 }

// withoutScoped returns the rules that a folder's AGENTS.md holds itself. If it leaves some to claudeFolder,
// it also returns the paragraph that says so.
func (p *plan) withoutScoped(dir string, rules []*rule, claudeFolder string) (held []*rule, pointer []string) {
	if !p.shared || dir != "." || !slices.ContainsFunc(rules, (*rule).scoped) {
		return rules, nil
	}
	paragraph := "The rules for particular paths are in `" + claudeFolder + "/`. " +
		"Before you work on a file, read those whose `paths` match it.\n"
	return slices.DeleteFunc(slices.Clone(rules), (*rule).scoped), []string{paragraph}
}

func claudeFormat() rulefile.Format {
	isClaude := func(f rulefile.Format) bool { return f.Agent == agents.Claude }
	return rulefile.Formats[slices.IndexFunc(rulefile.Formats, isClaude)]
}
