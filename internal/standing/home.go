package standing

import (
	"cmp"
	"context"

	"poolgit/internal/disk"
	"poolgit/internal/git"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
	"poolgit/internal/worktree"
)

// Home returns the repository whose pool applies in a folder. That is the one that holds the
// folder, unless it is a submodule with no pool of its own inside a project that has one.
func Home(ctx context.Context, dir string) (*git.Repo, error) {
	own, err := git.Open(ctx, dir)
	if err != nil || disk.Exists(own.File(tiers.PolicyFile)) {
		return own, err
	}
	for repo := own; ; {
		outer, err := repo.Superproject()
		if err != nil || outer == nil || hasPool(repo) {
			return own, err
		}
		if hasPool(outer) {
			return outer, nil
		}
		repo = outer
	}
}

func hasPool(repo *git.Repo) bool {
	if disk.Exists(repo.File(tiers.PolicyFile)) {
		return true
	}
	policy, _ := committedPolicy(repo) // whoever reads the pool reports the error
	return policy != nil
}

// HomePolicy returns the policy that says where new items go. It is the work tree's. Where there is
// none, as on a branch that is older than the pool, it is the one by which the pool is read.
func HomePolicy(repo *git.Repo) (*tiers.Policy, error) {
	if disk.Exists(repo.File(tiers.PolicyFile)) {
		return worktree.Policy(repo)
	}
	policy, err := committedPolicy(repo)
	return cmp.Or(policy, tiers.Default()), err
}

// committedPolicy returns the policy of the trunk, or else of HEAD, or nil.
func committedPolicy(repo *git.Repo) (*tiers.Policy, error) {
	p := &Pool{Repo: repo, Archive: snapshot.NewArchive(repo)}
	defer p.Archive.Close()
	if err := p.locate(""); err != nil || p.Archive.Pools(p.Tip, p.Head).Defaults != nil {
		return nil, err
	}
	return p.Policy, nil
}
