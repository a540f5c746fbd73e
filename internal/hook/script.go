package hook

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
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
	runKept    = `if [ -x "$0` + keptSuffix + `" ]; then exec "$0` + keptSuffix + `" "$@"; fi` + "\n"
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
			return disk.Write(file, slices.Concat(script[:first], []byte(block), script[first:]), info.Mode().Perm()|0o111)
		}
	}
	if _, err := os.Lstat(file + keptSuffix); err == nil {
		return errors.New(file + keptSuffix + " is in the way; remove it, or merge it with " + file)
	}
	if err := os.Rename(file, file+keptSuffix); err != nil {
		return err
	}
	return disk.Write(file, []byte(shebang+block+runKept), 0o755)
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
		if err := os.Rename(file+keptSuffix, file); !errors.Is(err, fs.ErrNotExist) {
			return true, err
		}
		return true, os.Remove(file)
	}
	return true, disk.Write(file, script, info.Mode().Perm())
}
