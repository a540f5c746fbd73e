package action

import (
	"slices"

	"poolgit/internal/advice"
	"poolgit/internal/fallout"
	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/provenance"
	"poolgit/internal/standing"
)

// forecast reads the pool as it will stand once the change has landed. An item
// that arrives with a cut source is a finding; any other new lapse is a notice.
func (j *job) forecast(r *report) error {
	today := item.DateOf(j.now)
	drafts := slices.DeleteFunc(slices.Clone(r.Commits), func(c git.Commit) bool { return !j.archive.IsDraft(c.ID) })
	before, err := standing.AtCommit(j.archive, r.base, nil, today)
	if err != nil {
		return err
	}
	after, err := before.AtCommit(r.Tip, drafts)
	if err != nil {
		return err
	}
	r.noteFallout(fallout.Between(before, after))
	own := new(gate.Ledger) // of the commits that a squash replaces
	if r.squash != "" && len(r.vouched()) > 0 {
		own.Extend(j.archive, r.verdict.Pools, r.branch, nil)
		r.warnings = append(r.warnings, r.stretched(own)...)
	}
	for _, it := range after.Items {
		was := before.Settled(it.Path)
		switch {
		case it.Facts.Cut != nil && r.brings(it, was):
			r.findings = append(r.findings, gate.Finding{Rule: SourceLapsed, Commit: r.Tip, Path: it.Path, Message: advice.Explain(it.Facts.Cut)})
		case it.Reason.Lapsed() && (was == nil || was.Sound() || r.pins(it)):
			r.lapses = append(r.lapses, note{it.Path, say("will be "+string(it.Reason)+" (%s). Once it is checked again, renew it: %s", advice.Explain(it.Cause), advice.Command(after.Repairs(it)...))})
		case r.squash != "" && r.pins(it):
			r.warnings = append(r.warnings, r.unseen(own, it)...)
		}
	}
	return nil
}

// pins reports whether the landing holds the commit that an item was last checked in.
func (l *landing) pins(it *standing.Item) bool {
	_, ok := l.verdict.Ledger.Warrants[it.Facts.Pin.Commit]
	return ok
}

// brings reports whether the landing brings an item, or the source of it that
// was cut. A cut that the landing makes itself, with a warrant, is meant.
func (l *landing) brings(it, was *standing.Item) bool {
	if l.pins(it) {
		return true
	}
	base, tip := l.verdict.Pools.At(l.base), l.verdict.Pools.At(l.Tip)
	return was != nil && was.ID != it.ID && was.Facts.Cut == nil && len(provenance.CutSources(base.File(was.Path), base, tip)) == 0
}
