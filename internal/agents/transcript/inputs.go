package transcript

import (
	"fmt"
	"strings"

	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/verbs"
)

// partBytes leaves room in an item for frontmatter, and for marks that are longer than their secrets.
const partBytes = item.MaxBytes / 2

// Inputs returns the conversation for capture, in as many parts as it takes for each to be an item.
func (t *Transcript) Inputs() []verbs.Input {
	source := plain.Line(strings.TrimSpace(t.Agent + " session " + t.Session))
	var inputs []verbs.Input
	for i, part := range split(t.Markdown(), partBytes) {
		in := verbs.Input{Title: t.Title, Sources: []string{source}, Data: []byte(part), Series: fmt.Sprint(source, i)}
		if i == 0 {
			in.Remark = t.Damage
		} else {
			in.Title = fmt.Sprintf("%s (part %d)", t.Title, i+1)
		}
		inputs = append(inputs, in)
	}
	return inputs
}

// split cuts a text into parts of at most limit bytes, each at the widest break in its second half.
func split(text string, limit int) (parts []string) {
	for len(text) > limit {
		end := limit
		for _, gap := range []string{"\n\n## ", "\n\n", "\n", " "} {
			if i := strings.LastIndex(text[limit/2:limit], gap); i >= 0 {
				end = limit/2 + i + 1
				break
			}
		}
		parts = append(parts, text[:end])
		text = text[end:]
	}
	if strings.TrimSpace(text) != "" {
		parts = append(parts, text)
	}
	return parts
}
