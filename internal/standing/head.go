package standing

import (
	"io"
	"time"

	"poolgit/internal/cache"
	"poolgit/internal/console"
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/snapshot"
)

// AtHead is AtCommit for the commit that someone is working on. It keeps a cache that follows that
// commit, so that each call costs only the commits since the last. Long work is reported to progress.
func AtHead(archive *snapshot.Archive, head git.ID, progress io.Writer) (*Pool, error) {
	suffix := cache.ForProgram("-at-head")
	u := newUpdater(archive)
	u.progress = func(what string) func(int, int) { return console.Progress(progress, what) }
	empty := newPool(u, item.DateOf(time.Now()))
	trunks := *u
	u.records.Name += suffix
	u.histories.Name += suffix
	u.citations.Name += suffix
	empty.record = u.records.Load()
	if empty.record == nil { // The trunk's cache gives a start.
		empty.record = trunks.records.Load()
		empty.history = trunks.histories.Load()
		if empty.record != nil {
			empty.record.citations = trunks.citations.Load()
		}
	}
	p, err := empty.AtCommit(head, nil)
	if err == nil && p.record != empty.record {
		u.store(p.record, p.history)
	}
	return p, err
}
