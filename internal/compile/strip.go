package compile

import (
	"slices"
	"strings"
)

// Strip returns text without the slices that are in it, so that what was recalled
// is not captured again. A slice ends at the first line that no slice could hold there.
func Strip(text string) string {
	var kept strings.Builder
	for {
		before, rest, found := strings.Cut(text, FirstLine+"\n")
		kept.WriteString(before)
		if !found {
			return kept.String()
		}
		text = rest[sliceLength(rest):]
	}
}

// sliceLength returns how much of a text, which follows a first line, is the rest of that slice.
func sliceLength(text string) (length int) {
	var (
		fence        string // the open fence, if there is one
		inBlock      bool   // a bullet or a fence may come here
		afterHeading bool   // the last line was a section's heading
	)
	for line := range strings.Lines(text) {
		switch bare := strings.TrimSpace(line); {
		case fence != "":
			if strings.TrimRight(line, "\r\n") == fence {
				fence = ""
			}
		case bare == "":
			inBlock = afterHeading
			afterHeading = false
		case inBlock && strings.HasPrefix(line, "- "):
		case inBlock && strings.HasPrefix(line, "```") && strings.Trim(bare, "`") == "":
			fence = bare
		case slices.ContainsFunc(marks, func(mark string) bool { return strings.HasPrefix(line, "### "+mark) }):
			inBlock = true
		case mimicsFrame(line) && !strings.HasPrefix(line, FirstLine):
			afterHeading = strings.HasPrefix(line, "## ")
		default:
			return length
		}
		length += len(line)
	}
	return length
}
