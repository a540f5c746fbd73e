package provenance

import (
	"iter"
	"strings"
)

// A linePlace is where a line of a commit message stands, as the reason why a
// warrant there does not count.
type linePlace string

const (
	open      linePlace = "gives no grounds; say why the change holds"
	inSubject linePlace = "is in the subject; put the warrant on a line of its own below it"
	inFence   linePlace = "is inside a code fence"
	inComment linePlace = "is inside an HTML comment"
	indented  linePlace = "is indented; begin the line with Warrant:"
)

type messageLine struct {
	text  string // trimmed
	place linePlace
}

// messageLines yields a message's non-blank lines. A comment's text comes as lines of its own.
func messageLines(message string) iter.Seq[messageLine] {
	return func(yield func(messageLine) bool) {
		rest := strings.TrimPrefix(message, "\ufeff")
		lastClose := strings.LastIndex(rest, "-->")
		size := len(rest)
		subject, squashed, commented, fence := true, false, false, ""
		for rest != "" {
			var raw, hidden string
			raw, rest, _ = strings.Cut(rest, "\n")
			if fence == "" && !subject {
				raw, hidden, commented = cutComments(raw, commented, size-len(rest) <= lastClose)
			}
			line := messageLine{strings.TrimSpace(raw), open}
			switch marks := fenceMarks(line.text); {
			case line.text == "":
			case subject:
				line.place, subject = inSubject, false
			case fence != "":
				if line.place = inFence; marks == line.text && strings.HasPrefix(marks, fence) {
					fence = ""
				}
			case marks != "" && !strings.Contains(line.text[len(marks):], "`"):
				line.place, fence = inFence, marks
			case !squashed && !strings.HasPrefix(raw, line.text):
				line.place = indented
			}
			squashed = squashed || fence == "" && strings.TrimPrefix(line.text, "* ") == squashHeading
			for _, l := range []messageLine{line, {strings.TrimSpace(hidden), inComment}} {
				if l.text != "" && !yield(l) {
					return
				}
			}
		}
	}
}

// cutComments parts a line into what is outside HTML comments and what is inside.
// As in Markdown, a comment that begins in mid-line must be closed to be one.
func cutComments(line string, commented, closedLater bool) (shown, hidden string, stillCommented bool) {
	var outside, inside strings.Builder
	for {
		if commented {
			comment, after, closed := strings.Cut(line, "-->")
			if inside.WriteString(comment); !closed {
				return outside.String(), inside.String(), true
			}
			line = after
		}
		before, after, opened := strings.Cut(line, "<!--")
		midLine := outside.Len() > 0 || strings.TrimSpace(before) != ""
		if !opened || midLine && (strings.Count(before, "`")%2 == 1 || !closedLater && !strings.Contains(after, "-->")) {
			return outside.String() + line, inside.String(), false
		}
		outside.WriteString(before)
		line, commented = after, true
	}
}

// fenceMarks returns the run of three or more backticks or tildes that begins a line.
func fenceMarks(line string) string {
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return ""
	}
	return line[:len(line)-len(strings.TrimLeft(line, line[:1]))]
}
