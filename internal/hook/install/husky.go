package install

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"poolgit/internal/disk"
	"poolgit/internal/git"
	"poolgit/internal/plain"
)

// Husky points core.hooksPath at .husky/_, an untracked folder of runners that call the tracked
// scripts in .husky. A new work tree lacks the runners until its packages are installed, so Git
// would run no hook there. We fill the gap with scripts that run the gate alone, because the
// team's other hooks need those packages. Husky overwrites them when it is installed.

const postCheckout = "post-checkout"

// fillNewWorkTree is shell code for post-checkout, which `git worktree add` takes from the old
// work tree and runs in the new one, as the tracked script or as one of our runners.
// Its arguments are the runners' folder and the hooks' names.
const fillNewWorkTree = `poolgit_runners=%s
if [ ! -e "$poolgit_runners" ] && mkdir -p "$poolgit_runners"; then
	echo '*' >"$poolgit_runners/.gitignore"
	poolgit_scripts=$(dirname "$0")
	for poolgit_name in %s; do
		poolgit_block=$(sed -n '/^# >>> poolgit/,/^# <<< poolgit/p' "${poolgit_scripts%%/_}/$poolgit_name") || :
		if [ -n "$poolgit_block" ]; then
			{ echo '#!/bin/sh'; printf '%%s\n' "$poolgit_block"; } >"$poolgit_runners/$poolgit_name"
			chmod +x "$poolgit_runners/$poolgit_name"
		fi
	done
fi
`

func isHusky(dir string) bool {
	return filepath.Base(dir) == "_" && filepath.Base(filepath.Dir(dir)) == ".husky"
}

// coverWorkTrees makes the gate run in every work tree, present and future, that lacks husky's
// runners. It returns the tracked file that it changed.
func (f folder) coverWorkTrees(repo *git.Repo) (string, error) {
	runners, err := filepath.Rel(repo.Dir, f.runners)
	if err != nil {
		return "", err
	}
	names := strings.Join(append(localHooks(), postCheckout), " ")
	file := filepath.Join(f.dir, postCheckout)
	code := fmt.Sprintf(fillNewWorkTree, plain.Arg(filepath.ToSlash(runners)), names)
	if err := addBlock(file, code, true); err != nil {
		return "", fmt.Errorf("install the %s hook: %w", postCheckout, err)
	}
	folders, err := f.runnerFolders(repo)
	if err != nil {
		return "", err
	}
	for _, dir := range folders {
		if err := f.fillRunners(dir); err != nil {
			return "", err
		}
	}
	return file, nil
}

// runnerFolders returns where each work tree keeps husky's runners, or would.
func (f folder) runnerFolders(repo *git.Repo) ([]string, error) {
	runners, err := filepath.Rel(repo.Dir, f.runners)
	if err != nil {
		return nil, err
	}
	trees, err := repo.Run("worktree", "list", "--porcelain", "-z")
	var folders []string
	for field := range strings.SplitSeq(trees, "\x00") {
		tree, isTree := strings.CutPrefix(field, "worktree ")
		if isTree && disk.Exists(filepath.Join(tree, ".git")) {
			folders = append(folders, filepath.Join(tree, runners))
		}
	}
	return folders, err
}

// fillRunners copies our block of each tracked script into dir, except where husky has its own runner.
func (f folder) fillRunners(dir string) error {
	if !disk.Exists(dir) {
		if err := disk.Write(filepath.Join(dir, ".gitignore"), []byte("*\n"), 0o666); err != nil {
			return err
		}
	}
	for _, tracked := range hookFiles(f.dir) {
		runner := filepath.Join(dir, filepath.Base(tracked))
		if disk.Exists(runner) && !hasBlock(runner) {
			continue
		}
		script, err := os.ReadFile(tracked)
		if err != nil {
			return err
		}
		_, block := cutBlock(script)
		if err := disk.Write(runner, []byte(shebang+block), 0o755); err != nil {
			return err
		}
	}
	return nil
}
