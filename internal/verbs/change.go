package verbs

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/provenance"
	"poolgit/internal/standing"
	"poolgit/internal/worktree"
)

// A Change is a planned commit. Planning touches nothing. After an error its
// methods do nothing, and Commit returns that error.
type Change struct {
	// Extend starts as that of the Writer's Options.
	Extend func(c *Change, after *standing.Pool) error

	w        *Writer
	subject  string
	warrant  string
	files    map[string]*file
	ratifies map[string]bool
	carried  map[string]string // what was moved or replaced, and by what; sound items that rested on it are ratified
	revised  map[string]bool   // what rested on these is left to lapse
	shown    []string          // the items whose standing is reported
	notes    []string
	steps    int // how many writes and removals were planned
	err      error
}

// A Content is a file as it lies on disk, or as it will.
type Content struct {
	Exists bool
	Data   []byte
	Perm   fs.FileMode // zero for a new file, whose mode the umask sets
}

// A file is one path that a change has looked at.
type file struct {
	was, will Content
	head      git.Entry
	planned   bool // it goes into the commit
	named     bool // the user named it, so it may be uncommitted or ignored
	source    bool // it is committed as it is, because an item rests on it
	captured  bool // its new content may exist nowhere else
}

// committed reports whether HEAD holds the file as it lies on disk.
func (f *file) committed() bool { return holds(f.was, f.head) }

func holds(c Content, entry git.Entry) bool {
	return c.Exists == entry.Exists() && (!c.Exists || worktree.Holds(c.Data, entry.ID))
}

// Change starts planning a commit. With no warrant it can only make free changes.
func (w *Writer) Change(subject, warrant string) *Change {
	c := &Change{
		Extend: w.options.Extend, w: w, subject: subject, warrant: warrant,
		files: map[string]*file{}, ratifies: map[string]bool{}, carried: map[string]string{}, revised: map[string]bool{},
	}
	if warrant != "" && !provenance.ParseMessage(c.message()).Valid() {
		c.Fail(Refuse("--warrant %q gives no grounds; say why the change holds, as in --warrant \"load test passed\"", warrant))
	}
	return c
}

// Fail makes the change fail with err, if that is its first error.
func (c *Change) Fail(err error) { c.err = cmp.Or(c.err, err) }

// Note adds a remark for the user.
func (c *Change) Note(format string, args ...any) {
	c.notes = append(c.notes, fmt.Sprintf(format, args...))
}

func (c *Change) file(name string) *file {
	f := c.files[name]
	if f == nil {
		was, err := onDisk(c.w.Repo, name)
		c.Fail(err)
		f = &file{was: was, will: was, head: c.w.head().File(name).Entry}
		c.files[name] = f
	}
	return f
}

// onDisk reads a regular file of the work tree, which no link may lead to.
func onDisk(repo *git.Repo, name string) (Content, error) {
	if !filepath.IsLocal(name) || slices.Contains(strings.Split(plain.Fold(name), "/"), ".git") {
		return Content{}, fmt.Errorf("%s lies outside the work tree", plain.Line(name))
	}
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if info, err := os.Lstat(repo.File(dir)); err == nil && !info.IsDir() {
			return Content{}, Refuse("%s is a link or a file, where a folder is needed", plain.Line(dir))
		}
	}
	info, err := os.Lstat(repo.File(name))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Content{}, nil
	case err != nil:
		return Content{}, err
	case !info.Mode().IsRegular():
		return Content{}, Refuse("%s is a folder or a link, where a file is needed", plain.Line(name))
	}
	data, err := os.ReadFile(repo.File(name))
	return Content{true, data, info.Mode().Perm()}, err
}

// Read returns a file as the change would leave it.
func (c *Change) Read(name string) Content { return c.file(name).will }

// Taken reports whether HEAD, the work tree or the change has a file at the path.
func (c *Change) Taken(name string) bool {
	f := c.file(name)
	return f.will.Exists || f.head.Exists() && !f.planned
}

// Write plans a file's new content. Unless the user named the file, it must have no uncommitted edits.
func (c *Change) Write(name string, data []byte) {
	f := c.file(name)
	f.will, f.planned = Content{true, data, f.was.Perm}, true
	c.steps++
}

// Remove plans a file's removal.
func (c *Change) Remove(name string) {
	f := c.file(name)
	f.will, f.planned = Content{}, true
	c.steps++
}

// Name records that the user named a file. Such a file may be ignored or have
// uncommitted edits; if the change removes or replaces it, it is committed first.
func (c *Change) Name(name string) { c.file(name).named = true }

// Ratify adds a Ratifies line for a path or a folder.
func (c *Change) Ratify(name string) { c.ratifies[name] = true }

// Show asks for the standing of an item in the Outcome.
func (c *Change) Show(name string) { c.shown = append(c.shown, name) }

// Edit plans a change to a Markdown file's frontmatter.
func (c *Change) Edit(name string, edit func(*item.Editor)) {
	e := item.Edit(name, c.Read(name).Data)
	edit(e)
	data, err := e.Bytes()
	if err != nil {
		c.Fail(Refusal(err.Error()))
		return
	}
	c.Write(name, data)
}

// doc parses a file as the change would leave it.
func (c *Change) doc(name string) *item.Doc { return item.Parse(name, c.Read(name).Data) }

// IncludeSources commits, with an item, the uncommitted files that it rests on.
func (c *Change) IncludeSources(name string) {
	seen := map[string]bool{name: true}
	for queue := []string{name}; len(queue) > 0 && c.err == nil; queue = queue[1:] {
		for _, source := range c.w.Policy.ResolveAll(queue[0], c.doc(queue[0]).Sources) {
			if versions := c.w.Pool.Versions(source); len(versions) > 0 {
				source = versions[0].Path // as it is spelt on disk
			}
			if info, err := os.Lstat(c.w.Repo.File(source)); seen[source] || err != nil || !info.Mode().IsRegular() {
				continue // the gate says what is wrong with it
			}
			seen[source] = true
			f, free := c.file(source), !c.w.Policy.Place(source).Gated()
			switch {
			case f.named && (f.planned || !free) || f.committed():
			case free:
				f.planned, f.source = true, true
			default:
				c.Fail(Refuse("its source %s is gated and has uncommitted changes; commit them first, with their own warrant", plain.Line(source)))
			}
			if free {
				queue = append(queue, source)
			}
		}
	}
}

// paths returns the paths that go into the commit.
func (c *Change) paths() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(c.files)), func(name string) bool {
		f := c.files[name]
		return !f.planned || !f.was.Exists && !f.will.Exists && !f.head.Exists()
	})
}

func (c *Change) message() string {
	lines := []string{plain.Short(provenance.MessageText(c.subject), 120)}
	if c.warrant != "" {
		lines = append(lines, "", provenance.WarrantLine(c.warrant))
		for _, name := range slices.Sorted(maps.Keys(c.ratifies)) {
			lines = append(lines, provenance.RatifiesLine(name))
		}
	}
	return strings.Join(lines, "\n") + "\n"
}
