package commit

import (
	"path"
	"strings"

	"poolgit/internal/git"
	"poolgit/internal/plain"
)

// checkIndex refuses a change that would sweep up or drop work that is not its own.
func (c *Change) checkIndex() (map[string]git.Staged, error) {
	paths := c.paths()
	index, err := c.w.Repo.Index(paths)
	if err != nil {
		return nil, err
	}
	var untracked []string
	for _, name := range paths {
		f := c.files[name]
		staged := index[name]
		intentToAdd := holds(Content{Exists: true}, staged.Entry)
		switch {
		case staged.Sparse && !f.was.Exists:
			return nil, c.w.Absent(name)
		case staged.Sparse: // Git would leave it out of the commit
			return nil, Refuse("%s is marked skip-worktree; run `git update-index --no-skip-worktree %s` first",
				plain.Line(name), plain.Arg(name))
		case staged.ID != f.head.ID && staged.Exists() && !holds(f.was, staged.Entry) && !intentToAdd:
			return nil, Refuse("%s has staged changes that differ from the file; commit or unstage them first",
				plain.Line(name))
		case f.source && f.capture != nil:
		case f.source && !f.named && !staged.Exists():
			untracked = append(untracked, name)
		case !f.named && !f.source && !f.committed():
			return nil, Refuse("%s must be rewritten too, but has uncommitted changes; commit or stash them first",
				plain.Line(name))
		}
	}
	ignored, err := c.w.Repo.Ignored(untracked)
	if len(ignored) > 0 {
		return nil, Refuse("the source %s is ignored by Git; read it, and if it may be shared, take it in:\n"+
			"    git add -f -- %s", plain.Line(ignored[0]), args(ignored))
	}
	return index, err
}

// Absent refuses a file that is needed on disk and is not there.
func (w *Writer) Absent(name string) error {
	index, err := w.Repo.Index([]string{name})
	switch {
	case err != nil:
		return err
	case index[name].Sparse:
		return Refuse("%s lies outside the sparse checkout; run `git sparse-checkout add %s` first",
			plain.Line(name), plain.Arg(path.Dir(name)))
	}
	return Refuse("%s is not in this work tree; check it out, or merge the trunk, first", plain.Line(name))
}

func args(paths []string) string {
	quoted := make([]string, len(paths))
	for i, name := range paths {
		quoted[i] = plain.Arg(name)
	}
	return strings.Join(quoted, " ")
}

// checkLetterCase refuses a new item that macOS and Windows would take for another.
func (c *Change) checkLetterCase() {
	added := map[string]string{}
	for name, f := range c.files {
		if f.will.Exists && !f.was.Exists && !f.head.Exists() && !f.captured {
			added[plain.Fold(name)] = name
		}
	}
	for i := 0; i < len(c.w.Pool.Items) && len(added) > 0; i++ {
		other := c.w.Pool.Items[i].Path
		if name := added[plain.Fold(other)]; name != "" && name != other && c.Read(other).Exists {
			c.Fail(Refuse("%s would be the same file as %s on macOS and Windows; choose another name with --into",
				plain.Line(name), plain.Line(other)))
		}
	}
}
