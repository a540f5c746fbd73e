package compile

import (
	"cmp"
	"slices"

	"poolgit/internal/standing"
	"poolgit/internal/tiers"
)

// A plan is what a slice should hold if there is room. Each list has the most
// relevant first, and no body is in the plan twice.
type plan struct {
	rules     []*standing.Item // push items in scope
	reminders []*standing.Item // push items that are consult only
	required  []*standing.Item
	matches   []*standing.Item
	strong    int              // how many of matches rank near the best
	reliable  []*standing.Item // the best of matches that may be relied on, and any other that is strong

	relevant map[*standing.Item]bool // of the push items, those that match
	omitted  []Omission
	gaps     []string
}

// nearBest is the fraction of the best score from which a match is strong.
const nearBest = 0.5

func (c *cutter) makePlan(request Request) *plan {
	p := newPlanner(c)
	required, missing := c.requiredItems()
	for _, it := range slices.Concat(c.Relied(), required) {
		p.place(slices.Index(c.pool.Items, it), &p.required)
	}
	reliableMatch := false
	for _, hit := range c.found.Hits {
		it := p.place(hit.Entry, &p.matches)
		if it == nil {
			continue
		}
		if c.followsSettled(hit.Entry) {
			p.place(hit.Entry-1, &p.matches)
		}
		strong := hit.Score >= nearBest*c.found.Hits[0].Score
		if strong {
			p.strong = len(p.matches)
		}
		if it.Reach() == tiers.ReachPush {
			p.relevant[it] = true
		}
		if !c.Relies(it) {
			continue
		}
		if it.Reach() == tiers.ReachPull && (strong || !reliableMatch) {
			p.reliable = append(p.reliable, it)
		}
		reliableMatch = true
	}
	for entry, it := range c.pool.Items {
		if it.Reach() == tiers.ReachPush && c.Sees(it) {
			p.place(entry, &p.required)
		}
	}
	if !reliableMatch && (request.Task != "" || len(c.Paths())+len(c.Tags()) > 0) {
		p.gaps = append(p.gaps, "No reliable item matches the task.")
	}
	p.gaps = slices.Concat(p.gaps, missing, c.withheldGaps(c.pool.Items),
		c.surfaceGaps(), c.exportGaps(), refutedGaps(p.omitted))
	return &p.plan
}

// followsSettled reports whether an entry is a pending version of an item whose version on the trunk is in view.
// That version is the entry before it.
func (c *cutter) followsSettled(entry int) bool {
	it := c.pool.Items[entry]
	settled := c.pool.Settled(it.Path)
	return it.Reason == standing.Pending && settled != nil && settled != it && c.Sees(settled)
}

// A planner makes a plan.
type planner struct {
	*cutter
	plan
	best   map[uint64]int // by digest of a body, the entry that has it in the highest standing
	placed []bool         // by entry
}

func newPlanner(c *cutter) *planner {
	p := &planner{cutter: c, plan: plan{relevant: map[*standing.Item]bool{}}, placed: make([]bool, len(c.pool.Items))}
	p.findTwins()
	return p
}

func (p *planner) findTwins() {
	p.RefuteCopies(p.disputes, p.found)
	p.best = make(map[uint64]int, len(p.pool.Items))
	for entry, it := range p.pool.Items {
		body := p.found.BodyDigest(entry)
		if body == 0 || !p.Sees(it) || p.disputes.Refuted(it) {
			continue
		}
		if rival, taken := p.best[body]; !taken || p.compareStanding(it, p.pool.Items[rival]) > 0 {
			p.best[body] = entry
		}
	}
}

var tierOrder = []tiers.Tier{tiers.TierRaw, tiers.TierProvisional, tiers.TierCanonical}

func (c *cutter) compareStanding(a, b *standing.Item) int {
	return cmp.Or(
		cmp.Compare(c.Reason(a).Reliance(), c.Reason(b).Reliance()), // "rely" sorts after "consult"
		cmp.Compare(slices.Index(tierOrder, a.Tier()), slices.Index(tierOrder, b.Tier())),
		cmp.Compare(a.Reach(), b.Reach()), // and "push" after "pull"
		cmp.Compare(len(a.Ties.Caveats), len(b.Ties.Caveats)),
	)
}

// place adds an entry to the plan, a pull item to the list pull, and returns the
// item that stands for it: itself, a twin in higher standing, or nil if it is refuted.
func (p *planner) place(entry int, pull *[]*standing.Item) *standing.Item {
	it := p.pool.Items[entry]
	isNew := !p.placed[entry]
	p.placed[entry] = true
	add := func(list *[]*standing.Item) {
		if isNew {
			*list = append(*list, it)
		}
	}
	omit := func(why Why) {
		if isNew {
			p.omitted = append(p.omitted, Omission{it.Path, why})
		}
	}
	switch twin, listed := p.best[p.found.BodyDigest(entry)]; {
	case p.disputes.Refuted(it):
		omit(Refuted)
		return nil
	case listed && twin != entry:
		if p.pool.Items[twin].Path != it.Path {
			omit(Duplicate)
		}
		return p.place(twin, pull)
	case it.Reach() == tiers.ReachPull:
		add(pull)
	case p.Relies(it):
		add(&p.rules)
	default:
		add(&p.reminders)
	}
	return it
}
