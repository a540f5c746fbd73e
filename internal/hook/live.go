package hook

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"

	"poolgit/internal/disk"
	"poolgit/internal/git"
)

// Live reports, for each local hook, whether Git will run the gate through it.
func Live(repo *git.Repo) (map[string]bool, error) {
	s, err := localSite(repo)
	if err != nil {
		return nil, err
	}
	live := map[string]bool{}
	for _, name := range []string{CommitMsg, PrePush} {
		file := filepath.Join(s.dir, name)
		script, _ := os.ReadFile(file) // a hook that cannot be read is not live
		info, statErr := os.Stat(file)
		runs := statErr == nil && (s.husky || disk.Executable(info)) && (bytes.Contains(script, []byte("poolgit")) || managed(repo, name, script))
		if _, ours := cutBlock(script); ours {
			runs = runs && (onPath("poolgit") || onPath(Program) || bytes.Contains(script, []byte("elif [ -x ")))
		}
		if runs && bytes.Contains(script, []byte(optInGuard)) {
			if runs, err = optedIn(repo); err != nil {
				return nil, err
			}
		}
		live[name] = runs
	}
	return live, nil
}

// managed reports whether a hook is that of a hook manager whose settings run the gate.
func managed(repo *git.Repo, name string, script []byte) bool {
	var files, marks []string
	switch {
	case bytes.Contains(script, []byte("lefthook")):
		files = []string{"lefthook.yml", "lefthook.yaml", ".lefthook.yml", ".lefthook.yaml", "lefthook-local.yml"}
	case bytes.Contains(script, []byte("pre_commit")):
		if files = []string{".pre-commit-config.yaml"}; name == CommitMsg {
			marks = []string{"id: poolgit"}
		}
	}
	marks = append(marks, "poolgit hook "+name, Program+" "+name)
	return slices.ContainsFunc(files, func(file string) bool {
		settings, _ := os.ReadFile(repo.File(file)) // most of these names are not there
		return slices.ContainsFunc(marks, func(mark string) bool { return bytes.Contains(settings, []byte(mark)) })
	})
}
