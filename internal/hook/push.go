package hook

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
)

// An update is one ref of a push. New is empty for a deletion.
type update struct {
	ref      string
	old, new git.ID
}

// A push is what a server is asked to accept, and what it holds already.
type push struct {
	updates  []update
	hints    git.TrunkHints
	branch   func(name string) git.ID // its tip before the push
	existing git.Selection            // leaves out the commits on existing branches
	standIn  git.ID                   // whose policy stands for that of a trunk which a clone lacks
}

func preReceive(archive *snapshot.Archive, stdin io.Reader, progress func(int, int)) ([]Report, error) {
	updates, err := readUpdates(stdin, 3, func(f []string) (string, string, string) { return f[2], f[0], f[1] })
	if err != nil {
		return nil, err
	}
	hints, err := archive.Repo.ServerHints()
	if err != nil {
		return nil, err
	}
	p := push{
		updates: updates, hints: hints, existing: git.Selection{NotRefs: []string{git.BranchPrefix + "*"}},
		branch: func(name string) git.ID { return archive.Resolve(git.BranchPrefix + name)[0] },
	}
	if p.lacksConfiguredTrunk() {
		return nil, hints.Confirm("")
	}
	return p.judge(archive, progress)
}

// lacksConfiguredTrunk reports whether poolgit.trunk names a branch that the server neither has nor is being sent.
func (p push) lacksConfiguredTrunk() bool {
	name := p.hints.Configured
	sent := slices.ContainsFunc(p.updates, func(u update) bool { return u.ref == git.BranchPrefix+name })
	return name != "" && !sent && p.hints.Pick(func(name string) bool { return p.branch(name) != "" }) != name
}

// prePush judges as the server will, from what this clone knows of it.
func prePush(archive *snapshot.Archive, remote, url string, stdin io.Reader, progress func(int, int)) ([]Report, error) {
	updates, err := readUpdates(stdin, 4, func(f []string) (string, string, string) { return f[2], f[3], f[1] })
	if err != nil || len(updates) == 0 {
		return nil, err
	}
	hints, err := archive.Repo.RemoteHints(remote)
	if err != nil {
		return nil, err
	}
	branches, err := archive.Repo.Refs("refs/remotes/" + remote + "/")
	fetched := len(branches) > 0
	trunkName := func() string { return hints.Pick(func(name string) bool { return branches[name] != "" }) }
	// The remote is asked if it is a URL, if its trunk was never fetched, or if that may have been renamed.
	mayBeRenamed := hints.Configured == "" && trunkName() == "master" && branches["main"] != ""
	asked := err == nil && (trunkName() == "" || hints.Confirm(trunkName()) != nil || mayBeRenamed)
	if asked {
		branches, hints.Default, err = archive.Repo.RemoteBranches(url)
	}
	if err != nil {
		return nil, err
	}
	delete(branches, "HEAD")
	known := slices.Collect(maps.Values(branches))
	for _, u := range updates {
		if name, ok := strings.CutPrefix(u.ref, git.BranchPrefix); ok {
			branches[name], known = u.old, append(known, u.old)
		}
	}
	p := push{updates: updates, hints: hints, branch: func(name string) git.ID { return branches[name] }}
	if p.lacksConfiguredTrunk() {
		archive.Trunk() // This fails unless the trunk is only somewhere else, as for a push to a fork.
		if err := archive.Err(); err != nil {
			return nil, err
		}
	}
	var names []string
	for _, id := range known {
		names = append(names, string(id)+"^{commit}")
	}
	p.existing.Not = archive.Resolve(names...) // those that this clone has
	if trunk := trunkName(); trunk != "" && archive.Commit(string(branches[trunk])) == "" {
		if !fetched || !asked || slices.ContainsFunc(updates, func(u update) bool { return u.ref == git.BranchPrefix+trunk }) {
			return nil, fmt.Errorf("the remote's %s has commits that this clone lacks; run `git fetch` and push again", trunk)
		}
		// A clone of one branch does not follow the trunk, so that branch's policy must say how work lands.
		p.hints, p.standIn = git.TrunkHints{Configured: trunk}, archive.Commit("HEAD")
		delete(branches, trunk)
	}
	return p.judge(archive, progress)
}

// readUpdates reads a hook's input, whose lines end in that many fields.
func readUpdates(stdin io.Reader, width int, pick func([]string) (ref, old, new string)) ([]update, error) {
	var updates []update
	lines := bufio.NewScanner(stdin)
	for lines.Scan() {
		fields := strings.FieldsFunc(lines.Text(), func(r rune) bool { return r == ' ' })
		if len(fields) == 0 {
			continue
		}
		if len(fields) >= width {
			ref, oldText, newText := pick(fields[len(fields)-width:])
			old, oldOK := git.ParseID(oldText)
			now, newOK := git.ParseID(newText)
			if oldOK && newOK {
				updates = append(updates, update{ref, old, now})
				continue
			}
		}
		return nil, fmt.Errorf("%q is not a line that Git gives this hook", lines.Text())
	}
	return updates, lines.Err()
}

func (p push) judge(archive *snapshot.Archive, progress func(int, int)) ([]Report, error) {
	pushed := map[string]update{}
	for _, u := range p.updates {
		pushed[u.ref] = u
	}
	before := func(name string) git.ID {
		if u := pushed[git.BranchPrefix+name]; u.old != "" {
			return u.old
		}
		return p.branch(name)
	}
	// A push can create a branch that outranks the present trunk, and so replace it.
	var trunk git.ID
	p.hints.Pick(func(name string) bool { trunk = before(name); return trunk != "" })
	trunkRef := git.BranchPrefix + p.hints.Pick(func(name string) bool { return pushed[git.BranchPrefix+name].new != "" || before(name) != "" })
	after := trunk
	if u, moves := pushed[trunkRef]; moves {
		after = u.new
	}
	var reports []Report
	judged := map[git.ID]bool{}
	for _, u := range p.updates {
		in := gate.Input{Tip: u.new, Trunk: trunk, After: after, Lands: u.ref == trunkRef, Progress: progress}
		selection := git.Selection{Tip: u.new, Not: []git.ID{trunk}}
		if !in.Lands {
			if !strings.HasPrefix(u.ref, git.BranchPrefix) && !strings.HasPrefix(u.ref, "refs/tags/") {
				continue
			}
			if in.Tip = archive.Commit(string(u.new)); in.Tip == "" || judged[in.Tip] {
				continue // a deletion, or a tag of something else than a commit
			}
			judged[in.Tip] = true
			selection = git.Selection{Tip: in.Tip, Not: append([]git.ID{trunk, after}, p.existing.Not...), NotRefs: p.existing.NotRefs}
		}
		found, _, err := judgeRange(archive, selection, in, Report{Action: "push to " + strings.TrimPrefix(u.ref, git.BranchPrefix)})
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
