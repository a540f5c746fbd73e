package standing

import (
	"slices"

	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/tiers"
)

// Retractions tells which free items were once gated. It reads the ledger when it is first asked.
type Retractions struct {
	pool     *Pool
	removals map[string][]gate.Event // by the path below the tier
}

// Retractions returns the pool's retractions. A failure to read them is the archive's.
func (p *Pool) Retractions() *Retractions { return &Retractions{pool: p} }

// Of finds the commit that moved a gated item down to where a free one now lies.
func (r *Retractions) Of(it *Item) (gate.Event, bool) {
	archive := r.pool.Archive
	hasItem := func(commit git.ID) bool { return archive.Lookup(commit, it.Path).Exists() }
	for _, e := range slices.Backward(r.removalsOf(it)) {
		if hasItem(e.Commit) && !hasItem(archive.FirstParent(e.Commit)) {
			return e, true
		}
	}
	return gate.Event{}, false
}

// Stands reports whether an item is as its retraction left it, so that a person has judged these words already.
func (r *Retractions) Stands(it *Item) bool {
	if it.Place.Shelf != tiers.Provisional || it.Captured() {
		return false
	}
	e, found := r.Of(it)
	return found && r.pool.Archive.Lookup(e.Commit, it.Path).ID == it.ID
}

func (r *Retractions) removalsOf(it *Item) []gate.Event {
	policy := r.pool.Policy
	if r.removals == nil {
		r.removals = map[string][]gate.Event{}
		ledger, err := r.pool.Ledger()
		if err != nil {
			return nil
		}
		for _, e := range ledger.Events {
			if e.Kind == gate.Removed && !e.Doubt {
				below := policy.Below(e.Path)
				r.removals[below] = append(r.removals[below], e)
			}
		}
	}
	return r.removals[policy.Below(it.Path)]
}
