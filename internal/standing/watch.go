package standing

import (
	"poolgit/internal/claims"
	"poolgit/internal/git"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
)

// Watched returns a path among those watched that differs between a pin and a tip.
func Watched(pin git.ID, tip snapshot.Snapshot, watch tiers.Globs) string {
	before := tip
	before.Commit = pin
	for _, lapse := range claims.Changed(before, tip, watch) {
		return lapse.Path
	}
	return ""
}
