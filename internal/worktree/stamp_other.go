//go:build !unix

package worktree

import (
	"os"
	"path/filepath"
)

// A statter stats the files of one folder.
type statter struct{ dir string }

func openStatter(dir string) (statter, error) { return statter{dir}, nil }

func (statter) close() {}

func (s statter) stat(name string) (stat, error) {
	info, err := os.Lstat(filepath.Join(s.dir, name))
	if err != nil {
		return stat{}, err
	}
	modified := info.ModTime().UnixNano()
	return stat{size: info.Size(), modified: modified, changed: modified, regular: info.Mode().IsRegular()}, nil
}
