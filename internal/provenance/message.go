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
	text   string // trimmed
	place  linePlace
	number int
}

// messageLines yields a message's non-blank lines. A comment's text comes as lines of its own.
func messageLines(message string) iter.Seq[messageLine] {
	return func(yield func(messageLine) bool) {
		rest := strings.TrimPrefix(message, "\ufeff")
		lastClose := strings.LastIndex(rest, "-->")
		size := len(rest)
		subject := true
		squashed := false
		commented := false
		var fence fence
		for number := 1; rest != ""; number++ {
			var raw, hidden string
			raw, rest, _ = strings.Cut(rest, "\n")
			if fence.nested && strings.TrimSpace(raw) != "" && indentOf(raw) == 0 {
				fence.marks = "" // it ends with the list item or the quoted message that it is in
			}
			if fence.marks == "" && !subject {
				raw, hidden, commented = cutComments(raw, commented, size-len(rest) <= lastClose)
			}
			line := messageLine{strings.TrimSpace(raw), open, number}
			switch opened := opening(raw); {
			case line.text == "":
			case subject:
				line.place = inSubject
				subject = false
			case fence.marks != "":
				line.place = inFence
				bare := opened.marks == line.text
				if bare && strings.HasPrefix(opened.marks, fence.marks) && indentOf(raw) <= fence.deepest {
					fence.marks = ""
				}
			case opened.marks != "":
				line.place = inFence
				fence = opened
			case !squashed && !strings.HasPrefix(raw, line.text):
				line.place = indented
			}
			squashed = squashed || fence.marks == "" && strings.TrimPrefix(line.text, "* ") == squashHeading
			for _, l := range []messageLine{line, {strings.TrimSpace(hidden), inComment, number}} {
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
			inside.WriteString(comment)
			if !closed {
				return outside.String(), inside.String(), true
			}
			line = after
		}
		before, after, opened := strings.Cut(line, "<!--")
		midLine := outside.Len() > 0 || strings.TrimSpace(before) != ""
		inCodeSpan := strings.Count(before, "`")%2 == 1
		neverClosed := !closedLater && !strings.Contains(after, "-->")
		if !opened || midLine && (inCodeSpan || neverClosed) {
			return outside.String() + line, inside.String(), false
		}
		outside.WriteString(before)
		line = after
		commented = true
	}
}

// A fence is the line that opens a block of code.
type fence struct {
	marks   string // three or more backticks or tildes
	nested  bool   // it is indented as a block, or follows a bullet
	deepest int    // how far its closing line may be indented
}

// opening returns the fence that a line would open. It has no marks if there is none.
func opening(line string) fence {
	at := strings.IndexAny(line, "`~")
	if at < 0 || !strings.HasPrefix(line[at:], "```") && !strings.HasPrefix(line[at:], "~~~") {
		return fence{}
	}
	lead := line[:at]
	info := strings.TrimLeft(line[at:], line[at:at+1])
	bullet := strings.TrimSpace(lead)
	listed := strings.HasSuffix(lead, " ") && len(strings.TrimLeft(bullet, "0123456789")) == 1 &&
		strings.ContainsAny(bullet, "-*+.)")
	if bullet != "" && !listed || strings.Contains(info, "`") && line[at] == '`' {
		return fence{}
	}
	f := fence{marks: line[at : len(line)-len(info)], nested: listed || indentOf(line) > 3, deepest: 3}
	if f.nested {
		f.deepest += max(at, indentOf(line))
	}
	return f
}

// indentOf returns the width of the space that begins a line.
func indentOf(line string) int {
	space := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	return len(space) + 3*strings.Count(space, "\t")
}
