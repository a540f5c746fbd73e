package standing

import (
	"cmp"
	"time"

	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/snapshot"
)

// Locate finds the commit that Open would read, and reads nothing more. The pool has no items. The caller closes it.
func Locate(repo *git.Repo, at string) (*Pool, error) {
	p := &Pool{Repo: repo, Archive: snapshot.NewArchive(repo)}
	if err := p.locate(at); err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

// OpenToStart is Open for a writer that is about to commit a first policy. Nothing before that commit
// is part of the pool, so where there is no policy yet, the history is not read and the pool has no items.
func OpenToStart(repo *git.Repo, options Options) (*Pool, error) {
	p := newPool(newUpdater(snapshot.NewArchive(repo)), cmp.Or(options.Now, item.DateOf(time.Now())))
	if p.locate("") != nil || p.Archive.Pools(p.Tip, p.Head).Defaults == nil {
		p.Close()
		return Open(repo, options)
	}
	p.updater.unread = p.Head
	p.record = new(record)
	return p, nil
}
