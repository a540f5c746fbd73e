package action

import (
	"slices"

	"poolgit/internal/advice"
	"poolgit/internal/claims"
	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/provenance"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
)

// This file is about what the way of merging does to a warrant. The gate passes
// each case, and afterwards no lapse would show it.

// lastChecked returns the commit of the branch in which an item was last added with a warrant, or ratified.
// A squash makes the squashed commit its pin, as if it had been checked against all that came later too.
func (l *landing) lastChecked(own *gate.Ledger, path string) git.ID {
	if tiers.NewPathSet(l.described().Ratifies...).Covers(path) {
		return l.head
	}
	pins := own.Life(path).Pins
	for _, c := range slices.Backward(l.branch) {
		pinned := slices.ContainsFunc(pins, func(pin gate.Pin) bool { return pin.Commit == c.ID })
		if pinned || tiers.NewPathSet(own.Warrants[c.ID].Ratifies...).Covers(path) {
			return c.ID
		}
	}
	return l.head
}

// hiddenCuts returns a finding if a squash would hide that an item's sources were cut after it was checked.
func (l *landing) hiddenCuts(checked git.ID, it *standing.Item) []gate.Finding {
	pools := l.verdict.Pools
	head := pools.At(l.head)
	tip := pools.At(l.Tip)
	file := head.File(it.Path)
	cut := append(provenance.CutSources(file, pools.At(checked), tip), provenance.CutSources(file, head, tip)...)
	if len(cut) == 0 {
		return nil
	}
	sources := plain.FirstFew(sorted(cut))
	message := "its source " + sources + " was cut after it was checked, which the squash would hide"
	return []gate.Finding{l.sourceLapsed(it, message)}
}

// unseenChanges returns a finding if a squash would warrant an item against a watched file that the base
// branch has changed meanwhile. Neither its author nor a reviewer has seen the two together.
func (l *landing) unseenChanges(it *standing.Item) []gate.Finding {
	changed := claims.Changed(l.verdict.Pools.At(l.head), l.verdict.Pools.At(l.Tip), it.Ties.Watch)
	if changed == nil {
		return nil
	}
	message := "it watches " + changed[0].Path + ", which the base branch has changed; the squash would hide that"
	return []gate.Finding{{Rule: advice.Stale, Commit: l.Tip, Path: it.Path, Message: message}}
}

// hiddenChanges tells the reviewer if the branch itself changed what an item watches, after it was checked.
func (l *landing) hiddenChanges(checked git.ID, it *standing.Item) []note {
	changed := claims.Changed(l.verdict.Pools.At(checked), l.verdict.Pools.At(l.head), it.Ties.Watch)
	if changed == nil {
		return nil
	}
	return []note{{it.Path, say("It watches %s, which changed after this item was checked, and the squash would "+
		"warrant it against that too. Check that it still holds, and ratify it on an up-to-date branch.",
		changed[0].Path)}}
}

// stretched warns of gated changes that land under a warrant which was given for other files.
func (l *landing) stretched(own *gate.Ledger) []note {
	forWholePull := func(c git.Commit) bool {
		_, specific := own.Warrants[c.ID]
		return !specific && provenance.ParseMessage(c.Message).Valid()
	}
	if l.squash != commitMessages || len(own.Warrants) == 0 || slices.ContainsFunc(l.branch, forWholePull) {
		return nil
	}
	unwarranted := tiers.PathSet{}
	for _, e := range own.Events {
		if own.Refused(e) {
			unwarranted.Add(e.Path)
		}
	}
	var notes []note
	for _, path := range l.warranted() {
		if unwarranted.Has(path) {
			notes = append(notes, note{path, say("The commit that changed it has no warrant. " +
				"The squash would cover it with grounds that were given for other files.")})
		}
	}
	return notes
}

// otherMethods warns where the commits are judged as they are, but the repository
// also allows a way of merging that would lose their warrants.
func (l *landing) otherMethods(e *event) []note {
	if l.pull == nil || l.squash != "" || len(l.vouched()) == 0 {
		return nil
	}
	repo := l.pull.GetBase().GetRepo()
	maySquash := repo == nil || repo.AllowSquashMerge == nil || *repo.AllowSquashMerge
	mayRebase := repo == nil || repo.AllowRebaseMerge == nil || *repo.AllowRebaseMerge
	var notes []note
	setting := e.squashBody(l.pull)
	losesWarrant := setting != "" && !provenance.ParseMessage(setting.message(l.pull, l.branch)).Valid()
	if maySquash && losesWarrant && len(l.verdict.Findings) == 0 {
		notes = append(notes, note{phrase: say("Do not squash this: under the setting %s it would land without a "+
			"warrant. If pull requests are squashed here, set %s in the policy.", string(setting), "landing: squash")})
	}
	empty := slices.IndexFunc(l.branch, l.ratifiesAndIsEmpty)
	if mayRebase && empty >= 0 {
		notes = append(notes, note{phrase: say("Do not rebase-merge this: that drops the empty commit %s, "+
			"which ratifies. %s makes one that stays.", l.branch[empty].ID.Short(), "poolgit ratify")})
	}
	return notes
}

func (l *landing) ratifiesAndIsEmpty(c git.Commit) bool {
	ratifies := l.verdict.Ledger.Warrants[c.ID].Ratifies != nil
	return ratifies && len(c.Parents) == 1 && l.archive.TreeOf(c.ID) == l.archive.TreeOf(c.Parents[0])
}
