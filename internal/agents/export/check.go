package export

import (
	"maps"
	"slices"
	"strings"

	"poolgit/internal/agents"
	"poolgit/internal/agents/rulefile"
	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
	"poolgit/internal/worktree"
)

// A Report says whether the exports are current.
type Report struct {
	Agents   []agents.Agent `json:"agents"`            // whose exports were checked
	Outdated []string       `json:"outdated"`          // the files that are not current, in HEAD or in the work tree
	Repair   string         `json:"repair,omitempty"`  // the command that makes them current
	Problem  string         `json:"problem,omitempty"` // why they cannot be judged
	Warnings []string       `json:"-"`
}

// Current reports whether nothing is to be done.
func (r Report) Current() bool { return len(r.Outdated) == 0 && r.Problem == "" }

// Check judges the current branch's exports: those of the named agents, or all that exist.
func Check(pool *standing.Pool, named ...agents.Agent) (Report, error) {
	// HEAD's files say which exports exist. Its items are judged only if there is one.
	x := exportsOf(&standing.Pool{
		Repo: pool.Repo, Archive: pool.Archive, Policy: pool.Policy, Tip: pool.Head, Surfaces: pool.Surfaces,
	})
	report := Report{Agents: named, Outdated: []string{}}
	if len(named) == 0 {
		report.Agents = x.existing()
	}
	if len(report.Agents) > 0 {
		branch, err := asApprovedAtHead(pool)
		if err != nil {
			return report, err
		}
		x = exportsOf(branch)
	}
	p, err := x.plan(report.Agents)
	if err != nil {
		report.Problem = err.Error()
		return report, pool.Archive.Err()
	}
	var repairs []string
	edited := p.edited(pool.Repo)
	outdated := p.outdated()
	if len(edited) > 0 {
		repairs = append(repairs, restore(edited))
	}
	if len(outdated) > 0 {
		names := strings.Join(agents.Names(report.Agents...), " ")
		repairs = append(repairs, "poolgit export "+names+" --warrant '<why these rules hold>'")
	}
	report.Repair = strings.Join(repairs, " && ")
	report.Warnings = p.warnings
	report.Outdated = append(report.Outdated, slices.Concat(edited, outdated)...)
	slices.Sort(report.Outdated)
	report.Outdated = slices.Compact(report.Outdated)
	return report, nil
}

// asApprovedAtHead returns the gated items as they would stand if the current branch were approved and had landed.
func asApprovedAtHead(pool *standing.Pool) (*standing.Pool, error) {
	if pool.Head == pool.Tip && !pool.NoTrunk {
		return pool.AsIfApproved()
	}
	branch, err := pool.AtCommit(pool.Head, nil)
	if err != nil {
		return nil, err
	}
	return branch.AsIfApproved()
}

// edited returns the files in which the exported text is not on disk as it was committed.
func (p *plan) edited(repo *git.Repo) []string {
	paths := slices.DeleteFunc(slices.Sorted(maps.Keys(p.files)), func(path string) bool {
		text, _, _ := worktree.Read(repo, path) // what cannot be read differs
		committed := rulefile.ExportedPart(p.files[path].has)
		return len(committed) == 0 || sameLines(rulefile.ExportedPart(text), committed)
	})
	if len(paths) == 0 {
		return nil
	}
	index, _ := repo.Index(paths) // without it no file counts as outside a sparse checkout
	return slices.DeleteFunc(paths, func(path string) bool { return index[path].Sparse })
}

// restore returns the command that sets aside uncommitted changes to some files.
func restore(paths []string) string {
	command := "git stash push --"
	for _, path := range paths {
		command += " " + plain.Arg(":/"+path)
	}
	return command
}
