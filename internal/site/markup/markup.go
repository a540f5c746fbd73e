// Package markup builds HTML in which users' text stays text.
//
// It stands in for html/template, whose use of reflection makes the linker keep
// every exported method of the whole program.
package markup

import (
	"fmt"
	"html"
	"strings"

	"poolgit/internal/plain"
)

// HTML is markup that is safe to write as it is.
type HTML string

// A pattern is HTML with a %s for each value. Other packages cannot name the type, so they can give only constants.
type pattern string

// Text returns HTML that shows a text. It is also safe as an attribute's value, between quotes.
func Text(text string) HTML { return HTML(html.EscapeString(plain.Block(text))) }

// Fill puts values in the places of a pattern's %s, and escapes all that are not HTML already.
func Fill(p pattern, values ...any) HTML {
	var filled strings.Builder
	rest := string(p)
	for _, value := range values {
		before, after, _ := strings.Cut(rest, "%s")
		safe, isHTML := value.(HTML)
		if !isHTML {
			safe = Text(fmt.Sprint(value))
		}
		filled.WriteString(before)
		filled.WriteString(string(safe))
		rest = after
	}
	filled.WriteString(rest)
	return HTML(filled.String())
}

// Each joins the HTML of some values.
func Each[T any](values []T, show func(T) HTML) HTML {
	var joined strings.Builder
	for _, value := range values {
		joined.WriteString(string(show(value)))
	}
	return HTML(joined.String())
}

// Wrap puts HTML in a pattern, unless it is empty.
func Wrap(p pattern, content HTML) HTML {
	if content == "" {
		return ""
	}
	return Fill(p, content)
}

// Line returns one line of text, with what stands between backticks shown as code.
func Line(text string) HTML {
	parts := strings.Split(plain.Line(text), "`")
	if len(parts)%2 == 0 {
		return Text(plain.Line(text))
	}
	var line HTML
	for i, part := range parts {
		if i%2 == 0 {
			line += Text(part)
		} else {
			line += Wrap(`<code>%s</code>`, Text(part))
		}
	}
	return line
}
