package decision

import (
	"slices"
	"strings"

	"poolgit/internal/item"
	"poolgit/internal/plain"
)

var (
	// titleTag matches a title such as "[Superseded] Use MySQL", "Use MySQL (deprecated)" or "OBSOLETE: Use MySQL".
	titleTag = lazy(`\[(?:` + endedWords + `)\]|\((?:` + endedWords + `)\)$|^(?:` + endedWords + `):`)
	// banner matches a line such as "Deprecated: see 23" or "Note: this decision was reversed in May".
	banner = lazy(`^\PL*(?:(?:note|warning|important|update)\PL+)?` +
		`(?:this (?:adr|rfc|decision|record|proposal|document) (?:(?:is|was|has|been|now|later|since) )+` +
		`(?:` + endedWords + `)` + followOn + `|(?:` + endedWords + `)(?:$|[:.!]))`)
)

// endingNotice returns the status that a record's title, or a line before its first section, gives it by saying that
// it has ended. People often add such a notice and leave the old status as it is.
func endingNotice(doc *item.Doc) Status {
	lines := linesOf(doc.WithoutCodeBlocks())
	lines = lines[:headOf(lines)]
	titles := []string{doc.Title}
	for n, line := range lines {
		if isHeading(lines, n) {
			if len(titles) > 1 || strings.HasPrefix(line, "##") {
				break
			}
			titles = append(titles, strings.TrimLeft(line, "#= "))
			continue
		}
		// A bare word may be a heading of a list or a field, so it counts only where it is set off.
		setOff := strings.HasPrefix(line, ">") || strings.Contains(plain.Fold(line), "this ")
		if setOff && banner().MatchString(plain.Fold(summary(line))) {
			return Status{Stage: Ended, Text: summary(strings.TrimLeft(line, "> "))}
		}
	}
	tagged := slices.IndexFunc(titles, func(title string) bool { return titleTag().MatchString(plain.Fold(title)) })
	if tagged < 0 {
		return Status{}
	}
	return Status{Stage: Ended, Text: summary(titles[tagged])}
}
