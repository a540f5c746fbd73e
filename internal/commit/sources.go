package commit

import (
	"os"

	"poolgit/internal/plain"
	"poolgit/internal/standing"
)

// IncludeSources commits, with an item, the uncommitted files and the captures that it rests on.
func (c *Change) IncludeSources(name string) { c.include(name, false) }

// IncludeShared is IncludeSources for shared captures alone.
func (c *Change) IncludeShared(name string) { c.include(name, true) }

func (c *Change) include(name string, onlyShared bool) {
	seen := map[string]bool{name: true}
	for queue := []string{name}; len(queue) > 0 && c.err == nil && c.private == nil; queue = queue[1:] {
		citer := queue[0]
		for _, source := range c.w.Policy.ResolveAll(citer, c.Doc(citer).Sources) {
			if versions := c.w.Pool.Versions(source); len(versions) > 0 {
				source = versions[0].Path // as it is spelt on disk
			}
			info, err := os.Lstat(c.w.Repo.File(source))
			if seen[source] || (err != nil || !info.Mode().IsRegular()) && c.w.CaptureAt(source) == nil {
				continue // the gate says what is wrong with it
			}
			// What somebody else wrote must not draw this user's files into a commit.
			if (onlyShared || c.Shared(citer)) && !c.Shared(source) {
				continue
			}
			seen[source] = true
			if c.includeSource(source, citer == name && c.w.Policy.Place(name).Gated()) {
				queue = append(queue, source)
			}
		}
	}
}

// includeSource plans one source, and reports whether its own sources must follow. needed says that the gate would
// refuse the commit without this source.
func (c *Change) includeSource(source string, needed bool) bool {
	f := c.file(source)
	free := !c.w.Policy.Place(source).Gated()
	switch {
	case f.named && (f.planned || !free) || f.committed():
	case f.from(standing.FromPrivate) && !f.named && needed:
		c.Fail(Refuse("its source %s is private; read it, and if it may be published, name it too, with --source %s",
			plain.Line(source), plain.Arg(source)))
	case f.from(standing.FromPrivate) && !f.named:
		c.Note("the source %s is private and stays so; nobody else can read it", source)
		return false
	case free:
		f.planned = true
		f.source = true
	default:
		c.Fail(Refuse("its source %s is gated and has uncommitted changes; "+
			"commit them first, with their own warrant", plain.Line(source)))
	}
	return free
}
