package site

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"poolgit/internal/plain"
	"poolgit/internal/site/markup"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
)

// A tone is the colour in which a standing is shown. It is a class in the style sheet.
type tone string

const (
	good    tone = "good"
	warn    tone = "warn"
	bad     tone = "bad"
	neutral tone = "neutral"
)

func toneOf(reason standing.Reason) tone {
	switch {
	case reason.Reliance() == standing.Rely:
		return good
	case reason == standing.Unwarranted || reason == standing.Unapproved || reason == standing.Conflict:
		return bad
	case reason.Lapsed() || reason == standing.Unverified:
		return warn
	}
	return neutral
}

// reasonLabel names a reason in a word or two.
func reasonLabel(reason standing.Reason) string {
	switch {
	case reason.Reliance() == standing.Rely:
		return "Rely"
	case reason == standing.FreeTier:
		return "Consult"
	}
	return label(string(reason))
}

// label turns a name such as source-lapsed into words.
func label(name string) string { return capital(strings.ReplaceAll(name, "-", " ")) }

// capital begins a text with a capital letter, unless it begins with a file's name.
func capital(text string) string {
	word, _, _ := strings.Cut(text, " ")
	if word == "" || strings.ContainsAny(word, "./") {
		return text
	}
	initial, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(initial)) + text[size:]
}

func badge(t tone, text string) markup.HTML {
	return markup.Fill(`<span class="badge %s">%s</span>`, t, text)
}

func reasonBadge(reason standing.Reason) markup.HTML {
	return badge(toneOf(reason), reasonLabel(reason))
}

// shelves are the places where an item can lie, the highest first.
var shelves = []tiers.Shelf{tiers.Push, tiers.Canonical, tiers.Provisional, tiers.Raw}

// href returns the address of an item's page.
func (b base) href(it *standing.Item) string { return string(b) + itemFolder + "/" + pageName(it) }

// link returns an item's title, as a link to its page.
func (s *site) link(from base, it *standing.Item) markup.HTML {
	return markup.Fill(`<a href="%s">%s</a>`, from.href(it), markup.Line(s.card(it).title))
}

// pathLink returns a path, as a link if an item lies there.
func (s *site) pathLink(from base, path string) markup.HTML {
	if it := s.itemAt(path); it != nil {
		return markup.Fill(`<a class="path" href="%s">%s</a>`, from.href(it), plain.Line(path))
	}
	return markup.Fill(`<span class="path">%s</span>`, plain.Line(path))
}

// row returns an item as an entry of a list, with a note that may be empty.
func (s *site) row(from base, it *standing.Item, note markup.HTML) markup.HTML {
	return markup.Fill(`<li><div>%s<span class="path">%s</span>%s</div>%s</li>`,
		s.link(from, it), plain.Line(it.Path), markup.Wrap(`<p>%s</p>`, note), reasonBadge(it.Reason))
}

// rows returns entries as a list, or nothing if there are none.
func rows(entries markup.HTML) markup.HTML { return markup.Wrap(`<ul class="rows">%s</ul>`, entries) }

// more says how many entries of a list are left out, if any are.
func more(total, shown int) markup.HTML {
	if total <= shown {
		return ""
	}
	return markup.Fill(`<p class="more">And %s more.</p>`, number(total-shown))
}
