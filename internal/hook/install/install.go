// Package install puts the gate's hooks where Git looks for them, and takes them out again.
// Hooks that are there already keep running, and are restored exactly.
package install

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"poolgit/internal/git"
	"poolgit/internal/hook"
)

// localHooks returns the hooks that run the gate in a clone.
func localHooks() []string { return []string{hook.PrepareCommitMsg, hook.CommitMsg, hook.PrePush} }

// A folder is a place where hooks are installed.
type folder struct {
	dir     string
	private bool // It is inside Git's own folder, so it is never committed.
	shared  bool // It may serve other repositories too.

	// runners is set under husky alone. It is the untracked folder that Git runs hooks
	// from, whose scripts call the tracked ones in dir.
	runners string
}

func localFolder(repo *git.Repo) (folder, error) {
	dir, err := repo.Path("hooks")
	if err != nil {
		return folder{}, err
	}
	f := folder{dir: dir, private: inside(dir, repo.CommonDir)}
	f.shared = !f.private && !inside(dir, repo.Dir)
	if isHusky(dir) {
		f.dir = filepath.Dir(dir)
		f.runners = dir
	}
	return f, nil
}

func inside(path, dir string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}

// Local adds the gate's hooks to a clone, and returns their files.
func Local(repo *git.Repo) ([]string, error) {
	f, err := localFolder(repo)
	if err != nil {
		return nil, err
	}
	if f.shared {
		if err := f.join(repo); err != nil {
			return nil, err
		}
	}
	var files []string
	for _, name := range localHooks() {
		file := filepath.Join(f.dir, name)
		code := f.gateCode(name, findProgram(name, f.fallback()))
		if name == hook.PrePush && !runsLFS(file) {
			code += uploadLFS
		}
		if err := addBlock(file, code, f.runners != ""); err != nil {
			return nil, fmt.Errorf("install the %s hook: %w", name, err)
		}
		files = append(files, file)
	}
	if err := addFetch(repo); err != nil {
		return nil, err
	}
	if f.runners == "" || f.shared {
		return files, nil
	}
	file, err := f.coverWorkTrees(repo)
	return append(files, file), err
}

// fallback returns the running program, if the hooks need its path and may hold it.
func (f folder) fallback() string {
	self, err := os.Executable()
	if err != nil || !f.private || programOnPath() {
		return ""
	}
	return self
}

func programOnPath() bool {
	_, largeErr := exec.LookPath("poolgit")
	_, smallErr := exec.LookPath(hook.Program)
	return largeErr == nil || smallErr == nil
}

// RemoveLocal removes what Local added, and returns the files that it changed.
func RemoveLocal(repo *git.Repo) ([]string, error) {
	f, err := localFolder(repo)
	if err != nil {
		return nil, err
	}
	files := hookFiles(f.dir)
	if f.runners != "" && !f.shared {
		folders, err := f.runnerFolders(repo)
		if err != nil {
			return nil, err
		}
		for _, dir := range folders {
			files = append(files, hookFiles(dir)...)
		}
	}
	if err := removeFetch(repo); err != nil {
		return nil, err
	}
	changed, err := f.remove(repo, files)
	if err != nil {
		return nil, err
	}
	return changed, restoreLFS(repo, filepath.Join(f.dir, hook.PrePush), changed)
}

// hookFiles returns the files in a clone's hooks folder that may hold a block of ours.
func hookFiles(dir string) []string {
	var files []string
	for _, name := range append(localHooks(), postCheckout) {
		files = append(files, filepath.Join(dir, name))
	}
	return files
}

// remove takes the gate out of the files, and returns those in which it no longer runs.
func (f folder) remove(repo *git.Repo, files []string) ([]string, error) {
	if f.shared {
		wasIn, othersRemain, err := f.leave(repo)
		if err != nil || othersRemain && !wasIn {
			return nil, err
		}
		if othersRemain {
			return withBlock(files), nil // The other repositories still need the blocks.
		}
	}
	changed := withBlock(files)
	for _, file := range changed {
		if err := removeBlock(file); err != nil {
			return nil, err
		}
	}
	return changed, nil
}
