package compile

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
	"poolgit/internal/textdiff"
	"poolgit/internal/view"
)

// maxRevision is the size in bytes of the longest text, or list of changed lines, that a correction quotes.
const maxRevision = 1500

// correct tells of each item that was given as reliable and has since been retracted or revised, has lapsed,
// or holds again. It says nothing of one that has only moved or been ratified.
func (r *recaller) correct() {
	for _, name := range slices.Sorted(maps.Keys(r.held.Items)) {
		g := r.held.Items[name]
		if g == nil || !g.vouched() {
			continue
		}
		it := r.pool.Settled(name)
		if it == nil {
			it = r.followMove(name, g)
		}
		switch {
		case it == nil || !r.Sees(it):
			r.tellRetracted(name, it)
		case !r.owesCorrection(it, *g):
			g.Trunk = r.pool.Tip
		case it.Reason != standing.Warranted:
			r.tellLapsed(it, g)
		default:
			r.tellChanged(it, g)
		}
	}
}

// owesCorrection reports whether an item that was given as reliable differs from what the conversation was last told.
func (r *recaller) owesCorrection(it *standing.Item, g Given) bool {
	if it.Reason != standing.Warranted {
		return !g.Withdrawn
	}
	return g.Withdrawn || g.ID != it.ID
}

// tellRetracted tells of an item that is gone from the trunk or from the actor's view.
func (r *recaller) tellRetracted(name string, hidden *standing.Item) {
	note := "Stop relying on it."
	var successors []string
	for _, it := range r.pool.Items {
		if hidden == nil && it.Sound() && r.Sees(it) && slices.Contains(r.pool.Named(it, it.Ties.Replaces), name) {
			successors = append(successors, it.Path)
		}
	}
	if len(successors) > 0 {
		note += " It is replaced by " + plain.FirstFew(successors) + ", which `poolgit show` opens."
	}
	known := cmp.Or(r.held.Items[name].KnownAs, name)
	if r.add(correctionsHeading, "### "+retractedMark+" "+inline(known)+"\n"+bullet(note)+"\n", r.room) {
		delete(r.held.Items, name)
	}
}

// tellLapsed tells of an item that is still on the trunk, and may no longer be relied on.
func (r *recaller) tellLapsed(it *standing.Item, g *Given) {
	k := r.card(it)
	note := "Stop relying on it"
	if k.Detail != "" {
		note += ": " + plain.Short(k.Detail, maxRemark)
	}
	if r.add(correctionsHeading, k.quote("", movedNote(g)+bullet(note), ""), r.room) {
		g.Withdrawn = true
		g.Reliance = standing.Consult
	}
}

// tellChanged tells of a sound item that has a new version, or that the conversation was told not to rely on.
func (r *recaller) tellChanged(it *standing.Item, g *Given) {
	k := r.card(it)
	old := r.version(it.Path, g.ID)
	now := r.version(it.Path, it.ID)
	revised := !sameWords(old, now)
	var block string
	whole := g.Whole
	switch {
	case revised:
		block, whole = r.revision(k, g, old)
	case !sameTerms(old, now):
		block = k.quote(extentRevised, movedNote(g)+bullet("Its text stands, on these terms")+k.answerNotes(), "")
	case g.Withdrawn:
		block = k.quote("", movedNote(g)+bullet("It holds again")+k.answerNotes(), "")
	default:
		g.ID = it.ID
		g.Body = digestOf(k.body)
		return
	}
	if !r.measure(block).fits(r.budget.over(2)) {
		block = briefRevision(k, g)
		whole = false
	}
	if !r.add(correctionsHeading, block, r.room) {
		return
	}
	entry := r.record(it)
	entry.Whole = whole
	entry.Withdrawn = false
}

// revision returns the correction for an item whose words have changed, and whether
// the conversation then holds all of them. The old version may be unknown.
func (r *recaller) revision(k *card, g *Given, old *item.Doc) (block string, whole bool) {
	if len(k.body) <= maxRevision {
		notes := movedNote(g) + bullet("This replaces what you were given") + k.answerNotes()
		return k.quote(extentRevised, notes, view.Clean(k.body)), true
	}
	if old != nil && g.quoted() {
		lines := strings.Join(textdiff.Marked(old.Body, []byte(k.body)), "\n")
		if lines != "" && len(lines) <= maxRevision {
			notes := movedNote(g) + bullet("These lines were removed (-) and added (+)") + k.answerNotes()
			return k.quote(extentRevised, notes, view.Clean(lines)), g.Whole
		}
	}
	return briefRevision(k, g), false
}

// briefRevision is the correction that quotes nothing. A rule's new text follows it as that of any rule does.
func briefRevision(k *card, g *Given) string {
	return k.quote(extentRevised, movedNote(g)+bullet("Stop relying on the old text; `poolgit show` has the new"), "")
}

func movedNote(g *Given) string {
	if g.KnownAs == "" {
		return ""
	}
	return bullet("It was given as " + g.KnownAs)
}
