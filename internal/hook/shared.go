package hook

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
func (s site) otherUsers(repo *git.Repo) ([]string, error) {
	list, err := os.ReadFile(filepath.Join(s.dir, usersFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return slices.DeleteFunc(slices.Collect(strings.Lines(string(list))), func(line string) bool { return line == repo.CommonDir+"\n" }), nil
}

func (s site) listUsers(lines []string) error {
	if len(lines) == 0 {
		return os.RemoveAll(filepath.Join(s.dir, usersFile))
	}
	return disk.Write(filepath.Join(s.dir, usersFile), []byte(strings.Join(lines, "")), 0o666)
}

func (s site) join(repo *git.Repo) error {
	others, err := s.otherUsers(repo)
	if err == nil {
		err = s.listUsers(append(others, repo.CommonDir+"\n"))
	}
	if err == nil {
		_, err = repo.Run("config", optIn, "true")
	}
	return err
}

// leave opts a repository out, and reports whether it was in and whether others still are.
func (s site) leave(repo *git.Repo) (joined, others bool, err error) {
	if joined, err = optedIn(repo); joined {
		_, err = repo.Run("config", optIn, "false")
	}
	if err != nil {
		return false, false, err
	}
	users, err := s.otherUsers(repo)
	if err != nil {
		return false, false, err
	}
	return joined, len(users) > 0, s.listUsers(users)
}
