package compile

import (
	"slices"
	"strings"

	"poolgit/internal/plain"
)

// fenced quotes clean text in a code fence that nothing in it can close. For a
// reader who overlooks the fence, lines that mimic the slice's own are escaped.
func fenced(text string) string {
	fence := fenceFor(text)
	var b strings.Builder
	b.WriteString(fence + "\n")
	for line := range strings.Lines(unlabelled(text)) {
		if rest := strings.TrimLeft(line, " \t"); mimicsFrame(rest) {
			line = line[:len(line)-len(rest)] + `\` + rest
		}
		b.WriteString(line)
	}
	return b.String() + "\n" + fence + "\n"
}

// fenceFor returns more backticks than text has in a row, and at least three.
func fenceFor(text string) string {
	longest := 2
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '`' }) {
		longest = max(longest, len(run))
	}
	return strings.Repeat("`", longest+1)
}

func mimicsFrame(line string) bool {
	return slices.ContainsFunc(frameLines, func(start string) bool { return strings.HasPrefix(line, start) })
}

// inline returns users' text for use inside one of the slice's own lines.
func inline(text string) string {
	return unlabelled(plain.Line(strings.ReplaceAll(strings.TrimSpace(text), "\n", " ")))
}

var labelEscaper = strings.NewReplacer(relyMark, `\[RELY\]`, consultMark, `\[CONSULT\]`, retractedMark, `\[RETRACTED\]`)

func unlabelled(text string) string {
	if !strings.Contains(text, "[") {
		return text
	}
	return labelEscaper.Replace(text)
}
