package standing

import (
	"poolgit/internal/git"
	"poolgit/internal/history"
	"poolgit/internal/tiers"
)

// AsIfApproved returns the gated items as they would stand once a person had approved the changes
// that have not reached the upstream trunk yet. Exports are written from that.
func (p *Pool) AsIfApproved() (*Pool, error) {
	if len(p.record.Waiting) == 0 {
		return p, nil
	}
	ledger, err := p.Ledger()
	if err != nil {
		return nil, err
	}
	stored := p.Tip
	for p.Archive.IsDraft(stored) {
		stored = p.Archive.FirstParent(stored)
	}
	var landed []git.ID
	if upstream := p.Archive.Trunk().Upstream; upstream != "" && stored != "" {
		landed = p.Archive.MergeBases(stored, upstream)
	}
	assumed := newPool(p.updater, p.Today)
	assumed.Tip = p.Tip
	assumed.Head = p.Tip
	assumed.Policy = p.Policy
	assumed.ledger = ledger.AsIfApproved(p.Tip, landed)
	waiting := tiers.NewPathSet(p.record.Waiting...)
	d := history.Delta{From: p.Tip, Touched: waiting, Ratified: waiting}
	assumed.record = p.updater.revise(p.record, p.Archive.Pools(p.Tip), p.Tip, assumed.ledger, d)
	assumed.assemble(nil)
	return assumed, assumed.failure()
}

// AwaitingApproval returns the paths at which a change or a ratification awaits a person.
func (p *Pool) AwaitingApproval() []string { return p.record.Waiting }
