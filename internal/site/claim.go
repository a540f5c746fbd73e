package site

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// claim makes sure that writing the named files to a folder destroys nobody's work, and returns the
// pages of an earlier run that are not among them. A file is ours if its name and its first line say so.
func claim(dir string, names []string) (stale []string, err error) {
	info, err := os.Stat(dir)
	if err == nil && !info.IsDir() {
		return nil, inTheWay(dir)
	}
	folder := filepath.Join(dir, itemFolder)
	info, err = os.Lstat(folder)
	if err == nil && !info.IsDir() {
		return nil, inTheWay(folder)
	}
	wanted := make(map[string]bool, len(names))
	for _, name := range names {
		wanted[name] = true
		file := filepath.Join(dir, name)
		ours, err := isOurs(file)
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return nil, err
		case !ours:
			return nil, inTheWay(file)
		}
	}
	entries, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	namedLikeAPage := regexp.MustCompile(`^[a-z0-9-]+-[0-9a-f]{10}\.html$`)
	for _, entry := range entries {
		name := itemFolder + "/" + entry.Name()
		if wanted[name] || !namedLikeAPage.MatchString(entry.Name()) {
			continue
		}
		ours, err := isOurs(filepath.Join(dir, name))
		if err != nil {
			return nil, err
		}
		if ours {
			stale = append(stale, name)
		}
	}
	return stale, nil
}

// isOurs reports whether a file begins with one of the marks. An empty one is what an interrupted run leaves.
func isOurs(name string) (bool, error) {
	info, err := os.Lstat(name)
	if err != nil || !info.Mode().IsRegular() {
		return false, err
	}
	f, err := os.Open(name)
	if err != nil {
		return false, err
	}
	defer f.Close()
	start, err := io.ReadAll(io.LimitReader(f, int64(len(pageMark))))
	marked := func(mark string) bool { return strings.HasPrefix(string(start), strings.TrimSpace(mark)) }
	return len(start) == 0 || marked(pageMark) || marked(scriptMark), err
}

func inTheWay(name string) error {
	return fmt.Errorf("%s is in the way, and `poolgit site` did not write it; move it, or name another folder", name)
}
