package compile

import (
	"cmp"
	"slices"
	"strings"

	"poolgit/internal/standing"
	"poolgit/internal/view"
)

// formatVersion is that of the JSON.
const formatVersion = 1

// tokensPerName is how much budget earns the name of one more item that was left out.
const tokensPerName = 4000

// assemble writes out what was fitted. gaps are those of the plan's that have room.
func (c *cutter) assemble(p *plan, gaps []string) *Slice {
	s := &Slice{
		Version: formatVersion, Trunk: c.pool.Tip, Situation: c.situation(), Budget: c.budget.tokens,
		Items: []view.Item{}, Omitted: []Omission{}, Conflicts: []view.Conflict{}, Gaps: append([]string{}, p.gaps...),
	}
	push, pull := c.shown(p.rules, p.reminders), c.shown(p.required, p.matches)
	slices.SortStableFunc(pull, func(a, b *card) int { return cmp.Compare(b.Reliance, a.Reliance) }) // rely, then consult
	var cut []string
	for _, k := range slices.Concat(push, pull) {
		s.Items = append(s.Items, k.Item)
		if k.conflict != nil && (k.Text != "" || k.whole()) {
			s.Conflicts = append(s.Conflicts, *k.conflict)
		}
		if k.Excerpt {
			cut = append(cut, k.Path)
		}
	}

	leftPull, leftPush := c.leftOut(p.required, p.matches), c.leftOut(p.reminders)
	best := standing.PathsOf(slices.Concat(first(leftPull, maxOmitted), leftPush))
	for _, path := range best {
		s.Omitted = append(s.Omitted, Omission{path, OverBudget})
	}
	s.Omitted = append(s.Omitted, p.omitted...)
	if short := (shortfall{len(leftPull), len(leftPush), len(p.gaps) - len(gaps), len(cut)}); short != (shortfall{}) {
		gap := c.shortfallGap(short, append(best, cut...))
		s.Gaps, gaps = append(s.Gaps, gap), append(gaps, gap)
	}
	for i, gap := range s.Gaps {
		s.Gaps[i] = inline(gap)
	}

	block := func(k *card) string { return k.block }
	s.Markdown = legend + s.Situation.markdown() + section(pushHeading, push, block) + section(pullHeading, pull, block) +
		section(conflictsHeading, s.Conflicts, conflictLine) + section(gapsHeading, gaps, bullet)
	s.Tokens = c.measure(s.Markdown).tokens
	return s
}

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

// shortfallGap names as many of the best paths as there is room for. Room to
// name none was kept from the start.
func (c *cutter) shortfallGap(short shortfall, best []string) string {
	room := c.room.plus(c.measure(bullet(short.gap(nil))))
	best = first(best, min(maxNamed, 1+c.budget.tokens/tokensPerName))
	for len(best) > 0 && !c.measure(bullet(short.gap(best))).fits(room) {
		best = best[:len(best)-1]
	}
	return short.gap(best)
}
