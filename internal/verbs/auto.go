package verbs

import (
	"bytes"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"poolgit/internal/captures"
	"poolgit/internal/disk"
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
)

// join marks a private note's name with its series, and takes the place of an earlier
// note that it begins with. One that has been committed since is left alone.
func (n *Note) join(repo *git.Repo, series string) {
	ext := path.Ext(n.Path)
	ending := captures.SeriesEnding(series) + ext
	n.Path = strings.TrimSuffix(n.Path, ext) + ending
	entries, _ := os.ReadDir(filepath.Dir(n.private.File(n.Path))) // with no folder there is no earlier note
	for _, entry := range entries {
		name := path.Join(path.Dir(n.Path), entry.Name())
		if !strings.HasSuffix(name, ending) || disk.Exists(repo.File(name)) {
			continue
		}
		if earlier, err := n.private.Read(name); err == nil && len(earlier) > 0 && bytes.HasPrefix(n.Data, earlier) {
			n.Path = name
			n.extends = true
			return
		}
	}
}

// leaveOutForgotten cuts from a growing text the beginning that the user has had forgotten, and the title that
// was made from it. It reports whether anything is left.
func leaveOutForgotten(private *captures.Store, in *Input, meta *item.Meta) bool {
	rest := private.Unforgotten(in.Series, in.Data)
	if len(rest) < len(in.Data) {
		in.Data = rest
		meta.Title = "What followed a forgotten capture"
	}
	return len(bytes.TrimSpace(rest)) > 0
}

// savePrivately writes a note to the store of private captures, or parks it if that cannot be written.
func (n Note) savePrivately() error {
	if err := n.private.Write(n.Path, n.Data); err != nil {
		return n.private.Park(n.Path, n.Data)
	}
	return nil
}

// captureNamed returns the private or shared capture that a name on the command line means, or nil.
func (w *Writer) captureNamed(name string) *standing.Item {
	for _, spelling := range w.Pool.Spellings(name) {
		if it := w.CaptureAt(spelling); it != nil {
			return it
		}
	}
	return nil
}

// cite returns --source values with each capture under its path from the repository root,
// and lets those captures into the commit.
func (w *Writer) cite(values []string) []string {
	values = slices.Clone(values)
	for i, value := range values {
		name, fragment := tiers.CutFragment(value)
		if it := w.captureNamed(name); it != nil {
			values[i] = it.Path + fragment
			w.Cite(it.Path)
		}
	}
	return values
}

// privateIn returns the private captures in a folder that the user named.
func privateIn(pool *standing.Pool, folder string) []string {
	folders := tiers.NewPathSet(pool.Spellings(folder)...)
	var paths []string
	for _, it := range pool.Items {
		if it.Origin == standing.FromPrivate && folders.Covers(it.Path) {
			paths = append(paths, it.Path)
		}
	}
	return paths
}

// belowTier returns the path that an item keeps when it changes its tier. A capture leaves auto/ or shared/ behind.
func (w *Writer) belowTier(name string) string {
	if w.CaptureAt(name) != nil {
		return path.Base(name)
	}
	return w.Policy.Below(name)
}
