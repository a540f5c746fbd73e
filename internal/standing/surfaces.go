package standing

import (
	"os"
	"path"
	"path/filepath"
	"slices"

	"poolgit/internal/worktree"
)

// A surface can lie anywhere, but opening a pool looks only at the pool's folders,
// the repository root and the surfaces that the trunk has. These methods look further.

// NoticeSurfaces adds to Surfaces those of the files that are surfaces and are pending.
func (p *Pool) NoticeSurfaces(paths []string) error {
	p.noticeSurfaces(paths)
	return p.failure()
}

func (p *Pool) noticeSurfaces(paths []string) {
	listed := map[string]bool{}
	for _, s := range p.Surfaces {
		listed[s.Path] = listed[s.Path] || s.Reason == Pending
	}
	for _, name := range paths {
		place := p.Policy.Place(name)
		isSurface := place.Surface || place.Policy
		if p.changed == nil || !isSurface || listed[name] || p.scanned(name) {
			continue
		}
		if f, exists := worktree.Inspect(p.Repo, name, place); exists && f.Skip == "" && p.changed(f) {
			p.Surfaces = append(p.Surfaces, p.pending(f))
			listed[name] = true
		}
	}
	slices.SortStableFunc(p.Surfaces, byPath)
}

// NoticeSurfacesAbove looks in the folders from which an agent that works at those paths loads its files.
func (p *Pool) NoticeSurfacesAbove(paths []string) error {
	var files []string
	seen := map[string]bool{".": true}
	for _, name := range paths {
		for dir := path.Clean(name); filepath.IsLocal(dir) && !seen[dir]; dir = path.Dir(dir) {
			seen[dir] = true
			entries, _ := os.ReadDir(p.Repo.File(dir)) // it may be a file, or not be there yet
			for _, entry := range entries {
				files = append(files, dir+"/"+entry.Name())
			}
		}
	}
	return p.NoticeSurfaces(files)
}
