package site

import (
	"cmp"
	"maps"
	"slices"

	"poolgit/internal/advice"
	"poolgit/internal/inbox"
	"poolgit/internal/plain"
	"poolgit/internal/site/markup"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
)

// overviewRows is how many entries each list of the overview has.
const overviewRows = 5

func (s *site) overviewPage() string {
	gated := s.gated()
	main := health(gated) + s.shelfTiles() + markup.Fill(`<div class="halves">%s%s</div>`,
		section("Needs a person", s.inboxSummary()), section("Recently vouched for", s.recent(gated)))
	return s.layout(page{section: overviewFile, title: "Overview", main: main})
}

// gated returns the trunk's gated items.
func (s *site) gated() []*standing.Item {
	return slices.DeleteFunc(slices.Clone(s.pool.Items), func(it *standing.Item) bool {
		return it.Origin != standing.FromTrunk
	})
}

// health says how many of the gated items can be relied on, and draws the share of each reason.
func health(gated []*standing.Item) markup.HTML {
	if len(gated) == 0 {
		return heading("Nothing has been vouched for yet",
			markup.Line("A note becomes something to rely on when a person runs `poolgit promote` on it."))
	}
	counts := map[standing.Reason]int{}
	for _, it := range gated {
		counts[it.Reason]++
	}
	var bar, legend markup.HTML
	start := 0
	for _, reason := range sortedReasons(counts) {
		bar += markup.Fill(`<rect class="%s" x="%s" width="%s" height="1"/>`, toneOf(reason), start, counts[reason])
		legend += markup.Fill(`<a class="%s" href="%s?standing=%s"><b>%s</b> %s</a>`,
			toneOf(reason), listFile, reason, number(counts[reason]), reasonLabel(reason))
		start += counts[reason]
	}
	noun := "items"
	if len(gated) == 1 {
		noun = "item"
	}
	return markup.Fill(`<div class="intro"><h1><em>%s of %s</em> gated %s can be relied on</h1>
<p>A person vouched for their words, and they still hold. Agents only consult everything else.</p></div>
<svg class="bar" viewBox="0 0 %s 1" preserveAspectRatio="none" aria-hidden="true">%s</svg>
<div class="legend">%s</div>`,
		number(counts[standing.Warranted]), number(len(gated)), noun, len(gated), bar, legend)
}

// sortedReasons returns the reasons that were counted, with those of one tone together.
func sortedReasons(counts map[standing.Reason]int) []standing.Reason {
	order := []tone{good, warn, bad, neutral}
	return slices.SortedFunc(maps.Keys(counts), func(a, b standing.Reason) int {
		return cmp.Or(slices.Index(order, toneOf(a))-slices.Index(order, toneOf(b)), cmp.Compare(a, b))
	})
}

func (s *site) shelfTiles() markup.HTML {
	meanings := map[tiers.Shelf]string{
		tiers.Push:        "Rules that agents get unasked",
		tiers.Canonical:   "Settled facts and decisions",
		tiers.Provisional: "Working notes and proposals",
		tiers.Raw:         "Logs and other evidence",
	}
	counts := map[tiers.Shelf]int{}
	for _, it := range s.pool.Items {
		counts[it.Place.Shelf]++
	}
	return markup.Fill(`<div class="tiles">%s</div>`, markup.Each(shelves, func(shelf tiers.Shelf) markup.HTML {
		return markup.Fill(`<a href="%s?tier=%s"><span>%s</span><b>%s</b><small>%s</small></a>`,
			listFile, shelf, capital(shelf.String()), number(counts[shelf]), meanings[shelf])
	}))
}

func (s *site) inboxSummary() markup.HTML {
	if len(s.inbox) == 0 {
		return emptyInbox
	}
	entries := markup.Each(first(s.inbox, overviewRows), func(e inbox.Entry) markup.HTML {
		return markup.Fill(`<li><div>%s<p>%s</p></div>%s</li>`,
			s.subject(e), markup.Line(capital(plain.Short(e.Why, 140))), kindBadge(e.Kind))
	})
	return rows(entries) + markup.Fill(`<p class="more"><a href="%s">Open the inbox</a></p>`, inboxFile)
}

// recent lists the reliable items with the newest warrants.
func (s *site) recent(gated []*standing.Item) markup.HTML {
	vouched := slices.DeleteFunc(slices.Clone(gated), func(it *standing.Item) bool {
		return it.Reason != standing.Warranted
	})
	if len(vouched) == 0 {
		return `<p class="empty">Nothing can be relied on yet.</p>`
	}
	ledger, err := s.pool.Ledger()
	if err != nil {
		s.fail(err)
		return ""
	}
	slices.SortStableFunc(vouched, func(a, b *standing.Item) int {
		return ledger.Order(b.Facts.Warrant.Commit, a.Facts.Warrant.Commit)
	})
	entries := markup.Each(first(vouched, overviewRows), func(it *standing.Item) markup.HTML {
		warrant := it.Facts.Warrant
		grounds := plain.Short(warrant.Grounds, 100)
		return markup.Fill(`<li><div>%s<p>%s<br><small>%s</small></p></div>%s</li>`,
			s.link(atTop, it), markup.Line(grounds), advice.Byline(warrant), reasonBadge(it.Reason))
	})
	return rows(entries) + markup.Fill(`<p class="more"><a href="%s">Browse all items</a></p>`, listFile)
}
