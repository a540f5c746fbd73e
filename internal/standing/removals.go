package standing

import (
	"cmp"
	"slices"

	"poolgit/internal/git"
	"poolgit/internal/worktree"
)

// PendingRemovals returns the trunk's items that this branch or the work tree has taken away.
// Readers still get the trunk's version of each.
func (p *Pool) PendingRemovals() ([]*Item, error) {
	var missing []string
	for _, it := range p.Items {
		if it.Origin == FromTrunk && !p.scanned(it.Path) {
			missing = append(missing, it.Path)
		}
	}
	if missing == nil || p.changed == nil || p.Head == "" {
		return nil, nil
	}
	bases := p.Archive.MergeBases(p.Head, p.Tip)
	index, err := p.Repo.Index(missing)
	var removals []*Item
	for _, path := range missing {
		_, exists := worktree.Inspect(p.Repo, path, p.Policy.Place(path)) // a scan does not enter every folder
		had := slices.ContainsFunc(bases, func(base git.ID) bool { return p.Archive.Lookup(base, path).Exists() })
		if had && !exists && !index[path].Sparse {
			gone := p.Settled(path)
			removals = append(removals, &Item{
				Path: path, Place: gone.Place, Origin: FromWorkTree, Ties: gone.Ties,
				Reason: Pending, Cause: &Cause{Kind: RemovalNotLanded, Text: p.TrunkName()},
			})
		}
	}
	return removals, cmp.Or(err, p.failure())
}
