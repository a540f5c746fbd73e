package snapshot

import (
	"fmt"

	"poolgit/internal/git"
	"poolgit/internal/plain"
)

// Trunk finds a clone's trunk.
//
// In a fork it is the trunk of the repository that was forked, where the pool's changes land. But a
// remote called upstream may also be a template, or another project whose code the team takes in.
// The two are told apart by which of them has changed the pool since they parted.
func (a *Archive) Trunk() git.Trunk {
	own, parent := a.Trunks()
	if _, hasPool := a.PolicyAt(parent.Upstream); !hasPool {
		return own
	}
	if own.Upstream == "" || own.Upstream == parent.Upstream {
		return parent
	}
	bases := a.MergeBases(own.Upstream, parent.Upstream)
	if len(bases) == 0 {
		return own
	}
	base := bases[0]
	_, inherited := a.PolicyAt(base)
	switch {
	case !a.gatedFilesDiffer(base, own.Upstream) || !a.gatedFilesDiffer(own.Upstream, parent.Upstream):
		if base == parent.Upstream && !a.PolicyOf(base).ByPullRequest() {
			return own // It is only ahead.
		}
		return parent
	case !inherited:
		return own
	case !a.gatedFilesDiffer(base, parent.Upstream) && !a.PolicyOf(base).ByPullRequest():
		return own
	}
	ours := plain.Arg(own.Remote + "/" + own.Name)
	theirs := plain.Arg(parent.Remote + "/" + parent.Name)
	a.Fail(fmt.Errorf("%s has changes to the pool that %s lacks, so either could be the trunk; "+
		"run `git config poolgit.trunk %[2]s` if your work lands there, or else `git config poolgit.trunk %[1]s`",
		ours, theirs))
	return own
}

func (a *Archive) gatedFilesDiffer(from, to git.ID) bool {
	policy := a.PolicyOf(from, to)
	for change := range a.Changes(from, to, nil) {
		if policy.Place(change.Path).Gated() {
			return true
		}
	}
	return false
}
