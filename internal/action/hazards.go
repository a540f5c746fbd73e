package action

import (
	"slices"

	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/provenance"
	"poolgit/internal/standing"
)

// The warnings in this file are about what the way of merging does to a warrant.
// The gate passes each case, and afterwards no lapse would show it.

// unseen warns of what changed under an item after the branch last checked it.
// The squashed commit becomes its pin, as if it had been checked against that too.
func (l *landing) unseen(own *gate.Ledger, it *standing.Item) []note {
	pools := l.verdict.Pools
	checked := l.head
	if !covers(l.described().Ratifies, it.Path) {
		events := own.Life(it.Path).Events
		for _, c := range l.branch {
			touches := func(e gate.Event) bool { return e.Commit == c.ID && e.Path == it.Path }
			if covers(own.Warrants[c.ID].Ratifies, it.Path) || slices.ContainsFunc(events, touches) {
				checked = c.ID
			}
		}
	}
	head, tip := pools.At(l.head), pools.At(l.Tip)
	const advice = " after this item was checked, and the squash would warrant it against that too. Check that it still holds, and ratify it on an up-to-date branch."
	if cut := provenance.CutSources(head.File(it.Path), head, tip); len(cut) > 0 {
		return []note{{it.Path, say("Its source %s was cut on the base branch"+advice, some(cut))}}
	}
	if changed := standing.Watched(checked, tip, it.Ties.Watch); changed != "" {
		return []note{{it.Path, say("It watches %s, which changed"+advice, changed)}}
	}
	return nil
}

// stretched warns of gated changes that land under a warrant which was given for other files.
func (l *landing) stretched(own *gate.Ledger) []note {
	general := func(c git.Commit) bool { // a warrant that was added for the whole pull request
		_, specific := own.Warrants[c.ID]
		return !specific && provenance.ParseMessage(c.Message).Valid()
	}
	if l.squash != commitMessages || len(own.Warrants) == 0 || slices.ContainsFunc(l.branch, general) {
		return nil
	}
	unwarranted := map[string]bool{}
	for _, e := range own.Events {
		if own.Refused(e) {
			unwarranted[e.Path] = true
		}
	}
	var notes []note
	for _, path := range l.warranted() {
		if unwarranted[path] {
			notes = append(notes, note{path, say("The commit that changed it has no warrant. The squash would cover it with grounds that were given for other files.")})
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
	allowed := func(method *bool) bool { return method == nil || *method }
	repo := l.pull.GetBase().GetRepo()
	var notes []note
	if setting := e.squashBody(l.pull); (repo == nil || allowed(repo.AllowSquashMerge)) && setting != "" &&
		!provenance.ParseMessage(setting.message(l.pull, l.branch)).Valid() && len(l.verdict.Findings) == 0 {
		notes = append(notes, note{phrase: say("Do not squash this: under the setting %s it would land without a warrant. If pull requests are squashed here, set %s in the policy.",
			string(setting), "landing: squash")})
	}
	empty := func(c git.Commit) bool {
		return l.verdict.Ledger.Warrants[c.ID].Ratifies != nil && len(c.Parents) == 1 && l.archive.TreeOf(c.ID) == l.archive.TreeOf(c.Parents[0])
	}
	if i := slices.IndexFunc(l.branch, empty); i >= 0 && (repo == nil || allowed(repo.AllowRebaseMerge)) {
		notes = append(notes, note{phrase: say("Do not rebase-merge this: that drops the empty commit %s, which ratifies. %s makes one that stays.",
			l.branch[i].ID.Short(), "poolgit ratify")})
	}
	return notes
}
