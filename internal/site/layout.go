package site

import (
	"cmp"
	"strconv"

	"poolgit/internal/site/markup"
)

// Every file begins with one of these marks. That is how a later run knows its own files from other people's.
const (
	pageMark   = "<!doctype html><!-- Written by poolgit site. -->\n"
	scriptMark = "/* Written by poolgit site. */\n"
)

// contentPolicy lets a page use the site's own script and style sheet, and nothing else.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; " +
	"base-uri 'none'; form-action 'self'"

const logo = `<svg class="logo" viewBox="0 0 24 24" width="26" height="26" aria-hidden="true">` +
	`<rect width="24" height="24" rx="7"/><path d="M6 8h12M8.5 12h7M11 16h2"/></svg>`

const icon = `data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24'>` +
	`<rect width='24' height='24' rx='7' fill='teal'/>` +
	`<path d='M6 8h12M8.5 12h7M11 16h2' stroke='white' stroke-width='2' stroke-linecap='round'/></svg>`

// A base is the way from a page to the top of the site. All links are relative, so the site works anywhere.
type base string

const (
	atTop  base = ""
	inItem base = "../"
)

// A page is what one page has of its own.
type page struct {
	base    base
	section string // the file of the tab that it belongs to
	title   string
	main    markup.HTML
}

func (s *site) layout(p page) string {
	head := markup.Fill(`<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="%s">
<meta name="viewport" content="width=device-width, initial-scale=1"><meta name="referrer" content="no-referrer">
<title>%s · %s</title><link rel="icon" href="%s">
<link rel="stylesheet" href="%ssite.css"><script src="%ssite.js" defer></script>`,
		markup.HTML(contentPolicy), p.title, s.Title, icon, p.base, p.base)
	return pageMark + string(markup.Fill(`<html lang="en"><head>%s</head>
<body><a class="skip" href="#main">Skip to the content</a>
%s
<main id="main" tabindex="-1">%s</main>
<footer>%s</footer></body></html>
`, head, s.header(p), p.main, s.edition()))
}

func (s *site) header(p page) markup.HTML {
	tab := func(file string, label markup.HTML) markup.HTML {
		return markup.Fill(`<a href="%s%s" aria-current="%s">%s</a>`, p.base, file, file == p.section, label)
	}
	waiting := markup.HTML("")
	if len(s.inbox) > 0 {
		waiting = markup.Fill(` <span class="count">%s</span>`, number(len(s.inbox)))
	}
	tabs := tab(overviewFile, "Overview") + tab(listFile, "Items") + tab(inboxFile, "Inbox"+waiting) +
		tab(startFile, "Agent’s view")
	search := markup.HTML("")
	if p.section != listFile || p.base != atTop {
		search = markup.Fill(`<form role="search" action="%s%s">%s</form>`, p.base, listFile, searchBox("Search"))
	}
	return markup.Fill(`<header><div><a class="brand" href="%s%s">%s<span>%s</span></a><nav>%s</nav>%s</div></header>`,
		p.base, overviewFile, markup.HTML(logo), s.Title, tabs, search)
}

func searchBox(hint string) markup.HTML {
	return markup.Fill(`<input id="q" name="q" type="search" placeholder="%s" aria-label="Search" autocomplete="off">`+
		`<kbd aria-hidden="true">/</kbd>`, hint)
}

// edition says which state of the pool the pages show.
func (s *site) edition() markup.HTML {
	commit := markup.Wrap(` at <code>%s</code>`, markup.Text(s.pool.Tip.Short()))
	return markup.Fill(`Standing as of %s, on %s%s. Made by poolgit.`,
		s.pool.Today, cmp.Or(s.pool.TrunkName(), "no trunk"), commit)
}

// heading returns the top of one of the main pages.
func heading(title string, lead markup.HTML) markup.HTML {
	return markup.Fill(`<div class="intro"><h1>%s</h1><p>%s</p></div>`, title, lead)
}

// section returns a titled part of a page, or nothing if it has no content.
func section(title string, content markup.HTML) markup.HTML {
	if content == "" {
		return ""
	}
	return markup.Fill(`<section><h2>%s</h2>%s</section>`, title, content)
}

// command shows a command line, if there is one. The script adds a button that copies it.
func command(line string) markup.HTML {
	return markup.Wrap(`<div class="command"><code>%s</code></div>`, markup.Text(line))
}

// number writes a count with commas between its thousands.
func number(n int) string {
	digits := strconv.Itoa(n)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// first returns at most the first n values.
func first[T any](values []T, n int) []T { return values[:min(len(values), n)] }
