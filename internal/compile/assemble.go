package compile

import (
	"cmp"
	"slices"
	"strings"

	"poolgit/internal/standing"
)

// formatVersion is that of the JSON.
const formatVersion = 1

// assemble writes out what was fitted. gaps are those of the plan's that have room.
func (c *cutter) assemble(p *plan, gaps []string) *Slice {
	s := &Slice{
		Version: formatVersion, Trunk: c.pool.Tip, Situation: c.situation(), Budget: c.budget.tokens,
		Items: []Item{}, Omitted: []Omission{}, Conflicts: []Conflict{}, Gaps: append([]string{}, p.gaps...),
	}
	var text strings.Builder
	text.WriteString(legend + s.Situation.markdown())
	section := func(heading string, blocks []string) {
		if len(blocks) > 0 {
			text.WriteString(heading + strings.Join(blocks, ""))
		}
	}

	pull := c.shown(p.required, p.matches)
	slices.SortStableFunc(pull, func(a, b *card) int { return cmp.Compare(b.Reliance, a.Reliance) }) // rely, then consult
	var conflicts []string
	for i, cards := range [][]*card{c.shown(p.rules, p.reminders), pull} {
		var blocks []string
		for _, k := range cards {
			s.Items, blocks = append(s.Items, k.Item), append(blocks, k.block)
			if k.conflict != nil && (k.Text != "" || k.whole()) {
				s.Conflicts, conflicts = append(s.Conflicts, *k.conflict), append(conflicts, k.conflict.line())
			}
		}
		section([]string{pushHeading, pullHeading}[i], blocks)
	}
	section(conflictsHeading, conflicts)

	leftPull, leftPush := c.leftOut(p.required, p.matches), c.leftOut(p.reminders)
	for _, it := range slices.Concat(leftPush, first(leftPull, maxOmitted)) {
		s.Omitted = append(s.Omitted, Omission{it.Path, OverBudget})
	}
	s.Omitted = append(s.Omitted, p.omitted...)
	if short := (shortfall{len(leftPull), len(leftPush), len(p.gaps) - len(gaps)}); short != (shortfall{}) {
		gap := c.shortfallGap(short, append(leftPull, leftPush...))
		s.Gaps, gaps = append(s.Gaps, gap), append(gaps, gap)
	}
	for i, gap := range gaps {
		gaps[i] = bullet(gap)
	}
	for i, gap := range s.Gaps {
		s.Gaps[i] = inline(gap)
	}
	section(gapsHeading, gaps)

	s.Markdown = text.String()
	s.Tokens = c.measure(s.Markdown).tokens
	return s
}

func (c *cutter) leftOut(lists ...[]*standing.Item) []*standing.Item {
	return slices.DeleteFunc(slices.Concat(lists...), func(it *standing.Item) bool {
		k := c.cards[it]
		return k != nil && k.block != ""
	})
}

// shortfallGap names as many of the best items that were left out as there is
// room for. Room to name none was kept from the start.
func (c *cutter) shortfallGap(short shortfall, left []*standing.Item) string {
	room := c.room.plus(c.measure(bullet(short.gap(nil))))
	best := pathsOf(first(left, maxNamed))
	for len(best) > 0 && !c.measure(bullet(short.gap(best))).fits(room) {
		best = best[:len(best)-1]
	}
	return short.gap(best)
}
