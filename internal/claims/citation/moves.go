package citation

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"poolgit/internal/git"
)

// maxCandidates is how many of a commit's new files are compared with one that it removed.
const maxCandidates = 64

// successor returns the name that took the place of a broken citation's, and where it broke.
func (c *checker) successor(f *fall) (string, Site) {
	if f.kind != Path {
		return c.renamed(f)
	}
	site := Site{Path: f.site.Path}
	now := f.need.matched(f.site.Path)
	for st := f.step; st != nil && now != "" && !c.exists(c.tip, now); st = st.next {
		if st == f.step || removesFrom(st, now) && !c.exists(st.commit, now) {
			now = c.movedPath(st, now)
		}
	}
	if now == "" || !c.exists(c.tip, now) {
		return "", site
	}
	if strings.HasSuffix(f.name, "/") {
		now += "/"
	}
	return now, site
}

func removesFrom(st *step, name string) bool {
	inside := need{target: target{name: name}, exact: true}
	removes := func(c git.Change) bool { return !c.New.Exists() && inside.matched(c.Path) != "" }
	return slices.ContainsFunc(st.changes, removes)
}

// movedPath returns where a step moved a file, or most of the files of a folder.
func (c *checker) movedPath(st *step, name string) string {
	const sample = 24
	move := git.Move{From: name}
	for _, change := range st.changes {
		if move.Holds(change.Path) && !change.New.Exists() && move.Files < sample {
			move.Add(change.Path, c.movedFile(st, before(change)))
		}
	}
	return move.Destination()
}

// movedFile returns the new file that has at least half of a removed one's lines, which is how Git
// tells a rename. Git itself cannot be asked, because a draft exists only in this program.
func (c *checker) movedFile(st *step, old git.File) string {
	candidates := candidatesFor(st, old)
	if len(candidates) == 0 || !old.IsFile() {
		return ""
	}
	if candidates[0].ID == old.ID {
		return candidates[0].Path
	}
	candidates = within(c.store, append(candidates, old), func(string) int { return maxCode })
	last := len(candidates) - 1
	if last < 1 || candidates[last] != old {
		return ""
	}
	candidates = candidates[:last]
	data, _ := c.store.Blob(old.ID)
	lines := map[string]bool{}
	for line := range bytes.Lines(data) {
		lines[string(bytes.TrimSpace(line))] = true
	}
	likeness := map[string]float64{}
	readAll(c.store, candidates, func(f git.File, other []byte) {
		shared := 0
		for line := range bytes.Lines(other) {
			if lines[string(bytes.TrimSpace(line))] {
				shared += len(line)
			}
		}
		likeness[f.Path] = float64(shared) / float64(max(len(data), len(other), 1))
	})
	best := slices.MaxFunc(candidates, func(a, b git.File) int {
		return cmp.Compare(likeness[a.Path], likeness[b.Path])
	})
	if likeness[best.Path] < 0.5 {
		return ""
	}
	return best.Path
}

// candidatesFor returns the files that a step added, those most likely to be the old one first.
func candidatesFor(st *step, old git.File) []git.File {
	var added []git.File
	for _, change := range st.changes {
		if !change.Old.Exists() && change.New.IsFile() {
			added = append(added, after(change))
		}
	}
	rank := func(f git.File) int {
		rank := 0
		for _, alike := range []bool{
			f.ID == old.ID, path.Base(f.Path) == path.Base(old.Path),
			path.Dir(f.Path) == path.Dir(old.Path), path.Ext(f.Path) == path.Ext(old.Path),
		} {
			rank *= 2
			if alike {
				rank++
			}
		}
		return rank
	}
	slices.SortStableFunc(added, func(a, b git.File) int { return rank(b) - rank(a) })
	return added[:min(len(added), maxCandidates)]
}

// readyRenames fetches what a partial clone needs in order to find the successors.
func (c *checker) readyRenames(falls []*fall) {
	if !c.store.Partial() {
		return
	}
	var files []git.File
	for _, f := range falls {
		if f.kind != Path {
			files = append(files, after(f.site), c.store.Find(c.tip, f.site.Path))
		}
		for _, change := range f.touched(f.step) {
			if !change.New.Exists() {
				files = append(append(files, before(change)), candidatesFor(f.step, before(change))...)
			}
		}
	}
	files = slices.DeleteFunc(files, func(f git.File) bool { return !f.IsFile() })
	c.store.Ready(idsOf(files))
}
