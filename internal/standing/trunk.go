package standing

import (
	"cmp"
	"fmt"

	"poolgit/internal/git"
)

// locate finds the commit that gated items are read from, and the policy in force.
func (p *Pool) locate(at string) error {
	p.Trunk = p.Archive.Trunk()
	p.Head = p.Archive.Commit("HEAD")
	switch {
	case at != "":
		p.Tip = p.Archive.Commit(at)
		if p.Tip == "" {
			return cmp.Or(p.Archive.Err(), fmt.Errorf("--at %q names no commit here", at))
		}
	case p.Trunk.Name == "":
		p.Tip = p.Head
		p.NoTrunk = true
	case p.localTrunkCounts():
		p.Tip = p.Trunk.Local
	default:
		p.Tip = p.Trunk.Upstream
	}
	p.Policy = p.Archive.PolicyOf(p.Tip, p.Head)
	return p.Archive.Err()
}

// localTrunkCounts reports whether the local trunk is read in place of the upstream one. That is the case if it is
// only ahead of that one, and its commits need no pull request in order to land.
func (p *Pool) localTrunkCounts() bool {
	local, upstream := p.Trunk.Local, p.Trunk.Upstream
	if upstream == "" || local == "" || local == upstream {
		return upstream == ""
	}
	byPullRequest := func(tip git.ID) bool { return p.Archive.PolicyOf(tip, p.Head).ByPullRequest() }
	return !byPullRequest(upstream) && !byPullRequest(local) && p.Archive.Contains(local, upstream)
}

// TrunkName returns the name under which Tip is known, such as origin/main. It is empty if there is no trunk.
func (p *Pool) TrunkName() string {
	switch {
	case p.NoTrunk:
		return ""
	case p.Tip == p.Trunk.Upstream && (p.Tip != p.Trunk.Local || p.Policy.ByPullRequest()):
		return p.Trunk.Remote + "/" + p.Trunk.Name
	case p.Tip == p.Trunk.Local:
		return p.Trunk.Name
	}
	return p.Tip.Short()
}

// ReadsBranch reports whether a new commit on that branch will be read as the trunk's tip.
func (p *Pool) ReadsBranch(branch string) bool {
	return branch == p.Trunk.Name && p.Tip == p.Trunk.Local && (p.Trunk.Upstream == "" || !p.Policy.ByPullRequest())
}
