package settings

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"poolgit/internal/disk"
)

// maxBytes is the size of the largest settings file that is edited.
const maxBytes = 8 << 20

// A Change is the new content of a settings file.
type Change struct {
	Path string // from the repository root
	Data []byte // empty if nothing is left, and the file goes

	file string // on disk, behind any link
	perm fs.FileMode
	link bool
}

// read returns a file as it is. It follows no link out of the project, which
// would change the settings of other projects too.
func read(root, path string) (Change, error) {
	c := Change{Path: path, file: filepath.Join(root, filepath.FromSlash(path)), perm: 0o666}
	project, err := os.OpenRoot(root)
	if err != nil {
		return c, err
	}
	defer project.Close()
	info, err := project.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return c, nil
	case err != nil:
		return c, err
	case info.Size() > maxBytes:
		return c, errors.New("it is over the limit of 8 MiB")
	}
	target, err := filepath.EvalSymlinks(c.file)
	if err != nil {
		return c, err
	}
	c.link = target != c.file
	c.file = target
	c.perm = info.Mode().Perm()
	c.Data, err = project.ReadFile(path)
	if bytes.IndexByte(c.Data, 0) >= 0 {
		return c, errors.New("it is saved as UTF-16, or is not text; save it as UTF-8")
	}
	return c, err
}

// byteOrderMark begins a file that some editors on Windows have saved. It is kept.
const byteOrderMark = "\ufeff"

// text returns the content without a byte order mark.
func (c Change) text() []byte { return bytes.TrimPrefix(c.Data, []byte(byteOrderMark)) }

// to returns the change that gives the file a new text.
func (c Change) to(text []byte) Change {
	if len(text) > 0 && bytes.HasPrefix(c.Data, []byte(byteOrderMark)) {
		text = append([]byte(byteOrderMark), text...)
	}
	c.Data = text
	return c
}

// Removes reports whether the change deletes its file.
func (c Change) Removes() bool { return len(c.Data) == 0 }

// Apply makes the change.
func (c Change) Apply() error {
	if !c.Removes() {
		return disk.Write(c.file, c.Data, c.perm)
	}
	if c.link {
		return disk.Write(c.file, blank(c.Path), c.perm)
	}
	if err := os.Remove(c.file); err != nil {
		return err
	}
	_ = os.Remove(filepath.Dir(c.file)) // The folder stays if anything else is in it.
	return nil
}

// blank returns a settings file that sets nothing.
func blank(path string) []byte {
	if filepath.Ext(path) == ".json" {
		return []byte("{}\n")
	}
	return nil
}

// newline returns the line end that a text uses.
func newline(text []byte) string {
	if bytes.Contains(text, []byte("\r\n")) {
		return "\r\n"
	}
	return "\n"
}
