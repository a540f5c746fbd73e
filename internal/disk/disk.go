// Package disk writes files so that each appears whole or not at all.
package disk

import (
	"crypto/rand"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// Write replaces the file at path in one step, making its folder if need be.
// The umask applies to perm.
func Write(path string, data []byte, perm fs.FileMode) error {
	return place(path, data, perm, os.Rename)
}

// WriteWithMode is like Write, but the file gets exactly the mode perm, whatever the umask.
func WriteWithMode(path string, data []byte, perm fs.FileMode) error {
	return place(path, data, perm, func(scratch, path string) error {
		_ = os.Chmod(scratch, perm) // some file systems have no modes
		return os.Rename(scratch, path)
	})
}

// Create is Write for a file that must be new; otherwise it returns fs.ErrExist.
func Create(path string, data []byte) error {
	return place(path, data, 0o666, func(scratch, path string) error {
		if Exists(path) {
			return fs.ErrExist
		}
		return os.Rename(scratch, path)
	})
}

func place(path string, data []byte, perm fs.FileMode, move func(scratch, path string) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	scratch := filepath.Join(filepath.Dir(path), scratchPrefix(path)+rand.Text()[:10]+".tmp")
	err := os.WriteFile(scratch, data, perm)
	if err == nil {
		err = move(scratch, path)
	}
	if err != nil {
		_ = os.Remove(scratch) // it may never have been made
		var failed *fs.PathError
		if errors.As(err, &failed) {
			failed.Path = path
		}
	}
	return err
}

// scratchPrefix begins the names under which a file is written. A dotfile is never an item.
func scratchPrefix(path string) string {
	return fmt.Sprintf(".poolgit-%08x-", crc32.ChecksumIEEE([]byte(filepath.Base(path))))
}

// Sweep removes what killed writes to those paths left behind.
func Sweep(paths []string) {
	prefixes := map[string][]string{}
	for _, path := range paths {
		prefixes[filepath.Dir(path)] = append(prefixes[filepath.Dir(path)], scratchPrefix(path))
	}
	for dir, ours := range prefixes {
		entries, _ := os.ReadDir(dir) // it may never have been made
		for _, entry := range entries {
			name := entry.Name()
			begins := func(prefix string) bool { return strings.HasPrefix(name, prefix) }
			if name[0] == '.' && slices.ContainsFunc(ours, begins) {
				_ = os.Remove(filepath.Join(dir, name)) // it is only litter
			}
		}
	}
}

// Exists reports whether there is anything at path, even a broken link.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Executable reports whether Git would run a file as a hook.
func Executable(info fs.FileInfo) bool { return runtime.GOOS == "windows" || info.Mode()&0o111 != 0 }
