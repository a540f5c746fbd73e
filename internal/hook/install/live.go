package install

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"poolgit/internal/disk"
	"poolgit/internal/git"
	"poolgit/internal/hook"
)

// Live reports, for each local hook, whether Git will run the gate through it in this work tree.
func Live(repo *git.Repo) (map[string]bool, error) {
	f, err := localFolder(repo)
	if err != nil {
		return nil, err
	}
	live := map[string]bool{}
	for _, name := range localHooks() {
		script := f.scriptThatRuns(name)
		live[name] = runsGate(repo, name, script)
		if live[name] && bytes.Contains(script, []byte(optInGuard)) {
			live[name], err = optedIn(repo)
			if err != nil {
				return nil, err
			}
		}
	}
	return live, nil
}

// scriptThatRuns returns the script that runs as a hook, or nothing if Git runs none.
func (f folder) scriptThatRuns(name string) []byte {
	file := filepath.Join(f.dir, name)
	started := file
	if f.runners != "" {
		started = filepath.Join(f.runners, name)
	}
	info, err := os.Stat(started)
	if err != nil || !disk.Executable(info) {
		return nil
	}
	if hasBlock(started) {
		file = started
	}
	script, _ := os.ReadFile(file) // A hook that cannot be read is not live.
	return script
}

func runsGate(repo *git.Repo, name string, script []byte) bool {
	_, block := cutBlock(script)
	if block != "" {
		return programOnPath() || bytes.Contains(script, []byte(fallbackTest))
	}
	return bytes.Contains(script, []byte("poolgit")) || managed(repo, name, script)
}

// managed reports whether a hook is that of a hook manager whose settings run the gate.
func managed(repo *git.Repo, name string, script []byte) bool {
	var files []string
	pattern := "(poolgit hook|" + hook.Program + ") " + name
	switch {
	case bytes.Contains(script, []byte("lefthook")):
		files = []string{"lefthook.yml", "lefthook.yaml", ".lefthook.yml", ".lefthook.yaml", "lefthook-local.yml"}
	case bytes.Contains(script, []byte("pre_commit")):
		files = []string{".pre-commit-config.yaml"}
		ids := map[string]string{hook.CommitMsg: "poolgit", hook.PrepareCommitMsg: "poolgit-prepare"}
		if ids[name] != "" {
			pattern += `|id: *["']?` + ids[name] + `([^\w-]|$)`
		}
	}
	return slices.ContainsFunc(files, func(file string) bool {
		settings, _ := os.ReadFile(repo.File(file)) // Most of these names are not there.
		return regexp.MustCompile(pattern).Match(settings)
	})
}
