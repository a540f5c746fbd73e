package compile

import (
	"slices"
	"strings"

	"poolgit/internal/search"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
	"poolgit/internal/view"
)

// How much of the ranking an answer gives. docs/quality.md has what these come to on real tasks.
const (
	maxQuoted   = 4   // matches whose text is given
	maxMatches  = 12  // the ones after those are named
	quotedScore = 0.4 // the fraction of the best score from which a match is quoted
	namedScore  = 0.2 // and from which it is named

	recallPassage = 800  // the size of a passage, in bytes
	bestShare     = 1100 // how many bytes of the best match are given
	otherShare    = 750  // and of each of the others
)

// A match is an item that a prompt calls for.
type match struct {
	*standing.Item
	quote bool
}

// findMatches returns the matches for the turn's prompt, best first. Their order does not depend on what the
// conversation holds, so a repeated question does not bring weaker matches in place of those that were already
// given.
func (r *recaller) findMatches() ([]match, error) {
	if strings.TrimSpace(r.turn.Prompt) == "" {
		return nil, nil
	}
	asking, err := view.In(r.pool, view.Context{Actor: r.turn.Actor, Paths: r.turn.Paths})
	if err != nil {
		return nil, err
	}
	asking.Hide(r.turn.Own)
	r.found, err = asking.Find(r.turn.Prompt)
	if err != nil || r.found.Idle {
		return nil, err
	}
	p := newPlanner(r.cutter)
	var matches []match
	reliable := false
	for _, hit := range r.found.Hits {
		best := r.found.Hits[0].Score
		if hit.Score < namedScore*best || len(matches) >= maxMatches && reliable {
			break
		}
		for _, it := range r.standFor(p, hit) {
			if slices.ContainsFunc(matches, func(m match) bool { return m.Item == it }) {
				continue
			}
			// The best reliable match is always quoted, so that notes cannot crowd it out.
			firstReliable := !reliable && r.Relies(it)
			reliable = reliable || firstReliable
			if firstReliable || len(matches) < maxMatches {
				strong := len(matches) < maxQuoted && hit.Score >= quotedScore*best
				matches = append(matches, match{Item: it, quote: firstReliable || strong})
			}
		}
	}
	return matches, nil
}

// standFor returns the items that a hit brings. A rule in scope is not among them, since it comes in any case.
func (r *recaller) standFor(p *planner, hit search.Hit) []*standing.Item {
	var items []*standing.Item
	if r.followsSettled(hit.Entry) {
		items = append(items, p.place(hit.Entry-1, &p.matches))
	}
	items = append(items, p.place(hit.Entry, &p.matches))
	return slices.DeleteFunc(items, func(it *standing.Item) bool {
		return it == nil || it.Reach() == tiers.ReachPush && r.JudgeScope(it.Facts.Meta.Scope) == standing.InScope
	})
}

// giveMatches quotes the best matches and names the next, as far as the conversation lacks them.
func (r *recaller) giveMatches(matches []match) {
	var items []*standing.Item
	for _, m := range matches {
		if r.lacks(m.Item) && (m.quote || r.held.of(m.Item).Reliance == "") {
			items = append(items, m.Item)
		}
	}
	r.read(items)
	for rank, m := range matches {
		if slices.Contains(items, m.Item) && (!m.quote || !r.quoteMatch(m.Item, rank)) {
			r.nameMatch(m.Item)
		}
	}
}

// quoteMatch gives a short item whole, and the best passages of a long one. It reports whether it gave anything.
func (r *recaller) quoteMatch(it *standing.Item, rank int) bool {
	share := otherShare
	if rank == 0 {
		share = bestShare
	}
	k := r.card(it)
	g := r.held.of(it)
	if g.holdsWhole(k.body) && g.Reliance == k.Reliance {
		return false // Only its frontmatter has changed.
	}
	short := len(k.body) <= share+recallPassage/2 && len(g.Passages) == 0
	if short || r.held.holderOf(it, k.body) != "" {
		return r.giveWhole(it, r.room)
	}
	if len(g.Passages) > 0 && rank > 0 && g.Reliance == k.Reliance {
		return false // Only the best match gives a further excerpt.
	}
	taken := r.newPassages(k, g.Passages, share)
	if len(taken) == 0 {
		return false
	}
	text, _ := join(k.body, taken)
	if !r.add(headingOf(it), k.quote(extentExcerpt, k.answerNotes(), text), r.room) {
		return false
	}
	entry := r.record(it)
	for _, p := range taken {
		entry.Passages = append(entry.Passages, digestOf(k.body[p.Start:p.End]))
	}
	return true
}

// newPassages returns the best passages of a card, within share bytes, without those that are held.
// If the very best is held, the question has been answered already and it returns none.
func (r *recaller) newPassages(k *card, held []digest, share int) []search.Passage {
	var taken []search.Passage
	for i, p := range bestFirst(r.found.Passages(k.body, k.markdown, recallPassage)) {
		length := p.End - p.Start
		if i > 0 && length > share && !p.Decides {
			break
		}
		share -= length
		if !slices.Contains(held, digestOf(k.body[p.Start:p.End])) {
			taken = append(taken, p)
		} else if i == 0 {
			return nil
		}
	}
	return taken
}

// nameMatch gives an item's label alone, unless the conversation holds one.
func (r *recaller) nameMatch(it *standing.Item) {
	k := r.card(it)
	g := r.held.of(it)
	if g.Reliance != "" || !r.add(namesHeading, label(&k.Item, "", ""), r.room) {
		return
	}
	r.record(it)
}
