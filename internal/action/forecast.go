package action

import (
	"slices"

	"poolgit/internal/advice"
	"poolgit/internal/fallout"
	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/history"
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
	r.after = after
	r.noteFallout(fallout.Between(before, after))
	own := gate.NewLedger() // of the commits that a squash replaces
	if r.squash != "" && len(r.vouched()) > 0 {
		own.Extend(history.Reader{Archive: j.archive}, r.verdict.Pools, r.branch, nil)
		r.warnings = append(r.warnings, r.stretched(own)...)
	}
	for _, it := range after.Items {
		was := before.Settled(it.Path)
		switch {
		case it.Facts.Cut != nil && r.brings(it, was):
			r.findings = append(r.findings, r.sourceLapsed(it, advice.Explain(it.Facts.Cut)))
		case it.Reason.Lapsed() && (was == nil || was.Sound() || r.pins(it)):
			text := "will be " + string(it.Reason) + " (%s). Once it is checked again, renew it: %s"
			repair := advice.Command(after.Repairs(it)...)
			r.lapses = append(r.lapses, note{it.Path, say(text, advice.Explain(it.Cause), repair)})
		}
		if r.squash != "" && r.pins(it) && it.Facts.Cut == nil {
			checked := r.lastChecked(own, it.Path)
			r.findings = append(r.findings, r.hiddenCuts(checked, it)...)
			if !it.Reason.Lapsed() {
				r.findings = append(r.findings, r.unseenChanges(it)...)
				r.warnings = append(r.warnings, r.hiddenChanges(checked, it)...)
			}
		}
	}
	return nil
}

// pins reports whether the landing holds the commit that an item was last checked in.
func (l *landing) pins(it *standing.Item) bool { return l.holds(it.Facts.Pin.Commit) }

// holds reports whether a commit that has a warrant is one of the landing's.
func (l *landing) holds(commit git.ID) bool {
	_, ok := l.verdict.Ledger.Warrants[commit]
	return ok
}

// brings reports whether the landing brings an item, or the source of it that was cut. A cut that the landing
// makes itself, with a warrant, is deliberate and does not count.
func (l *landing) brings(it, was *standing.Item) bool {
	if l.pins(it) {
		return true
	}
	if was == nil || was.ID == it.ID || was.Facts.Cut != nil {
		return false
	}
	base := l.verdict.Pools.At(l.base)
	return len(provenance.CutSources(base.File(was.Path), base, l.verdict.Pools.At(l.Tip))) == 0
}

func (l *landing) sourceLapsed(it *standing.Item, message string) gate.Finding {
	return gate.Finding{Rule: advice.SourceLapsed, Commit: l.Tip, Path: it.Path, Message: message}
}
