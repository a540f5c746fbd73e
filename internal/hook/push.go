package hook

import (
	"cmp"
	"slices"
	"strings"

	"poolgit/internal/advice"
	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
)

// A push is what a server is asked to accept, and what it holds already.
type push struct {
	updates  []update
	hints    git.TrunkHints
	branch   func(name string) git.ID // its tip before the push
	existing git.Selection            // leaves out the commits on existing branches
	standIn  git.ID                   // whose policy stands for that of a trunk which a clone lacks
	onServer bool
	byAgent  bool // it is made in an agent's shell
}

func (c *call) preReceive() ([]Report, error) {
	updates, err := readUpdates(c.stdin, preReceiveLine)
	if err != nil {
		return nil, err
	}
	hints, err := c.archive.Repo.ServerHints()
	if err != nil {
		return nil, err
	}
	c.archive.KnowHints(hints)
	p := push{
		updates: updates, hints: hints, onServer: true,
		existing: git.Selection{NotRefs: []string{git.BranchPrefix + "*"}},
		branch:   func(name string) git.ID { return c.archive.Resolve(git.BranchPrefix + name)[0] },
	}
	if p.lacksConfiguredTrunk() {
		return nil, hints.Confirm("")
	}
	return p.judge(c.archive, c.progress)
}

// lacksConfiguredTrunk reports whether poolgit.trunk names a branch that the server neither has nor is being sent.
func (p push) lacksConfiguredTrunk() bool {
	name := p.hints.Configured
	sent := p.updateOf(name).ref != ""
	return name != "" && !sent && p.hints.Pick(func(name string) bool { return p.branch(name) != "" }) != name
}

// updateOf returns what the push does to a branch. It is zero if it leaves the branch alone.
func (p push) updateOf(branch string) update {
	i := slices.IndexFunc(p.updates, func(u update) bool { return u.ref == git.BranchPrefix+branch })
	if i < 0 {
		return update{}
	}
	return p.updates[i]
}

// trunk returns the trunk's ref after the push, and its tips before and after. A push can
// create a branch that outranks the present trunk, and so replace it.
func (p push) trunk() (ref string, before, after git.ID) {
	tipBefore := func(name string) git.ID {
		if old := p.updateOf(name).old; old != "" {
			return old
		}
		return p.branch(name)
	}
	if present := p.hints.Pick(func(name string) bool { return tipBefore(name) != "" }); present != "" {
		before = tipBefore(present)
	}
	next := p.hints.Pick(func(name string) bool { return p.updateOf(name).new != "" || tipBefore(name) != "" })
	if u := p.updateOf(next); u.ref != "" {
		return u.ref, before, u.new
	}
	return git.BranchPrefix + next, before, before
}

func (p push) judge(archive *snapshot.Archive, progress func(int, int)) ([]Report, error) {
	trunkRef, trunk, after := p.trunk()
	var reports []Report
	judged := map[git.ID]bool{}
	for _, u := range p.updates {
		in := gate.Input{Tip: u.new, Trunk: trunk, After: after, Lands: u.ref == trunkRef, Progress: progress}
		selection := git.Selection{Tip: u.new, Not: []git.ID{trunk}}
		switch {
		case in.Lands && p.byAgent:
			in.Approvals = gate.WithoutLanding
		case in.Lands:
		case strings.HasPrefix(u.ref, git.BranchPrefix) || strings.HasPrefix(u.ref, "refs/tags/"):
			in.Tip = archive.Commit(string(u.new))
			if in.Tip == "" || judged[in.Tip] {
				continue // a deletion, or a tag of something else than a commit
			}
			judged[in.Tip] = true
			selection = git.Selection{Tip: in.Tip, NotRefs: p.existing.NotRefs}
			selection.Not = append([]git.ID{trunk, after}, p.existing.Not...)
		default:
			continue
		}
		action := "push to " + strings.TrimPrefix(u.ref, git.BranchPrefix)
		report := Report{Action: action, Refusal: advice.Refusal{Input: in}, Proposed: !in.Lands, OnServer: p.onServer}
		found, _, err := judgeRange(archive, selection, report)
		if err != nil {
			return nil, err
		}
		for _, report := range found {
			report.Squashed = !in.Lands && squashes(archive, cmp.Or(trunk, after, p.standIn))
			reports = append(reports, report)
		}
	}
	return reports, nil
}

// squashes reports whether the trunk's policy says that branches land as squashed commits.
func squashes(archive *snapshot.Archive, trunk git.ID) bool {
	return archive.PolicyOf(trunk).Landing == tiers.LandBySquash
}
