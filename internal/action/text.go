package action

import (
	"fmt"
	"strings"

	"poolgit/internal/plain"
)

// longestQuote is how many characters of one piece of users' text are shown.
const longestQuote = 600

// A phrase is our own wording with users' text in it, kept apart until it is
// known whether it goes to the log or into Markdown.
type phrase struct {
	format string
	quoted []string
}

// say returns a phrase. The format is ours, with a %s for each piece of users' text.
func say(format string, quoted ...string) phrase { return phrase{format, quoted} }

// each returns a phrase that lists users' texts after a label.
func each(label string, quoted []string) phrase {
	const shown = 10
	format := label + ": %s" + strings.Repeat(", %s", min(len(quoted), shown)-1)
	if len(quoted) > shown {
		format += fmt.Sprintf(" and %d more", len(quoted)-shown)
	}
	return say(format, quoted[:min(len(quoted), shown)]...)
}

func (p phrase) fill(quote func(string) string) string {
	args := make([]any, len(p.quoted))
	for i, text := range p.quoted {
		args[i] = quote(plain.Short(text, longestQuote))
	}
	return fmt.Sprintf(p.format, args...)
}

func (p phrase) text() string { return p.fill(func(text string) string { return text }) }

// markdown puts users' text in code spans, where GitHub makes no markup, link or mention of it.
func (p phrase) markdown() string {
	return p.fill(func(text string) string {
		if !strings.Contains(text, "`") && text != "" {
			return "`" + text + "`"
		}
		marks := delimiter(text, "`")
		return marks + " " + text + " " + marks
	})
}

// delimiter returns a run of backticks, no shorter than least, that text cannot close.
func delimiter(text, least string) string {
	for strings.Contains(text, least) {
		least += "`"
	}
	return least
}
