package provenance

import (
	"slices"

	"poolgit/internal/git"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
)

// Lineage returns a source and every file that it leads to through free files'
// sources, nearest first. Paths at which there is nothing have a zero entry.
func Lineage(s snapshot.Snapshot, source string) []git.File {
	files := []git.File{s.File(source)}
	seen := tiers.NewPathSet(source)
	for i := 0; i < len(files); i++ {
		if !s.Policy.Place(files[i].Path).Free() {
			continue
		}
		for _, next := range s.Sources(files[i]) {
			if !seen.Has(next) {
				seen.Add(next)
				files = append(files, s.File(next))
			}
		}
	}
	return files
}

// A Cut is a file behind an item that has lost something.
type Cut struct {
	Path string
	Loss Loss
}

// Cuts compares the files behind items between two commits. It compares each pair of
// versions once, however many items rest on it. The zero value is ready for use.
type Cuts struct{ known map[[2]git.File]Loss }

// Among returns those of a snapshot's files that have lost something in a later one.
func (c *Cuts) Among(files []git.File, from, to snapshot.Snapshot) []Cut {
	if c.known == nil {
		c.known = map[[2]git.File]Loss{}
	}
	var cuts []Cut
	for _, old := range files {
		now := to.File(old.Path)
		if now == old {
			continue
		}
		pair := [2]git.File{old, now}
		loss, compared := c.known[pair]
		if !compared {
			loss = Lost(from, now, old)
			c.known[pair] = loss
		}
		if loss.Any() {
			cuts = append(cuts, Cut{old.Path, loss})
		}
	}
	return cuts
}

// CutSources returns the sorted paths behind an item of one snapshot that have lost something in another.
func CutSources(f git.File, from, to snapshot.Snapshot) []string {
	var cuts Cuts
	var paths []string
	for _, source := range from.Sources(f) {
		for _, cut := range cuts.Among(Lineage(from, source), from, to) {
			paths = append(paths, cut.Path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
