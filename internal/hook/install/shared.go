package install

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"poolgit/internal/disk"
	"poolgit/internal/git"
)

// Where one hooks folder serves many repositories, the gate runs only in those that
// opted in. The folder lists them, so that the last to leave takes the blocks away.
const (
	optIn      = "poolgit.hooks"
	optInGuard = `	[ "$(git config ` + optIn + `)" = true ] || return 0` + "\n"
	usersFile  = "poolgit-repositories"
)

func optedIn(repo *git.Repo) (bool, error) {
	config, err := repo.Config(optIn)
	return config[optIn] == "true", err
}

// otherUsers returns the listed repositories but this one, each as a line.
func (f folder) otherUsers(repo *git.Repo) ([]string, error) {
	list, err := os.ReadFile(filepath.Join(f.dir, usersFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	lines := slices.Collect(strings.Lines(string(list)))
	return slices.DeleteFunc(lines, func(line string) bool { return line == repo.CommonDir+"\n" }), nil
}

func (f folder) listUsers(lines []string) error {
	if len(lines) == 0 {
		return os.RemoveAll(filepath.Join(f.dir, usersFile))
	}
	return disk.Write(filepath.Join(f.dir, usersFile), []byte(strings.Join(lines, "")), 0o666)
}

// join opts a repository in.
func (f folder) join(repo *git.Repo) error {
	others, err := f.otherUsers(repo)
	if err != nil {
		return err
	}
	if err := f.listUsers(append(others, repo.CommonDir+"\n")); err != nil {
		return err
	}
	_, err = repo.Run("config", optIn, "true")
	return err
}

// leave opts a repository out, and reports whether it was in and whether others still are.
func (f folder) leave(repo *git.Repo) (wasIn, othersRemain bool, err error) {
	wasIn, err = optedIn(repo)
	if err != nil {
		return false, false, err
	}
	if wasIn {
		if _, err := repo.Run("config", optIn, "false"); err != nil {
			return false, false, err
		}
	}
	others, err := f.otherUsers(repo)
	if err != nil {
		return false, false, err
	}
	return wasIn, len(others) > 0, f.listUsers(others)
}
