package commit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"poolgit/internal/claims"
	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/provenance"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
)

// A Change is a planned commit. Planning touches nothing. After an error its
// methods do nothing, and Commit returns that error.
type Change struct {
	// Extend starts as that of the Writer's Options.
	Extend func(c *Change, after *standing.Pool) error
	// Subject is the first line of the commit's message.
	Subject string

	w        *Writer
	warrant  string
	files    map[string]*file
	ratifies map[string]bool
	approves []gate.Awaited
	carried  map[string]string // the new path of each file that another takes the place of
	revised  map[string]bool   // the items that get new words
	shown    []string          // the items whose standing is reported
	linking  map[string]string // the files whose links are checked, and where each was written
	notes    []string
	checked  []claims.Fingerprint // of the items that it ratifies
	private  []string             // the targets for which StayPrivate was true
	steps    int                  // how many writes and removals were planned
	err      error
}

// A file is one path that a change has looked at.
type file struct {
	was, will Content
	head      git.Entry
	planned   bool           // it goes into the commit
	named     bool           // the user named it, so it may be uncommitted or ignored
	source    bool           // it is committed as it is, because an item rests on it
	capture   *standing.Item // the private or shared capture that stands at the path, in place of a file
	discarded bool           // it is removed even if it has uncommitted edits
	captured  bool           // its new content may exist nowhere else
}

// committed reports whether HEAD holds the file as it lies on disk.
func (f *file) committed() bool { return holds(f.was, f.head) }

// Change starts planning a commit. With no warrant it can only make free changes.
func (w *Writer) Change(subject, warrant string) *Change {
	c := &Change{
		Extend:   w.options.Extend,
		Subject:  subject,
		w:        w,
		warrant:  warrant,
		files:    map[string]*file{},
		ratifies: map[string]bool{},
		carried:  map[string]string{},
		linking:  map[string]string{},
		revised:  map[string]bool{},
	}
	if warrant != "" && !provenance.ParseMessage(c.message()).Valid() {
		c.Fail(Refuse("--warrant %q gives no grounds; say why the change holds, as in --warrant %q",
			warrant, "load test passed"))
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
		was, err := OnDisk(c.w.Repo, name)
		c.Fail(err)
		f = &file{was: was, will: was, head: c.w.Head().File(name).Entry}
		c.files[name] = f
		c.loadCapture(name, f)
	}
	return f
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
	f.will = Content{true, data, f.was.Perm}
	f.planned = true
	c.steps++
}

// Capture plans a new file whose content may exist nowhere else. If the program is killed, the file stays.
func (c *Change) Capture(name string, data []byte) {
	c.Write(name, data)
	c.file(name).captured = true
}

// Copy plans a file with the content and the mode of another.
func (c *Change) Copy(from, to string) {
	c.Write(to, nil)
	c.files[to].will = c.Read(from)
}

// Remove plans a file's removal.
func (c *Change) Remove(name string) {
	f := c.file(name)
	f.will = Content{}
	f.planned = true
	c.steps++
}

// Discard plans the removal of a committed file, and of any uncommitted edits to it.
func (c *Change) Discard(name string) {
	c.Name(name)
	c.Remove(name)
	c.file(name).discarded = true
}

// Name records that the user named a file. Such a file may be ignored or have
// uncommitted edits; if the change removes or replaces it, it is committed first.
func (c *Change) Name(name string) { c.file(name).named = true }

// Ratify adds a Ratifies line for a path or a folder.
func (c *Change) Ratify(name string) { c.ratifies[name] = true }

// Warranted reports whether the change has a warrant.
func (c *Change) Warranted() bool { return c.warrant != "" }

// Carry records that a file takes the place of another. The sound items that rested on the old one are ratified.
func (c *Change) Carry(from, to string) { c.carried[from] = to }

// Carried returns the new path for each path that was given to Carry.
func (c *Change) Carried() map[string]string { return c.carried }

// Revise records that an item gets new words. What rested on the old ones is left to lapse.
func (c *Change) Revise(name string) { c.revised[name] = true }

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

// Doc parses a file as the change would leave it.
func (c *Change) Doc(name string) *item.Doc { return item.Parse(name, c.Read(name).Data) }

// paths returns the paths that go into the commit.
func (c *Change) paths() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(c.files)), func(name string) bool {
		f := c.files[name]
		return !f.planned || !f.was.Exists && !f.will.Exists && !f.head.Exists()
	})
}

func (c *Change) message() string {
	lines := []string{plain.Short(provenance.MessageText(c.Subject), 120)}
	if c.warrant != "" {
		lines = append(lines, "")
		lines = append(lines, c.warrantLines()...)
		for _, name := range slices.Sorted(maps.Keys(c.ratifies)) {
			lines = append(lines, provenance.RatifiesLine(name))
		}
		if line := claims.MessageLine(c.checked); line != "" {
			lines = append(lines, line)
		}
	}
	if c.approves != nil {
		lines = append(lines, "")
		lines = append(lines, c.approvalLines()...)
	}
	return strings.Join(lines, "\n") + "\n"
}

// RequireScope refuses a push item that does not say where it applies.
func (c *Change) RequireScope(name string) {
	if c.w.Policy.Place(name).Shelf == tiers.Push && c.err == nil && !c.Doc(name).Scope.Declared() {
		c.Fail(Refuse("%s would enter every slice, so it must say where it applies; "+
			"add --scope always, path=GLOB, actor=NAME or tag=NAME", plain.Line(name)))
	}
}
