package site

import (
	"cmp"

	"poolgit/internal/inspect"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/site/markup"
	"poolgit/internal/standing"
)

// facts returns the column beside the text: who vouched, for how long that holds, and what happened before.
func (s *site) facts(it *standing.Item, doc *item.Doc, e *inspect.Explanation) markup.HTML {
	conditions := field("Valid until", markup.Text(string(e.ValidUntil))) +
		field("Holds while", markup.Each(e.HoldsWhile, codeLine)) +
		field("Watches", markup.Each(e.Watch, codeLine)) +
		field("Invalidated by", markup.Each(e.InvalidatedBy, textLine))
	if doc.Scope.Declared() {
		conditions += field("Scope", markup.Line(doc.Scope.String()))
	}
	about := field("Also known as", markup.Each(e.Aliases, textLine)) +
		field("Contradicts", markup.Each(s.pool.Named(it, doc.Contradicts), func(path string) markup.HTML {
			return markup.Fill(`<div>%s</div>`, s.pathLink(inItem, path))
		}))
	if origin := doc.Followed; origin != nil {
		about += field("Copied from", markup.Fill(`The pool %s <span class="path">%s</span>`, origin.Pool, origin.Path))
	}
	history := markup.Each(first(e.History, maxListed), func(step inspect.Step) markup.HTML {
		return markup.Fill(`<li><b>%s</b> <code>%s</code><p>%s</p></li>`,
			markup.Line(capital(step.Change)), step.Commit.Short(), markup.Line(cmp.Or(step.Grounds, "No warrant")))
	})
	return section("Warrant", warrant(it, e)) +
		section("Conditions", markup.Wrap(`<dl class="stacked">%s</dl>`, conditions)) +
		section("About", markup.Wrap(`<dl>%s</dl>`, about)) +
		section("History", markup.Wrap(`<ol class="history">%s</ol>`, history)+more(len(e.History), maxListed))
}

func warrant(it *standing.Item, e *inspect.Explanation) markup.HTML {
	w := e.Warrant
	if w.Commit == "" {
		return `<p class="none">Nobody has vouched for these words.</p>`
	}
	author := w.Author
	if w.Agent != "" {
		author = "An agent (" + w.Agent + ") of " + author
	}
	approvers := markup.Each(w.ApprovedBy, textLine)
	if it.Reason == standing.Unapproved {
		approvers = "Nobody yet"
	} else if !it.Reason.Demoted() {
		approvers = cmp.Or(approvers, "Its landing on the trunk")
	}
	fields := field("By", markup.Line(author)) +
		field("On", markup.Fill(`%s <code>%s</code>`, w.Date, w.Commit.Short())) +
		field("Approved by", approvers)
	if e.Pin != nil {
		pin := markup.Fill(`%s <code>%s</code>`, markup.Line(e.Pin.Grounds), e.Pin.Commit.Short())
		fields += field("Last checked", pin)
	}
	return markup.Fill(`<blockquote>%s</blockquote><dl>%s</dl>`, markup.Line(w.Grounds), fields)
}

func field(name string, value markup.HTML) markup.HTML {
	if value == "" {
		return ""
	}
	return markup.Fill(`<dt>%s</dt><dd>%s</dd>`, name, value)
}

func codeLine(text string) markup.HTML {
	return markup.Fill(`<div><code>%s</code></div>`, plain.Line(text))
}

func textLine(text string) markup.HTML { return markup.Fill(`<div>%s</div>`, markup.Line(text)) }
