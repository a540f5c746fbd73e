package inspect

import (
	"fmt"

	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/provenance"
	"poolgit/internal/snapshot"
	"poolgit/internal/textdiff"
)

// Difference returns all that an approval would vouch for: the lines that went, after "- ",
// the lines that came, after "+ ", and in words whatever lines cannot show.
func Difference(archive snapshot.Reader, s provenance.Statement) []string {
	var lines []string
	if s.Ratifies {
		lines = append(lines, "This takes in a ratification: that the whole text was checked again, and holds.")
	}
	if s.Before.Exists() && s.After.Exists() && s.Before.Mode != s.After.Mode {
		from, to := uint32(s.Before.Mode), uint32(s.After.Mode)
		lines = append(lines, fmt.Sprintf("Its mode changes from %o to %o.", from, to))
	}
	old, oldWhole := textOf(archive, s.Before)
	now, nowWhole := textOf(archive, s.After)
	marked := textdiff.Marked(old, now)
	switch {
	case !oldWhole || !nowWhole:
		lines = append(lines, "It is binary, a submodule or too large to show; look at it with Git.")
	case marked != nil:
		lines = append(lines, marked...)
	case s.Before.ID != s.After.ID && len(now) > 0:
		lines = append(lines, "Only blank lines, trailing space or line ends change.")
	default: // the same text is vouched for anew
		for line := range plain.FilledLines(now) {
			lines = append(lines, "  "+string(line))
		}
	}
	return lines
}

// textOf returns the text of a file or a link, and reports whether that is all of it.
func textOf(archive snapshot.Reader, entry git.Entry) (text []byte, whole bool) {
	if !entry.Exists() || entry.IsSubmodule() {
		return nil, !entry.Exists()
	}
	data, size := archive.Blob(entry.ID)
	text = plain.Decode(data)
	return text, size == len(data) && !plain.Binary(text)
}
