package compile

import (
	"cmp"
	"fmt"
	"slices"

	"poolgit/internal/standing"
)

// How the budget is shared out.
const (
	reminderPart = 5 // the push items that are consult only take at most a fifth
	reliablePart = 3 // reliable matches have first call on a third, so notes cannot crowd them out
	itemPart     = 4 // one pull item takes at most a quarter while others wait
	gapsPart     = 4
	sparePart    = 5  // while a fifth is left over, warrants are spelled out
	slackPart    = 16 // what may stay unused, as the last scraps are not worth reading
	maxMisses    = 4  // matches in a row that do not fit, after which no more are tried
)

// How many items are read ahead, as likely to be shown.
const (
	likelyPush     = 40
	likelyReliable = 6
)

var (
	leastShare   = about(600) // an item of this size is not cut to make room for others
	leastContext = about(300) // of an excerpt, however little of it matches
	namesRoom    = about(40)  // kept for the names of what is left out
)

// A BudgetError says that not even the situation and the names of the push items
// in scope fit.
type BudgetError struct {
	Budget, MaxBytes int // the least that would do; 0 if the one given would
}

func (e *BudgetError) Error() string {
	least := fmt.Sprintf("--budget %d", e.Budget)
	switch {
	case e.Budget == 0:
		least = fmt.Sprintf("--max-bytes %d", e.MaxBytes)
	case e.MaxBytes > 0:
		least += fmt.Sprintf(" --max-bytes %d", e.MaxBytes)
	}
	return "the situation and the names of the push items in scope do not fit; the least that would do is " + least
}

// fit fits a plan into the budget, the most needed first, and returns the gaps that have room.
func (c *cutter) fit(p *plan) ([]string, error) {
	c.read(slices.Concat(p.rules, first(p.reliable, likelyReliable)))
	if err := c.fitLeast(p); err != nil {
		return nil, err
	}
	gaps := c.fitGaps(p.gaps)
	reserve := namesRoom.atMost(c.room.over(16))
	c.room = c.room.minus(reserve)

	share := c.budget.over(itemPart).atLeast(leastShare)
	for _, list := range [][]*standing.Item{p.rules, p.required} {
		c.fitNeeded(list, share)
	}
	c.fitReminders(p)
	if len(p.matches) > 0 {
		c.showBest(c.card(p.matches[0]), share, leastContext)
	}
	c.fitMatches(p.reliable, c.room.over(reliablePart), share)
	// The excerpts of strong matches are extended before any weak match is shown.
	for _, matches := range [][]*standing.Item{p.matches[:p.strong], p.matches} {
		c.fitMatches(matches, c.room, share)
		c.grow(c.shown(p.rules, p.required), c.budget) // all of these is wanted, whether it matches or not
		c.grow(c.shown(matches), share)
	}
	for _, k := range c.shown(p.rules, p.required, p.matches) {
		if c.budget.over(sparePart).fits(c.room) {
			c.showWarrant(k)
		}
	}
	c.room = c.room.plus(reserve)
	return gaps, c.err
}

// fitLeast takes the room for what every slice has.
func (c *cutter) fitLeast(p *plan) error {
	frame := c.measure(legend + c.situation().markdown()).plus(c.frameCost(p))
	least := frame
	for _, it := range p.rules {
		least = least.plus(c.measure(c.card(it).nameBlock()))
	}
	if !least.fits(c.budget) {
		var e BudgetError
		if least.tokens > c.budget.tokens {
			e.Budget = least.tokens
		}
		if least.bytes > c.budget.bytes {
			e.MaxBytes = least.bytes
		}
		return cmp.Or(c.err, error(&e))
	}
	c.room = c.budget.minus(frame)
	for _, it := range p.rules {
		c.name(c.card(it), c.room)
	}
	return nil
}

// frameCost is the most that the headings and the count of what is left out can take.
func (c *cutter) frameCost(p *plan) size {
	var frame string
	push := len(p.rules) + len(p.reminders)
	pull := len(p.required) + len(p.matches)
	if push > 0 {
		frame += pushHeading
	}
	if pull > 0 {
		frame += pullHeading
	}
	if c.disputes.Any() {
		frame += conflictsHeading
	}
	worst := shortfall{pull: pull, push: len(p.reminders), gaps: len(p.gaps), cut: push + pull}
	if worst != (shortfall{}) {
		frame += gapsHeading + bullet(worst.gap(nil))
	}
	return c.measure(frame)
}

// fitGaps returns the gaps that there is room for.
func (c *cutter) fitGaps(gaps []string) []string {
	allowed := c.budget.over(gapsPart)
	return slices.DeleteFunc(slices.Clone(gaps), func(gap string) bool {
		cost := c.measure(bullet(gap))
		if !cost.fits(allowed.atMost(c.room)) {
			return true
		}
		allowed = allowed.minus(cost)
		c.room = c.room.minus(cost)
		return false
	})
}

// fitNeeded shows as many items whole as it can, and then excerpts of the others.
func (c *cutter) fitNeeded(items []*standing.Item, share size) {
	var cut []*card
	for _, it := range items {
		if k := c.card(it); !c.showWhole(k, c.budget) {
			cut = append(cut, k)
		}
	}
	for i, k := range cut {
		part := c.room.over(len(cut) - i).atLeast(leastContext).atMost(share)
		c.showBest(k, part.plus(k.cost), part)
	}
}

// fitReminders shows the push items that are consult only. Those that match the
// task come first, then the names of the others, then the texts.
func (c *cutter) fitReminders(p *plan) {
	allowed := c.budget.over(reminderPart).minus(c.measure(pushHeading)).atMost(c.room)
	others := c.room.minus(allowed)
	c.room = allowed
	for _, it := range p.reminders {
		k := c.card(it)
		spare := c.room.minus(allowed.over(2)) // half is kept for the names of the others
		if p.relevant[it] && c.showWhole(k, spare) {
			continue
		}
		if !c.name(k, c.room) {
			break
		}
	}
	for _, k := range c.shown(p.reminders) {
		if !c.showWhole(k, allowed) {
			c.showBest(k, allowed, allowed)
			break
		}
	}
	c.room = c.room.plus(others)
}

// fitMatches shows items in order, until together they have used the room given as part.
func (c *cutter) fitMatches(items []*standing.Item, part, share size) {
	stop := c.room.minus(part).plus(c.slack())
	for misses := 0; len(items) > 0 && misses < maxMisses && stop.fits(c.room); items = items[1:] {
		k := c.card(items[0])
		if k.block != "" || c.showBest(k, share, leastContext) {
			misses = 0
		} else {
			misses++
		}
	}
}

// grow gives what room is left to the excerpts among cards, in order. context limits the text around their
// matching passages.
func (c *cutter) grow(cards []*card, context size) {
	for _, k := range cards {
		if c.slack().fits(c.room) {
			c.showBest(k, c.budget, context)
		}
	}
}

// first returns the first n of values, or all of them.
func first[T any](values []T, n int) []T { return values[:min(n, len(values))] }

func (c *cutter) slack() size { return c.budget.over(slackPart) }

// shown returns the cards of those items that are in the slice.
func (c *cutter) shown(lists ...[]*standing.Item) []*card {
	var cards []*card
	for _, list := range lists {
		for _, it := range list {
			if k := c.cards[it]; k != nil && k.block != "" {
				cards = append(cards, k)
			}
		}
	}
	return cards
}
