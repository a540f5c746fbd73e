package standing

import (
	"poolgit/internal/git"
	"poolgit/internal/snapshot"
)

// TipOf returns the commit that Open would read gated items from, without reading any of them.
// It is empty where Open would fail.
func TipOf(repo *git.Repo) git.ID {
	p := &Pool{Repo: repo, Archive: snapshot.NewArchive(repo)}
	defer p.Archive.Close()
	if err := p.locate(""); err != nil {
		return ""
	}
	return p.Tip
}
