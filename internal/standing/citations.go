package standing

import (
	"slices"

	"poolgit/internal/claims/citation"
	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/tiers"
)

// noteCitations gives each file of a new record its broken citations. commits lead from the old record to it.
// The index is kept apart from the record, so that a run with no new commit never loads it.
func (u *updater) noteCitations(r, old *record, policy *tiers.Policy, ledger *gate.Ledger, commits []git.Commit) {
	index := old.citations
	if index == nil && old.Tip != "" {
		index = u.citations.Load()
	}
	if index == nil || index.Tip != old.Tip {
		index = new(citation.Index)
	}
	store := u.archive.Store
	if store.Partial() {
		store = store.Fork()
		defer store.Close()
	}
	r.citations = index.Advance(store, policy, r.Tip, commits)
	// A partial clone that is offline cannot fetch old code. That must not keep the pool from being
	// read, so what was known stays until the next commit, when all is checked afresh.
	if store.Err() != nil {
		r.citations = nil
		return
	}
	for i := range r.Files {
		f := &r.Files[i]
		f.Broken = unaccepted(f, r.citations.Docs[f.Path].Broken, ledger)
	}
}

// unaccepted returns those of a file's broken citations that no ratification has come after.
func unaccepted(f *Facts, broken []citation.Broken, ledger *gate.Ledger) []citation.Broken {
	if len(broken) == 0 {
		return nil
	}
	life := ledger.Life(f.Path)
	var open []citation.Broken
	for _, b := range broken {
		accepts := func(pin gate.Pin) bool {
			// Adopting ratifies the item that it adds, but shows nobody its citations.
			adds := func(e gate.Event) bool { return e.Commit == pin.Commit && e.Kind == gate.Added }
			ratifies := tiers.NewPathSet(ledger.Warrants[pin.Commit].Ratifies...).Covers(pin.Path)
			return ratifies && ledger.Leads(b.Commit, pin.Commit) && !slices.ContainsFunc(life.Events, adds)
		}
		if !slices.ContainsFunc(life.Renewals, accepts) {
			open = append(open, b)
		}
	}
	return open
}

// Broken returns the citations of the item that have broken and were not accepted, each name once.
// Facts.Broken has them for every line.
func (i *Item) Broken() []citation.Broken {
	if i.Origin != FromTrunk {
		return nil
	}
	var names []citation.Broken
	for _, b := range i.Facts.Broken {
		if !slices.ContainsFunc(names, b.SameName) {
			names = append(names, b)
		}
	}
	return names
}

// Accepts reports whether a ratification has accepted a broken citation of a gated file.
func (p *Pool) Accepts(b citation.Broken) (bool, error) {
	f := p.record.find(b.Path)
	if f == nil {
		return false, nil
	}
	ledger, err := p.Ledger()
	if err != nil {
		return false, err
	}
	return unaccepted(f, []citation.Broken{b}, ledger) == nil, nil
}
