package view

import (
	"slices"

	"poolgit/internal/advice"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
)

// deadConditions words an item's conditions that cannot fire, as caveats. It names no hidden path.
func (v *View) deadConditions(it *standing.Item) []string {
	var caveats []string
	for _, dead := range it.Dead() {
		caveat := "one of its conditions cannot fire"
		if v.SeesPath(dead.Glob) {
			caveat = plain.Line(advice.Weak(dead))
		}
		caveats = append(caveats, caveat)
	}
	return slices.Compact(caveats)
}

// claims returns the entries of holds_while that name no hidden path.
func (v *View) claims(doc *item.Doc) []string {
	return slices.DeleteFunc(slices.Clone(doc.HoldsWhile), func(entry string) bool {
		claim, err := item.ParseClaim(entry)
		return err != nil || !v.SeesPath(claim.Glob)
	})
}
