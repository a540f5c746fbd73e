package site

import (
	"net/url"
	"slices"

	"poolgit/internal/advice"
	"poolgit/internal/inbox"
	"poolgit/internal/inspect"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/site/markup"
	"poolgit/internal/site/render"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
	"poolgit/internal/view"
)

// maxListed is the length at which a list on an item's page is cut.
const maxListed = 100

func (s *site) itemPage(it *standing.Item) string {
	doc := s.doc(it)
	e := s.explain(it, doc)
	tags := markup.Each(doc.Tags, func(tag string) markup.HTML {
		query := url.QueryEscape(plain.Line(tag))
		return markup.Fill(`<a class="tag" href="%s%s?tag=%s">%s</a>`, inItem, listFile, query, plain.Line(tag))
	})
	top := markup.Fill(`<div class="intro"><div class="crumbs"><a href="%s%s?tier=%s">%s</a>`+
		`<span class="path">%s</span>%s</div><h1 dir="auto">%s</h1>%s</div>`,
		inItem, listFile, it.Place.Shelf, capital(it.Place.Shelf.String()), plain.Line(it.Path), tags,
		markup.Line(e.Title), markup.Wrap(`<p>%s</p>`, markup.Line(doc.Description)))
	text := s.verdict(it, e) + s.caveats(e) + s.body(doc)
	ties := section("Lineage", s.lineage(it, e)) +
		section("What rests on it", s.dependants(e)) +
		section("On the same subject", s.neighbours(it, doc))
	main := top + markup.Fill(`<div class="item"><div>%s</div><aside>%s</aside><div>%s</div></div>`,
		text, s.facts(it, doc, e), ties)
	return s.layout(page{base: inItem, section: listFile, title: e.Title, main: main})
}

// verdict says whether an item may be relied on, why, and what a person has to do about it.
func (s *site) verdict(it *standing.Item, e *inspect.Explanation) markup.HTML {
	title := "Consult only"
	detail := capital(advice.Explain(it.Cause))
	switch {
	case it.Reason == standing.FreeTier:
		detail = "Anyone may write a " + string(it.Tier()) + " item, and nobody has vouched for it"
	case it.Reason == standing.Warranted && it.Reach() == tiers.ReachPush && !it.Facts.Meta.Scope.Declared():
		detail = "It was vouched for, but it does not say where it applies"
	case it.Reason == standing.Warranted:
		title = "Rely on it"
		detail = "It was vouched for, and it still holds"
		if e.Detail != "" { // It is a rule with a scope.
			detail += ". It " + e.Detail
		}
	default:
		title = reasonLabel(it.Reason) + ": consult only"
	}
	var notes markup.HTML
	for _, version := range s.pool.Versions(it.Path) {
		if version != it {
			notes += markup.Fill(`<p>There is <a href="%s">another version</a>: %s</p>`,
				inItem.href(version), reasonBadge(version.Reason))
		}
	}
	var kinds []inbox.Kind
	for _, entry := range s.concerns[it.Path] {
		kinds = append(kinds, entry.Kind)
	}
	notes += markup.Wrap(`<p class="waits">In the inbox: %s</p>`, markup.Each(slices.Compact(kinds), kindLink))
	return markup.Fill(`<div class="verdict %s"><b>%s</b><p>%s.</p>%s%s</div>`,
		toneOf(it.Reason), title, markup.Line(detail), notes, command(e.Repair))
}

func kindLink(kind inbox.Kind) markup.HTML {
	return markup.Fill(`<a href="%s%s#%s">%s</a>`, inItem, inboxFile, kind, label(string(kind)))
}

func (s *site) caveats(e *inspect.Explanation) markup.HTML {
	list := markup.Each(e.Caveats, func(text string) markup.HTML {
		source := markup.HTML("")
		if path := e.CaveatSources[text]; path != "" && s.showsText(path) {
			source = " From " + s.pathLink(inItem, path)
		}
		return markup.Fill(`<li>%s%s</li>`, markup.Line(text), source)
	})
	list += markup.Each(e.LostCaveats, func(lost standing.Caveat) markup.HTML {
		source := s.pathLink(inItem, lost.Source)
		return markup.Fill(`<li>Dropped on the way from %s: %s</li>`, source, markup.Line(lost.Text))
	})
	return markup.Wrap(`<div class="caveats"><b>Caveats</b><ul>%s</ul></div>`, list)
}

func (s *site) body(doc *item.Doc) markup.HTML {
	if !s.showsText(doc.Path) {
		show := command("poolgit show " + advice.PathArg(doc.Path))
		return markup.Fill(`<div class="empty"><p>These pages leave out the text of raw and provisional items. `+
			`You can read it in a clone of the repository.</p>%s</div>`, show)
	}
	body, err := render.Body(doc, linkedFiles{s, doc.Path})
	s.fail(err)
	return markup.Fill(`<article class="prose" dir="auto">%s</article>`, body)
}

func (s *site) dependants(e *inspect.Explanation) markup.HTML {
	return rows(markup.Each(first(e.Dependants, maxListed), func(d inspect.Dependant) markup.HTML {
		if d.Via == e.Path {
			return s.row(inItem, s.itemAt(d.Path), "")
		}
		return s.row(inItem, s.itemAt(d.Path), "Through "+s.pathLink(inItem, d.Via))
	})) + more(len(e.Dependants), maxListed)
}

// neighbours lists the canonical items near a gated one or a proposal, where a contradiction would matter.
func (s *site) neighbours(it *standing.Item, doc *item.Doc) markup.HTML {
	if !s.showsNeighbours || !it.Place.Gated() && doc.Proposal == nil {
		return ""
	}
	quotes, err := s.explainer.Neighbours(doc)
	s.fail(err)
	return rows(markup.Each(quotes, func(q view.Quote) markup.HTML {
		near := s.itemAt(q.Path)
		if q.Text == s.card(near).title {
			return s.row(inItem, near, "")
		}
		return s.row(inItem, near, markup.Line(q.Text))
	}))
}
