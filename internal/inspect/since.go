package inspect

import (
	"cmp"
	"fmt"

	"poolgit/internal/advice"
	"poolgit/internal/claims"
	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
	"poolgit/internal/textdiff"
)

// A Change is one way in which an item, its sources or what it watches differ from its pin.
type Change struct {
	Heading string
	Lines   []string
}

// Since returns what has changed in a gated item, in what it watches and in its
// sources since it was last checked.
func Since(pool *standing.Pool, path string) []Change {
	it := pool.Settled(path)
	if it == nil {
		return nil
	}
	store := pool.Archive
	pin := it.Facts.Pin.Commit
	if pin == "" {
		heading := fmt.Sprintf("%s has no earlier check to compare with: %s", path, advice.Explain(it.Cause))
		return []Change{{Heading: heading}}
	}
	lastCheck := fmt.Sprintf("%s was last checked in commit %s (%s)", path, pin.Short(), it.Facts.Pin.Grounds)
	changes := []Change{{Heading: lastCheck}}
	if advice.Explain(it.Cause) != "" {
		changes[0].Lines = []string{fmt.Sprintf("%s: %s", it.Reason, advice.Explain(it.Cause))}
	}
	compare := func(heading string, old, now git.File) {
		if old.IsFile() && old.ID != now.ID {
			changes = append(changes, Change{heading, textdiff.Marked(store.Doc(old).Text, store.Doc(now).Text)})
		}
	}
	compare("Its own text has changed:", store.Find(pin, cmp.Or(it.Facts.PinPath, path)), store.Find(pool.Tip, path))
	var watched []string
	for _, lapse := range claims.Changed(store.At(pin), pool.Snapshot(), it.Ties.Watch) {
		if lapse.Name == "" {
			watched = append(watched, lapse.Path)
		} else {
			watched = append(watched, lapse.Path+"#"+lapse.Name)
		}
	}
	watched = plain.Union(watched)
	if watched != nil {
		heading := fmt.Sprintf("Watched files have changed (git diff %s %s):", pin.Short(), pool.Tip.Short())
		changes = append(changes, Change{heading, watched})
	}
	for _, source := range it.Facts.Lineage {
		compare("Its source "+source+" has changed:", store.Find(pin, source), store.Find(pool.Tip, source))
	}
	return changes
}
