package standing

import (
	"poolgit/internal/git"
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
