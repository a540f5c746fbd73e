package hook

import (
	"bytes"
	"cmp"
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

// block wraps the shell code that runs the gate. Git gives the push hooks their
// input once, so the block hands it on to the rest of the script.
func block(name, gate string) string {
	code := "poolgit_gate() {\n" + gate + "}\n"
	if name == CommitMsg {
		return blockStart + code + `poolgit_gate "$@" || exit` + "\n" + blockEnd
	}
	return blockStart + code + `poolgit_input=$(cat)
printf '%s\n' "$poolgit_input" | poolgit_gate "$@" || exit
if [ -n "$poolgit_input" ]; then exec <<POOLGIT_INPUT
$poolgit_input
POOLGIT_INPUT
fi
` + blockEnd
}

// cutBlock returns a script without our block, and whether it had one.
func cutBlock(script []byte) ([]byte, bool) {
	before, rest, opened := bytes.Cut(script, []byte(blockStart))
	_, after, closed := bytes.Cut(rest, []byte(blockEnd))
	if !opened || !closed {
		return script, false
	}
	return slices.Concat(before, after), true
}

func isShell(firstLine []byte) bool {
	return slices.ContainsFunc(strings.Fields(string(firstLine)), func(word string) bool {
		return slices.Contains([]string{"sh", "bash", "dash", "zsh", "ksh"}, filepath.Base(word))
	})
}

// addBlock makes the hook at file run the block first. With sourced, as under
// husky, the file is shell code whatever its first line and mode say.
func addBlock(file, block string, sourced bool) error {
	info, err := os.Lstat(file)
	if errors.Is(err, fs.ErrNotExist) {
		return disk.Write(file, []byte(shebang+block), 0o755)
	}
	if err != nil {
		return err
	}
	if info.Mode().IsRegular() {
		script, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		script, ours := cutBlock(script)
		first := 0
		if bytes.HasPrefix(script, []byte("#!")) {
			first = bytes.IndexByte(script, '\n') + 1
		}
		if ours || sourced || disk.Executable(info) && isShell(script[:first]) {
			perm := info.Mode().Perm()
			if !sourced && !disk.Executable(info) {
				perm |= 0o111 // ours, switched off
			}
			return disk.Rewrite(file, slices.Concat(script[:first], []byte(block), script[first:]), perm)
		}
	}
	return wrap(file, block)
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
	kept, _ := os.ReadFile(file + keptSuffix) // a broken link runs nothing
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
	if err := cmp.Or(err, os.RemoveAll(file+linkSuffix), os.Mkdir(file+linkSuffix, 0o777)); err != nil {
		return err
	}
	for _, entry := range neighbours {
		target := entry.Name()
		if target == filepath.Base(file) {
			target += keptSuffix
		}
		if err := os.Symlink(filepath.Join("..", target), filepath.Join(file+linkSuffix, entry.Name())); err != nil {
			return err
		}
	}
	return nil
}

// removeBlock undoes addBlock, and reports whether there was anything to undo.
func removeBlock(file string) (bool, error) {
	info, err := os.Lstat(file)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !info.Mode().IsRegular() {
		return false, nil
	}
	script, err := os.ReadFile(file)
	if err != nil {
		return false, err
	}
	script, ours := cutBlock(script)
	switch {
	case !ours:
		return false, nil
	case string(script) == shebang:
		return true, os.Remove(file)
	case string(script) == shebang+runKept:
		if err := cmp.Or(os.RemoveAll(file+linkSuffix), os.Rename(file+keptSuffix, file)); !errors.Is(err, fs.ErrNotExist) {
			return true, err
		}
		return true, os.Remove(file)
	}
	return true, disk.Rewrite(file, script, info.Mode().Perm())
}
