package hook

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"poolgit/internal/git"
	"poolgit/internal/plain"
)

// A site is a folder of hooks.
type site struct {
	dir     string
	husky   bool
	private bool // inside Git's own folder, so never committed
	shared  bool // it may serve other repositories too
}

func localSite(repo *git.Repo) (site, error) {
	dir, err := repo.Path("hooks")
	s := site{dir: dir, private: inside(dir, repo.CommonDir)}
	s.shared = !s.private && !inside(dir, repo.Dir)
	if filepath.Base(dir) == "_" && filepath.Base(filepath.Dir(dir)) == ".husky" { // husky rewrites _ on every install
		s.dir, s.husky = filepath.Dir(dir), true
	}
	return s, err
}

func inside(path, dir string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}

// Install adds the commit-msg and pre-push hooks to a clone, and returns their files.
func Install(repo *git.Repo) ([]string, error) {
	s, err := localSite(repo)
	if err != nil {
		return nil, err
	}
	var files []string
	for _, name := range []string{CommitMsg, PrePush} {
		gate := fmt.Sprintf("\tif command -v %[1]s >/dev/null 2>&1; then %[1]s %[2]s \"$@\"\n"+
			"\telif command -v poolgit >/dev/null 2>&1; then poolgit hook %[2]s \"$@\"\n", Program, name)
		if self, err := os.Executable(); err == nil && s.private && !onPath("poolgit") && !onPath(Program) {
			gate += fmt.Sprintf("\telif [ -x %[1]s ]; then %[1]s hook %[2]s \"$@\"\n", plain.Arg(filepath.ToSlash(self)), name)
		}
		gate += "\telse echo 'poolgit: the program was not found on PATH, so this " + name + " check was skipped' >&2\n\tfi\n"
		file := filepath.Join(s.dir, name)
		if err := s.add(repo, file, name, gate); err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}

func onPath(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

func (s site) add(repo *git.Repo, file, name, gate string) error {
	if s.shared {
		if err := s.join(repo); err != nil {
			return fmt.Errorf("install the %s hook: %w", name, err)
		}
		gate = optInGuard + gate
	}
	if err := addBlock(file, block(name, gate), s.husky); err != nil {
		return fmt.Errorf("install the %s hook: %w", name, err)
	}
	return nil
}

// Uninstall removes what Install added, and returns the files that it changed.
func Uninstall(repo *git.Repo) ([]string, error) {
	s, err := localSite(repo)
	if err != nil {
		return nil, err
	}
	return s.remove(repo, filepath.Join(s.dir, CommitMsg), filepath.Join(s.dir, PrePush))
}

func (s site) remove(repo *git.Repo, files ...string) (changed []string, err error) {
	if s.shared {
		switch joined, others, err := s.leave(repo); {
		case err != nil || others && !joined:
			return nil, err
		case others: // they still want the blocks
			return files, nil
		}
	}
	for _, file := range files {
		removed, err := removeBlock(file)
		if err != nil {
			return nil, err
		}
		if removed {
			changed = append(changed, file)
		}
	}
	return changed, nil
}
