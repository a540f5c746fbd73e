package definition

import (
	"strings"

	"poolgit/internal/item"
)

// readMarkdown lists each heading with all that stands under it, up to the next heading that is no deeper.
func readMarkdown(text string) ([]Definition, bool) {
	blocks := item.Parse(".md", []byte(text)).Outline()
	var found []Definition
	for i, heading := range blocks {
		if heading.Level == 0 {
			continue
		}
		d := Definition{Name: heading.Text, Line: heading.Line, End: heading.End, heading: true}
		var parts []string
		for _, block := range blocks[i+1:] {
			if block.Level > 0 && block.Level <= heading.Level {
				break
			}
			d.End = block.End
			if block.Code {
				parts = append(parts, block.Text)
			} else {
				parts = append(parts, strings.Fields(block.Text)...)
			}
		}
		d.Digest = digestOf(parts...)
		found = append(found, d)
	}
	return found, true
}
