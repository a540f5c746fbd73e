package commit

import (
	"os"
	"slices"

	"poolgit/internal/plain"
)

// IncludeSources commits, with an item, the uncommitted files that it rests on.
func (c *Change) IncludeSources(name string) {
	seen := map[string]bool{name: true}
	for queue := []string{name}; len(queue) > 0 && c.err == nil; queue = queue[1:] {
		for _, source := range c.w.Policy.ResolveAll(queue[0], c.Doc(queue[0]).Sources) {
			if versions := c.w.Pool.Versions(source); len(versions) > 0 {
				source = versions[0].Path // as it is spelt on disk
			}
			info, err := os.Lstat(c.w.Repo.File(source))
			if seen[source] || err != nil || !info.Mode().IsRegular() {
				continue // the gate says what is wrong with it
			}
			seen[source] = true
			f := c.file(source)
			free := !c.w.Policy.Place(source).Gated()
			switch {
			case f.named && (f.planned || !free) || f.committed():
			case free:
				f.planned = true
				f.source = true
			default:
				c.Fail(Refuse("its source %s is gated and has uncommitted changes; "+
					"commit them first, with their own warrant", plain.Line(source)))
			}
			if free {
				queue = append(queue, source)
			}
		}
	}
}

// setAsidePrivate takes out of the commit, and returns, the ignored notes that were only
// repointed. What an agent captured must neither be published by a move nor stand in its way.
func (c *Change) setAsidePrivate() []string {
	private, err := c.w.Repo.Ignored(slices.DeleteFunc(c.paths(), func(name string) bool {
		f := c.files[name]
		return f.named || f.source || f.head.Exists() || !f.was.Exists || !c.w.Policy.Place(name).Free()
	}))
	c.Fail(err)
	for _, name := range private {
		c.files[name].planned = false
	}
	return private
}
