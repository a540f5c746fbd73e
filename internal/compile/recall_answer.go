package compile

import (
	"fmt"
	"slices"
	"strings"

	"poolgit/internal/plain"
	"poolgit/internal/search"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
)

// add puts a block in the answer, if it fits in limit and in the room that is left.
func (r *recaller) add(heading, block string, limit size) bool {
	cost := r.measure(block)
	if len(r.sections[heading]) == 0 {
		cost = cost.plus(r.measure(heading + "\n"))
	}
	if !cost.fits(limit.atMost(r.room)) {
		r.crowded = r.crowded || heading == correctionsHeading
		return false
	}
	r.sections[heading] = append(r.sections[heading], block)
	r.room = r.room.minus(cost)
	return true
}

// remark adds those of some sentences that the conversation has not heard. They leave room for its other sections.
func (r *recaller) remark(heading string, sentences ...string) {
	for _, sentence := range sentences {
		limit := r.budget.over(gapsPart).minus(r.measure(strings.Join(r.sections[heading], "")))
		if !r.held.Heard(sentence) && r.add(heading, bullet(plain.Short(sentence, maxRemark)), limit) {
			r.held.Remarks = append(r.held.Remarks, digestOf(sentence))
		}
	}
}

// maxBreaks is how many breaks one answer names. The others are counted.
const maxBreaks = 8

// tellBreaks says what the turn's edits break.
func (r *recaller) tellBreaks() {
	unseen := func(b Break) bool { return !r.SeesPath(b.Path) }
	breaks := slices.DeleteFunc(slices.Clone(r.turn.Breaks), unseen)
	named := first(breaks, maxBreaks)
	for _, b := range named {
		r.remark(breaksHeading, b.Sentence)
	}
	others := breaks[len(named):]
	if len(others) > 0 && r.add(breaksHeading, bullet(fmt.Sprintf("And %d more.", len(others))), r.room) {
		for _, b := range others {
			r.held.Remarks = append(r.held.Remarks, digestOf(b.Sentence))
		}
	}
}

// gaps returns what is wrong with the pool, apart from what a correction says. An export can
// mislead only if it did when it was loaded, as corrections tell of all that changes later.
func (r *recaller) gaps(starting bool) []string {
	neverGiven := slices.DeleteFunc(slices.Clone(r.pool.Items), func(it *standing.Item) bool {
		return it.Place.Shelf != tiers.Push || r.held.of(it).vouched()
	})
	gaps := slices.Concat(r.missing, r.withheldGaps(neverGiven), r.surfaceGaps())
	if starting {
		return append(r.exportGaps(), gaps...)
	}
	return gaps
}

// record notes that an item's label is in the answer, and returns its entry in which the caller records which of
// its text was given.
func (r *recaller) record(it *standing.Item) *Given {
	k := r.card(it)
	g := r.held.of(it)
	if body := digestOf(k.body); g.Body != body {
		g = Given{Body: body, Passages: g.Passages, Trunk: g.Trunk, Withdrawn: g.Withdrawn}
	}
	g.ID = it.ID
	g.Reliance = k.Reliance
	g.KnownAs = ""
	if k.Reliance == standing.Rely {
		g.Trunk = r.pool.Tip
	}
	r.held.Items[keyOf(it)] = &g
	r.given = append(r.given, it)
	return &g
}

// longestStart returns as much of the beginning of a text as fits in limit once it is quoted.
func (r *recaller) longestStart(text string, limit size) string {
	text = text[:search.Cut(text, max(limit.bytes, 0))]
	for text != "" && !r.measure(fenced(text)).fits(limit) {
		text = text[:search.Cut(text, len(text)*9/10)]
	}
	return text
}

// finish writes out the answer, given the number of rules that still wait for room.
func (r *recaller) finish(waiting int) string {
	if waiting > 0 {
		r.sections[gapsHeading] = append(r.sections[gapsHeading], moreRules(waiting))
	}
	text := r.opening
	for _, heading := range answerHeadings {
		if blocks := r.sections[heading]; len(blocks) > 0 {
			text += heading + strings.TrimRight(strings.Join(blocks, ""), "\n") + "\n\n"
		}
	}
	if text == "" {
		return ""
	}
	text = strings.TrimSuffix(text, "\n")
	if r.held.Legend {
		return FirstLine + "\n\n" + text
	}
	r.held.Legend = true
	return legend + text
}

func moreRules(n int) string {
	return bullet("Still to come, with the next events: " + plain.Count(n, "standing rule") + ".")
}

// headingOf returns the section that an item stands in.
func headingOf(it *standing.Item) string {
	if it.Reach() == tiers.ReachPush {
		return pushHeading
	}
	return pullHeading
}
