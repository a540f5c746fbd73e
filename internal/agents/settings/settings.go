// Package settings registers poolgit in the project settings of an agent, and
// takes it out again. Every byte that is not poolgit's stays as it is, comments
// included. A second run changes nothing, and if one file is broken none is written.
package settings

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"poolgit/internal/agents"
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

// A file is one of an agent's settings files, and what poolgit keeps in it.
type file interface {
	path() string
	with(text []byte, flags []string) ([]byte, error)
	without(text []byte) ([]byte, error)
}

// Install plans to register the MCP server and the hooks. An actor fixes their situation.
func Install(root string, which []agents.Agent, actor string) ([]Change, error) {
	var flags []string
	if actor != "" {
		flags = []string{"--actor", actor}
	}
	return plan(root, which, func(f file, text []byte) ([]byte, error) { return f.with(text, flags) })
}

// Uninstall plans to remove what Install added.
func Uninstall(root string, which []agents.Agent) ([]Change, error) {
	return plan(root, which, file.without)
}

func plan(root string, which []agents.Agent, edit func(file, []byte) ([]byte, error)) ([]Change, error) {
	var changes []Change
	for _, agent := range which {
		for _, f := range filesOf(agent) {
			c, err := read(root, f.path())
			text, marked := bytes.CutPrefix(c.Data, []byte("\ufeff"))
			if err == nil {
				c.Data, err = edit(f, bytes.Clone(text))
			}
			if err != nil {
				return nil, fmt.Errorf("%s: %w; no file was changed", f.path(), err)
			}
			if bytes.Equal(c.Data, text) {
				continue
			}
			if marked && len(c.Data) > 0 {
				c.Data = append([]byte("\ufeff"), c.Data...)
			}
			changes = append(changes, c)
		}
	}
	return changes, nil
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
	c.file, c.perm, c.link = target, info.Mode().Perm(), target != c.file
	c.Data, err = project.ReadFile(path)
	return c, err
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
	_ = os.Remove(filepath.Dir(c.file)) // the folder stays if anything else is in it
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
