package site

import (
	"path"
	"slices"

	"poolgit/internal/inspect"
	"poolgit/internal/item"
	"poolgit/internal/site/markup"
	"poolgit/internal/site/render"
	"poolgit/internal/standing"
)

// How many levels the picture has above an item and below it.
const (
	levelsUp   = 3
	levelsDown = 2
)

// lineage draws where an item came from and what rests on it, and lists where it came from in full.
func (s *site) lineage(it *standing.Item, e *inspect.Explanation) markup.HTML {
	if len(e.Lineage)+len(e.Dependants) == 0 {
		return ""
	}
	own := s.boxOf(it)
	own.href = ""
	own.own = true
	g := newGraph(it.Path, own)
	// The nearest sources are placed first, so that each stands at its least depth.
	nearestFirst := slices.Clone(e.Lineage)
	slices.SortStableFunc(nearestFirst, func(a, b inspect.Link) int { return a.Depth - b.Depth })
	for _, link := range nearestFirst {
		if link.Depth <= levelsUp {
			g.attach(link.From, link.Name, -1, link.Via == item.KeyReplaces, func() box { return s.sourceBox(link) })
		}
	}
	depths := map[string]int{}
	for _, d := range e.Dependants {
		depths[d.Path] = depths[d.Via] + 1
		if depths[d.Path] <= levelsDown {
			g.attach(d.Via, d.Path, +1, false, func() box { return s.boxOf(s.itemAt(d.Path)) })
		}
	}
	sources := rows(markup.Each(first(e.Lineage, maxListed), s.sourceRow)) + more(len(e.Lineage), maxListed)
	return g.draw() + markup.Wrap(`<details><summary>Where it came from, as a list</summary>%s</details>`, sources)
}

func (s *site) boxOf(it *standing.Item) box {
	note := capital(it.Place.Shelf.String()) + " · " + reasonLabel(it.Reason)
	return box{title: s.card(it).title, note: note, tone: toneOf(it.Reason), href: inItem.href(it)}
}

func (s *site) sourceBox(link inspect.Link) box {
	switch {
	case link.Reason != "":
		return s.boxOf(s.itemAt(link.Name))
	case link.Tier != "":
		return box{title: path.Base(link.Name), note: fate(link), tone: neutral, absent: true}
	case render.OnTheWeb(link.Name):
		return box{title: link.Name, note: fate(link), tone: neutral, absent: true, href: link.Name}
	}
	return box{title: link.Name, note: fate(link), tone: neutral, absent: true}
}

// fate says why a source has no page.
func fate(link inspect.Link) string {
	switch {
	case link.Tier == "":
		return "Outside the pool"
	case link.Removed != "":
		return "Removed in " + link.Removed.Short()
	}
	return "Not in the pool now"
}

func (s *site) sourceRow(link inspect.Link) markup.HTML {
	note := "A source of " + s.pathLink(inItem, link.From)
	if link.Via == item.KeyReplaces {
		note = "Replaced by " + s.pathLink(inItem, link.From)
	}
	if link.Reason != "" {
		return s.row(inItem, s.itemAt(link.Name), note)
	}
	name := markup.Line(link.Name)
	if render.OnTheWeb(link.Name) {
		name = markup.Fill(`<a href="%s" rel="nofollow noreferrer">%s</a>`, link.Name, name)
	}
	note += markup.Wrap(`: %s`, markup.Line(link.Grounds))
	return markup.Fill(`<li><div>%s<p>%s</p></div>%s</li>`, name, note, badge(neutral, fate(link)))
}
