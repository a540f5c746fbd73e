package inspect

import (
	"fmt"
	"slices"

	"poolgit/internal/advice"
	"poolgit/internal/claims/citation"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
)

// citationConcerns lists an item's broken citations. They change no reliance.
func citationConcerns(it *standing.Item) []Concern {
	var concerns []Concern
	for _, b := range it.Broken() {
		concerns = append(concerns, Concern{
			Path: it.Path, Tier: it.Tier(), Reliance: it.Reason.Reliance(), Reason: BrokenCitation,
			Detail: onItsLine(b), Repair: advice.Command(standing.Repair{Kind: standing.Ratify, Path: it.Path}),
		})
	}
	return concerns
}

// Accepted returns the broken citations that a ratification of the paths accepts, for each file that has any.
func Accepted(pool *standing.Pool, paths []string) []Change {
	var changes []Change
	named := tiers.NewPathSet(paths...)
	for _, it := range slices.Concat(pool.Items, pool.Surfaces) {
		change := Change{Heading: "This accepts the broken citations of " + it.Path + ":"}
		for _, b := range it.Broken() {
			change.Lines = append(change.Lines, onItsLine(b))
		}
		if change.Lines != nil && named.Covers(it.Path) {
			changes = append(changes, change)
		}
	}
	return changes
}

func onItsLine(b citation.Broken) string { return fmt.Sprintf("line %d: %s", b.Line, b) }
