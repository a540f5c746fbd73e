package standing

import (
	"strings"

	"poolgit/internal/git"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
)

// Watched returns a path among those watched that differs between a pin and a tip.
func Watched(pin git.ID, tip snapshot.Snapshot, watch tiers.Globs) string {
	if len(watch) == 0 {
		return ""
	}
	for change := range tip.Archive.Changes(pin, tip.Commit, watch.MayHold) {
		if Watches(tip.Policy, watch, change.Path) {
			return change.Path
		}
	}
	return ""
}

// watched is Watched, asked once for all the items that share a pin and their globs.
func (x *examiner) watched(pin git.ID, watch tiers.Globs) *Cause {
	key := string(pin) + strings.Join(watch, "\x00")
	changed, known := x.changedWatches[key]
	if !known {
		changed = Watched(pin, x.tip, watch)
		x.changedWatches[key] = changed
	}
	if changed == "" {
		return nil
	}
	return &Cause{Kind: WatchChanged, Path: changed, Commit: pin}
}

// Watches reports whether a change at the path makes an item with these globs stale.
func Watches(policy *tiers.Policy, watch tiers.Globs, path string) bool {
	if !watch.Match(path) {
		return false
	}
	shelf := policy.Place(path).Shelf // not Free, so that a surface's name changes nothing
	return shelf == tiers.Outside || shelf.Gated()
}
