package snapshot

import (
	"poolgit/internal/fields"
	"poolgit/internal/git"
	"poolgit/internal/tiers"
)

// A PolicyFile is one version of the policy file. Policy is nil if there are Problems.
type PolicyFile struct {
	Policy   *tiers.Policy
	Problems []fields.Problem
}

// PolicyAt reads the policy file of a commit, and reports whether there is one.
func (a *Archive) PolicyAt(commit git.ID) (PolicyFile, bool) {
	entry := a.Lookup(commit, tiers.PolicyFile)
	switch {
	case !entry.Exists() || entry.IsDir():
		return PolicyFile{}, false
	case !entry.IsFile():
		problem := fields.Problem{Line: 1, Message: "the policy is a link; make it a regular file"}
		return PolicyFile{Problems: []fields.Problem{problem}}, true
	}
	file, known := a.policies[entry.ID]
	if !known {
		data, _ := a.Blob(entry.ID)
		file.Policy, file.Problems = tiers.Parse(data)
		a.policies[entry.ID] = file
	}
	return file, true
}

// PolicyOf returns the policy of the first of the commits that has one, or else the defaults.
func (a *Archive) PolicyOf(commits ...git.ID) *tiers.Policy {
	for _, commit := range commits {
		if pools := a.Pools(commit); pools.Defaults == nil {
			return pools.At(commit).Policy
		}
	}
	return tiers.Default()
}

// Pools gives the pool as each commit of a history has it.
type Pools struct {
	Reader
	// Defaults is the policy of every commit, where none of the tips has one.
	Defaults *tiers.Policy
	// Guessed is set once an unreadable policy has been met, and a shallow clone hides the last readable one.
	Guessed bool

	store    *git.Store
	byCommit map[git.ID]*tiers.Policy
}

// Pools returns the pools of a history that is judged with these tips in view.
func (a *Archive) Pools(tips ...git.ID) *Pools {
	p := &Pools{Reader: a, store: a.Store, byCommit: map[git.ID]*tiers.Policy{}}
	for _, tip := range tips {
		if _, exists := a.PolicyAt(tip); exists {
			return p
		}
	}
	p.Defaults = tiers.Default()
	return p
}

// At returns the pool of a commit. The empty ID has no pool.
func (p *Pools) At(commit git.ID) Snapshot {
	if p.Defaults != nil && commit != "" {
		return Snapshot{p.Reader, commit, p.Defaults}
	}
	policy, known := p.byCommit[commit]
	if !known {
		file, exists := p.PolicyAt(commit)
		policy = file.Policy
		if exists && policy == nil {
			policy = p.lastReadable(commit)
		}
		p.byCommit[commit] = policy
	}
	return Snapshot{p.Reader, commit, policy}
}

// Unchanged records that a commit has its parent's policy file, which spares reading it.
func (p *Pools) Unchanged(commit, parent git.ID) { p.byCommit[commit] = p.At(parent).Policy }

// lastReadable returns the policy that an unreadable one stands for.
func (p *Pools) lastReadable(commit git.ID) *tiers.Policy {
	for p.store.IsDraft(commit) {
		commit = p.store.FirstParent(commit)
		if file, _ := p.PolicyAt(commit); file.Policy != nil {
			return file.Policy
		}
	}
	if commit == "" {
		return tiers.Default()
	}
	for _, version := range p.store.Versions(commit, tiers.PolicyFile) {
		if file, _ := p.PolicyAt(version); file.Policy != nil {
			return file.Policy
		}
	}
	p.Guessed = p.Guessed || p.store.Shallow()
	return tiers.Default()
}
