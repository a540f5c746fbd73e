package view

import (
	"poolgit/internal/claims/citation"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
)

// maxBroken is how many of a text's broken citations are named to an agent.
const maxBroken = 5

// BrokenCitations words the broken citations of an item or a surface. It names no hidden file as a successor.
func (v *View) BrokenCitations(it *standing.Item) []string {
	broken := it.Broken()
	var sentences []string
	for _, b := range broken[:min(len(broken), maxBroken)] {
		if b.Kind == citation.Path && b.Suggestion != "" && !v.SeesPath(b.Suggestion) {
			b.Suggestion = ""
		}
		sentences = append(sentences, plain.Line(b.String()))
	}
	if len(broken) > maxBroken {
		rest := plain.Count(len(broken)-maxBroken, "more broken citation")
		sentences = append(sentences, "`poolgit drift` lists "+rest)
	}
	return sentences
}
