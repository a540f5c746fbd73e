package install

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"poolgit/internal/disk"
)

// A hook that is a shell script gets a marked block at its top, and so keeps its
// name and place. Any other hook is renamed, and run by a script of ours.
const (
	blockStart = "# >>> poolgit: `poolgit hooks uninstall` removes this block\n"
	blockEnd   = "# <<< poolgit\n"
	shebang    = "#!/bin/sh\n"
	keptSuffix = ".before-poolgit"
	linkSuffix = ".before-poolgit-links"
	runKept    = `for poolgit_kept in "$0` + linkSuffix + `/${0##*/}" "$0` + keptSuffix + `"; do
	if [ -x "$poolgit_kept" ]; then exec "$poolgit_kept" "$@"; fi
done
`
)

// cutBlock splits a script into our block, which is empty if it has none, and the rest.
func cutBlock(script []byte) (rest []byte, block string) {
	before, tail, opened := bytes.Cut(script, []byte(blockStart))
	code, after, closed := bytes.Cut(tail, []byte(blockEnd))
	if !opened || !closed {
		return script, ""
	}
	return slices.Concat(before, after), blockStart + string(code) + blockEnd
}

// hasBlock reports whether file is a script, and not a link to one, with our block in it.
func hasBlock(file string) bool {
	info, err := os.Lstat(file)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	script, _ := os.ReadFile(file) // We can read whatever we wrote.
	_, block := cutBlock(script)
	return block != ""
}

func withBlock(files []string) []string {
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !hasBlock(file) })
}

func isShell(firstLine []byte) bool {
	return slices.ContainsFunc(strings.Fields(string(firstLine)), func(word string) bool {
		return slices.Contains([]string{"sh", "bash", "dash", "zsh", "ksh"}, filepath.Base(word))
	})
}

// addBlock makes the hook at file run the shell code first. With sourced, as under
// husky, the file is shell code whatever its first line and mode say.
func addBlock(file, code string, sourced bool) error {
	block := blockStart + code + blockEnd
	info, err := os.Lstat(file)
	if errors.Is(err, fs.ErrNotExist) {
		return disk.Write(file, []byte(shebang+block), 0o755)
	}
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return wrap(file, block)
	}
	script, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	script, oldBlock := cutBlock(script)
	top := 0
	if bytes.HasPrefix(script, []byte("#!")) {
		top = bytes.IndexByte(script, '\n') + 1
	}
	editable := oldBlock != "" || sourced || disk.Executable(info) && isShell(script[:top])
	if !editable {
		return wrap(file, block)
	}
	perm := info.Mode().Perm()
	if !sourced && !disk.Executable(info) {
		perm |= 0o111 // This is our own hook, which had been switched off.
	}
	return disk.WriteWithMode(file, slices.Concat(script[:top], []byte(block), script[top:]), perm)
}

// wrap renames a hook, and puts a script in its place that runs the block and then the hook.
func wrap(file, block string) error {
	if disk.Exists(file + keptSuffix) {
		return errors.New(file + keptSuffix + " is in the way; remove it, or merge it with " + file)
	}
	if err := os.Rename(file, file+keptSuffix); err != nil {
		return err
	}
	if err := disk.Write(file, []byte(shebang+block+runKept), 0o755); err != nil {
		return errors.Join(err, os.Rename(file+keptSuffix, file))
	}
	kept, _ := os.ReadFile(file + keptSuffix) // A broken link runs nothing.
	if runtime.GOOS != "windows" && regexp.MustCompile(readsOwnName).Match(kept) {
		return linkByName(file)
	}
	return nil
}

// readsOwnName finds the idioms of a script that serves several hooks.
const readsOwnName = `(?i)basename|0##\*/|FindBin::Script|(argv\[0\]|__file__)\)\.(name|stem)`

// linkByName makes a folder of links in which a renamed hook has its old name and its old neighbours.
func linkByName(file string) error {
	neighbours, err := os.ReadDir(filepath.Dir(file))
	if err != nil {
		return err
	}
	links := file + linkSuffix
	if err := os.RemoveAll(links); err != nil {
		return err
	}
	if err := os.Mkdir(links, 0o777); err != nil {
		return err
	}
	for _, entry := range neighbours {
		target := entry.Name()
		if target == filepath.Base(file) {
			target += keptSuffix
		}
		if err := os.Symlink(filepath.Join("..", target), filepath.Join(links, entry.Name())); err != nil {
			return err
		}
	}
	return nil
}

// removeBlock undoes addBlock.
func removeBlock(file string) error {
	info, err := os.Lstat(file)
	if err != nil {
		return err
	}
	script, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	rest, _ := cutBlock(script)
	switch string(rest) {
	case shebang:
		return os.Remove(file)
	case shebang + runKept:
		return unwrap(file)
	}
	return disk.WriteWithMode(file, rest, info.Mode().Perm())
}

// unwrap undoes wrap.
func unwrap(file string) error {
	if err := os.RemoveAll(file + linkSuffix); err != nil {
		return err
	}
	if !disk.Exists(file + keptSuffix) {
		return os.Remove(file)
	}
	return os.Rename(file+keptSuffix, file)
}
