package compile

import (
	"slices"

	"poolgit/internal/standing"
	"poolgit/internal/view"
)

// maxRulesRead is more rules than one answer has room for. The others are not read until their turn.
const maxRulesRead = 200

// leastPart is the room below which no part of a long rule is worth sending.
var leastPart = about(250)

// dueRules returns the rules in scope and the required items that the conversation lacks. A rule
// that the turn's own paths call for comes first, because the agent is at work on them now.
func (r *recaller) dueRules() []*standing.Item {
	var urgent, others []*standing.Item
	for _, it := range r.PushItems() {
		scope := it.Facts.Meta.Scope
		if r.JudgeScope(scope) != standing.InScope || r.turn.ByPath && len(scope.Paths) == 0 || !r.lacks(it) {
			continue
		}
		at := slices.IndexFunc(r.touched, scope.Paths.Match)
		if len(scope.Paths) == 0 || at < 0 {
			others = append(others, it)
			continue
		}
		urgent = append(urgent, it)
		if !slices.ContainsFunc(r.held.Paths, scope.Paths.Match) {
			r.held.Paths = append(r.held.Paths, r.touched[at])
		}
	}
	due := slices.Concat(urgent, others)
	if !r.turn.ByPath {
		var required []*standing.Item
		required, r.missing = r.requiredItems()
		for _, it := range required {
			if r.lacks(it) && !slices.Contains(due, it) {
				due = append(due, it)
			}
		}
	}
	r.read(first(due, maxRulesRead))
	return due
}

// lacks reports whether the conversation is without the whole of an item, or does not know that it may rely on it.
func (r *recaller) lacks(it *standing.Item) bool {
	g := r.held.of(it)
	if g.vouched() && r.owesCorrection(it, g) {
		return false // The correction comes first, and has not had room yet.
	}
	return !g.Whole || g.ID != it.ID || r.Relies(it) && g.Reliance != standing.Rely
}

// giveFirstRules gives the rules that fit whole and leave the reserve, and returns the others.
// If there is none, the first rule takes all the room that it needs, so that no rule waits for ever.
func (r *recaller) giveFirstRules(due []*standing.Item, reserve size) []*standing.Item {
	waiting := r.giveWholeRules(due, reserve)
	if len(due) == 0 || len(waiting) < len(due) {
		return waiting
	}
	if r.giveWhole(due[0], r.room) || r.givePart(due[0], r.room.minus(reserve)) {
		return due[1:]
	}
	return due
}

// giveLastRules fills the room that is left, and returns the rules that still wait. It cuts
// only a rule that would hardly fit in any answer; the others wait for one with room for them.
func (r *recaller) giveLastRules(due []*standing.Item) []*standing.Item {
	waiting := r.giveWholeRules(due, size{})
	most := r.budget.minus(r.budget.over(itemPart))
	at := slices.IndexFunc(first(waiting, maxRulesRead), func(it *standing.Item) bool {
		return leastPart.fits(r.room) && !r.measure(r.card(it).body).fits(most)
	})
	if at >= 0 && r.givePart(waiting[at], r.room) {
		return slices.Delete(waiting, at, at+1)
	}
	return waiting
}

// giveWholeRules gives each rule that fits whole and leaves the reserve, and returns the others.
func (r *recaller) giveWholeRules(due []*standing.Item, reserve size) (waiting []*standing.Item) {
	for i, it := range due {
		if i >= maxRulesRead || !r.giveWhole(it, r.room.minus(reserve)) {
			waiting = append(waiting, it)
		}
	}
	return waiting
}

// giveWhole gives all of an item, if that fits in limit. A text that the conversation holds is not repeated.
func (r *recaller) giveWhole(it *standing.Item, limit size) bool {
	k := r.card(it)
	if r.sent(it) > 0 || limit.bytes <= 0 {
		return false
	}
	var block string
	switch holder := r.held.holderOf(it, k.body); {
	case k.body != "" && holder == it.Path:
		block = k.quote("", bullet("Its text was given earlier")+k.answerNotes(), "")
	case k.body != "" && holder != "":
		block = k.quote("", bullet("Its text was given earlier, as "+holder)+k.answerNotes(), "")
	case len(k.body) <= limit.bytes:
		block = k.quote("", k.answerNotes(), view.Clean(k.body))
	default:
		return false
	}
	if !r.add(headingOf(it), block, limit) {
		return false
	}
	r.record(it).Whole = true
	return true
}

// sent returns how much the conversation holds of an item that comes in parts.
func (r *recaller) sent(it *standing.Item) int {
	g := r.held.of(it)
	if g.Sent == 0 || g.Body != digestOf(r.card(it).body) {
		return 0
	}
	return g.Sent
}

// givePart gives the next part of a rule that does not fit, and reports whether that was the last.
func (r *recaller) givePart(it *standing.Item, limit size) (done bool) {
	k := r.card(it)
	text := view.Clean(k.body)
	notes := k.answerNotes()
	if !r.measure(notes).fits(r.budget.over(itemPart)) {
		text = notes + "\n" + text // So many caveats come in parts themselves.
		notes = ""
	}
	sent := min(r.sent(it), len(text))
	extent := "first part"
	if sent > 0 {
		extent = "next part"
		notes = ""
	}
	frame := r.measure(headingOf(it) + k.quote(extent, notes, "") + "\n")
	part := r.longestStart(text[sent:], limit.minus(frame))
	done = sent+len(part) == len(text)
	if done && sent > 0 {
		extent = "last part"
	}
	if !done && !leastPart.fits(limit) || !r.add(headingOf(it), k.quote(extent, notes, view.Clean(part)), limit) {
		return false
	}
	g := r.record(it)
	g.Whole = done
	g.Sent = sent + len(part)
	if done {
		g.Sent = 0
	}
	return done
}
