package inspect

import (
	"slices"

	"poolgit/internal/concern"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
)

// Accepted returns the broken citations that a ratification of the paths accepts, for each file that has any.
func Accepted(pool *standing.Pool, paths []string) []Change {
	var changes []Change
	named := tiers.NewPathSet(paths...)
	for _, it := range slices.Concat(pool.Items, pool.Surfaces) {
		change := Change{Heading: "This accepts the broken citations of " + it.Path + ":"}
		for _, b := range it.Broken() {
			change.Lines = append(change.Lines, concern.OnItsLine(b))
		}
		if change.Lines != nil && named.Covers(it.Path) {
			changes = append(changes, change)
		}
	}
	return changes
}
