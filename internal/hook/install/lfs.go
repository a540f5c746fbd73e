package install

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"poolgit/internal/disk"
	"poolgit/internal/git"
)

// uploadLFS does the work of Git LFS's own pre-push hook. Git LFS does not install that hook
// where it finds another, so without this a push would send the pointers and not the files.
const uploadLFS = `if command -v git-lfs >/dev/null 2>&1 &&
	{ [ -d "$(git rev-parse --git-common-dir)/lfs" ] || git config lfs.storage >/dev/null; }; then
	printf '%s\n' "$poolgit_input" | git lfs pre-push "$@" || exit
fi
`

// runsLFS reports whether the pre-push hook at file uploads LFS files without our help.
func runsLFS(file string) bool {
	return slices.ContainsFunc([]string{file, file + keptSuffix}, func(file string) bool {
		script, _ := os.ReadFile(file) // A hook that is not there uploads nothing.
		theirs, _ := cutBlock(script)
		return bytes.Contains(theirs, []byte("lfs pre-push"))
	})
}

// restoreLFS has Git LFS install its hooks, if it is in use and the pre-push hook that stood in for its own is gone.
func restoreLFS(repo *git.Repo, prePush string, changed []string) error {
	_, missing := exec.LookPath("git-lfs")
	inUse := missing == nil && disk.Exists(filepath.Join(repo.CommonDir, "lfs", "objects"))
	if !inUse || !slices.Contains(changed, prePush) || disk.Exists(prePush) {
		return nil
	}
	_, err := repo.Run("lfs", "update")
	if err != nil && !disk.Exists(prePush) { // It also fails over hooks that have no part in uploading.
		return fmt.Errorf("the hooks are removed, but Git LFS now needs its own; run `git lfs update`: %w", err)
	}
	return nil
}
