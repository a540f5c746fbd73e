package site

import (
	"slices"

	"poolgit/internal/inbox"
	"poolgit/internal/site/markup"
	"poolgit/internal/view"
)

// maxPaths is how many of an entry's files are named.
const maxPaths = 6

const emptyInbox markup.HTML = `<p class="empty">Nothing needs a person.</p>`

func (s *site) inboxPage() string {
	var jumps, groups markup.HTML
	for _, kind := range inbox.Kinds {
		entries := slices.DeleteFunc(slices.Clone(s.inbox), func(e inbox.Entry) bool { return e.Kind != kind })
		if len(entries) == 0 {
			continue
		}
		name := label(string(kind))
		jumps += markup.Fill(`<a class="%s" href="#%s"><b>%s</b> %s</a>`,
			kindTone(kind), kind, number(len(entries)), name)
		groups += markup.Fill(`<section id="%s"><h2>%s</h2>%s</section>`, kind, name, markup.Each(entries, s.entry))
	}
	if groups == "" {
		groups = emptyInbox
	}
	lead := markup.Line("What needs a person, the most harmful first. " +
		"Run an entry’s command to settle it, or go through them all with `poolgit review`.")
	main := heading("Inbox", lead) + markup.Wrap(`<div class="legend">%s</div>`, jumps) + groups
	return s.layout(page{section: inboxFile, title: "Inbox", main: markup.Fill(`<div class="narrow">%s</div>`, main)})
}

func (s *site) entry(e inbox.Entry) markup.HTML {
	unquoted := slices.DeleteFunc(slices.Clone(e.Paths), func(path string) bool {
		return slices.ContainsFunc(e.Evidence, func(q view.Quote) bool { return q.Path == path })
	})
	paths := markup.Each(first(unquoted, maxPaths), func(path string) markup.HTML { return s.pathLink(atTop, path) })
	evidence := markup.Each(e.Evidence, func(q view.Quote) markup.HTML {
		return markup.Fill(`<blockquote>%s%s</blockquote>`, markup.Line(q.Text), s.pathLink(atTop, q.Path))
	})
	return markup.Fill(`<article class="entry"><div class="top"><h3>%s</h3>%s</div><p>%s.</p>%s%s%s%s</article>`,
		s.subject(e), kindBadge(e.Kind), markup.Line(capital(e.Why)),
		evidence, paths, more(len(unquoted), maxPaths), command(e.Command))
}

// subject names the first file that an entry is about.
func (s *site) subject(e inbox.Entry) markup.HTML {
	if it := s.itemAt(e.Paths[0]); it != nil {
		return s.link(atTop, it)
	}
	return markup.Fill(`<b>%s</b>`, markup.Line(e.Paths[0]))
}

func kindTone(kind inbox.Kind) tone {
	switch kind {
	case inbox.Unwarranted, inbox.Unapproved, inbox.Conflict:
		return bad
	case inbox.Proposal, inbox.Recurring, inbox.Duplicate:
		return neutral
	}
	return warn
}

func kindBadge(kind inbox.Kind) markup.HTML { return badge(kindTone(kind), label(string(kind))) }
