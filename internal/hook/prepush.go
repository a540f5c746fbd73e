package hook

import (
	"fmt"
	"strings"

	"poolgit/internal/git"
)

// prePush judges as the server will, from what this clone knows of it.
func (c *call) prePush() ([]Report, error) {
	updates, err := readUpdates(c.stdin, prePushLine)
	if err != nil || len(updates) == 0 {
		return nil, err
	}
	remote, err := c.learnRemote(c.args[0], c.args[1])
	if err != nil {
		return nil, err
	}
	var tips []string
	for _, id := range remote.branches {
		tips = append(tips, string(id)+"^{commit}")
	}
	for _, u := range updates {
		if name, isBranch := strings.CutPrefix(u.ref, git.BranchPrefix); isBranch {
			remote.branches[name] = u.old
			tips = append(tips, string(u.old)+"^{commit}")
		}
	}
	p := push{updates: updates, hints: remote.hints, byAgent: c.agent != ""}
	p.branch = func(name string) git.ID { return remote.branches[name] }
	p.existing.Not = c.archive.Resolve(tips...) // those that this clone has
	if p.lacksConfiguredTrunk() {
		c.archive.Trunk() // This fails unless the trunk is only somewhere else, as for a push to a fork.
		if err := c.archive.Err(); err != nil {
			return nil, err
		}
	}
	if trunk := remote.trunkName(); trunk != "" && c.archive.Commit(string(remote.branches[trunk])) == "" {
		if !remote.fetched || !remote.asked || p.updateOf(trunk).ref != "" {
			return nil, fmt.Errorf("the remote's %s has commits that this clone lacks; "+
				"run `git fetch` and push again", trunk)
		}
		// A clone of one branch does not follow the trunk, so that branch's policy must say how work lands.
		p.hints = git.TrunkHints{Configured: trunk}
		p.standIn = c.archive.Commit("HEAD")
		delete(remote.branches, trunk)
	}
	return p.judge(c.archive, c.progress)
}

// A remote is what a clone knows of the repository that it pushes to.
type remote struct {
	hints    git.TrunkHints
	branches map[string]git.ID
	fetched  bool // the clone follows some of its branches
	asked    bool // branches is its own answer, and not what was last fetched
}

func (r remote) trunkName() string {
	return r.hints.Pick(func(name string) bool { return r.branches[name] != "" })
}

func (c *call) learnRemote(name, url string) (r remote, err error) {
	repo := c.archive.Repo
	r.hints, err = repo.RemoteHints(name)
	if err != nil {
		return r, err
	}
	c.archive.KnowHints(r.hints)
	r.branches, err = repo.Refs("refs/remotes/" + name + "/")
	if err != nil {
		return r, err
	}
	r.fetched = len(r.branches) > 0
	// The remote is asked if it is a URL, if its trunk was never fetched, or if that may have been renamed.
	trunk := r.trunkName()
	mayBeRenamed := r.hints.Configured == "" && trunk == "master" && r.branches["main"] != ""
	r.asked = trunk == "" || r.hints.Confirm(trunk) != nil || mayBeRenamed
	if r.asked {
		r.branches, r.hints.Default, err = repo.RemoteBranches(url)
	}
	delete(r.branches, "HEAD")
	return r, err
}
