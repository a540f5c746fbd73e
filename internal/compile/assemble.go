package compile

import (
	"cmp"
	"slices"
	"strings"

	"poolgit/internal/standing"
	"poolgit/internal/view"
)

// formatVersion is the version of a slice's JSON.
const formatVersion = 1

// tokensPerName is how much budget earns the name of one more item that was left out.
const tokensPerName = 4000

// assemble writes out what was fitted. Of the plan's gaps, only the given ones have room in the Markdown.
func (c *cutter) assemble(p *plan, gaps []string) *Slice {
	s := &Slice{
		Version: formatVersion, Trunk: c.pool.Tip, Situation: c.situation(), Budget: c.budget.tokens,
		Items: []view.Item{}, Omitted: []Omission{}, Conflicts: []view.Conflict{}, Gaps: []string{},
	}
	push := c.shown(p.rules, p.reminders)
	pull := c.shown(p.required, p.matches)
	slices.SortStableFunc(pull, reliableFirst)
	var cut []string
	for _, k := range slices.Concat(push, pull) {
		s.Items = append(s.Items, k.shownItem())
		if k.conflict != nil && (k.text != "" || k.whole()) {
			s.Conflicts = append(s.Conflicts, *k.conflict)
		}
		if k.excerpt {
			cut = append(cut, k.Path)
		}
	}

	leftPull := c.leftOut(p.required, p.matches)
	leftPush := c.leftOut(p.reminders)
	best := standing.PathsOf(slices.Concat(first(leftPull, maxOmitted), leftPush))
	for _, path := range best {
		s.Omitted = append(s.Omitted, Omission{path, OverBudget})
	}
	s.Omitted = append(s.Omitted, p.omitted...)
	short := shortfall{pull: len(leftPull), push: len(leftPush), gaps: len(p.gaps) - len(gaps), cut: len(cut)}
	shortGaps := c.shortfallGaps(short, append(best, cut...))
	for _, gap := range slices.Concat(p.gaps, shortGaps) {
		s.Gaps = append(s.Gaps, inline(gap))
	}

	s.Markdown = legend + s.Situation.markdown() +
		section(pushHeading, push, cardBlock) +
		section(pullHeading, pull, cardBlock) +
		section(conflictsHeading, s.Conflicts, conflictLine) +
		section(gapsHeading, slices.Concat(gaps, shortGaps), bullet)
	s.Tokens = c.measure(s.Markdown).tokens
	return s
}

// reliableFirst orders cards by reliance. It rests on "rely" sorting after "consult".
func reliableFirst(a, b *card) int { return cmp.Compare(b.Reliance, a.Reliance) }

func cardBlock(k *card) string { return k.block }

func section[T any](heading string, parts []T, block func(T) string) string {
	if len(parts) == 0 {
		return ""
	}
	blocks := []string{heading}
	for _, part := range parts {
		blocks = append(blocks, block(part))
	}
	return strings.Join(blocks, "")
}

func (c *cutter) leftOut(lists ...[]*standing.Item) []*standing.Item {
	return slices.DeleteFunc(slices.Concat(lists...), func(it *standing.Item) bool {
		k := c.cards[it]
		return k != nil && k.block != ""
	})
}

// shortfallGaps returns the gap that tells what the budget left out, if it left anything out. The gap names
// as many of the best paths as there is room for. Room for the gap without any name was kept from the start.
func (c *cutter) shortfallGaps(short shortfall, best []string) []string {
	if short == (shortfall{}) {
		return nil
	}
	room := c.room.plus(c.measure(bullet(short.gap(nil))))
	best = first(best, min(maxNamed, 1+c.budget.tokens/tokensPerName))
	for len(best) > 0 && !c.measure(bullet(short.gap(best))).fits(room) {
		best = best[:len(best)-1]
	}
	return []string{short.gap(best)}
}
