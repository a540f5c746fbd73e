package install

import (
	"bytes"
	"debug/buildinfo"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"

	"poolgit/internal/disk"
	"poolgit/internal/git"
	"poolgit/internal/hook"
)

// A serverFolder is where a repository that is pushed to keeps its pre-receive hooks.
type serverFolder struct {
	folder
	scripts []string // These are the files that must run the gate.
}

func findServerFolder(repo *git.Repo) (serverFolder, error) {
	if inGitLab(repo.CommonDir) {
		f := folder{dir: filepath.Join(repo.CommonDir, "custom_hooks")}
		return serverFolder{f, []string{f.dropIn()}}, nil
	}
	dir, err := repo.Path("hooks")
	if err != nil {
		return serverFolder{}, err
	}
	s := serverFolder{folder: folder{dir: dir, shared: !inside(dir, repo.CommonDir)}}
	if disk.Exists(filepath.Dir(s.dropIn())) { // Gitea's pre-receive runs every file in this folder.
		s.scripts = []string{s.dropIn()}
		dispatcher, _ := os.ReadFile(s.preReceive()) // Without one, nothing runs the folder.
		if bytes.Contains(dispatcher, []byte(".d")) {
			return s, nil
		}
	}
	s.scripts = append(s.scripts, s.preReceive())
	return s, nil
}

func (f folder) preReceive() string { return filepath.Join(f.dir, hook.PreReceive) }

func (f folder) dropIn() string { return filepath.Join(f.dir, hook.PreReceive+".d", "poolgit") }

func (f folder) program() string { return filepath.Join(f.dir, programFile()) }

// inGitLab reports whether a repository is served by Gitaly, which runs custom_hooks and ignores hooks.
func inGitLab(gitDir string) bool {
	if disk.Exists(filepath.Join(gitDir, "custom_hooks")) || strings.Contains(gitDir, "@hashed") || inCluster(gitDir) {
		return true
	}
	for dir := gitDir; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if disk.Exists(filepath.Join(dir, ".gitaly-metadata")) { // It marks the root of a storage.
			return true
		}
	}
	return false
}

func inCluster(gitDir string) bool {
	return strings.Contains(filepath.ToSlash(gitDir), "/@cluster/")
}

// Replicated reports whether a repository is one of several copies in a Gitaly Cluster, each of which needs the hook.
func Replicated(repo *git.Repo) bool { return inCluster(repo.CommonDir) }

// Server adds the pre-receive hook and a copy of the program to a repository that is pushed to.
// It returns the files that it wrote.
func Server(repo *git.Repo) ([]string, error) {
	s, err := findServerFolder(repo)
	if err != nil {
		return nil, err
	}
	// The program comes first, because a hook without it would refuse every push.
	if err := copyProgram(s.program()); err != nil {
		return nil, err
	}
	if s.shared {
		if err := s.join(repo); err != nil {
			return nil, err
		}
	}
	for _, script := range s.scripts {
		program := programFile()
		if script == s.dropIn() {
			program = "../" + program
		}
		if isOwnProgram(script) { // an earlier release, which was copied there by hand
			if err := os.Remove(script); err != nil {
				return nil, err
			}
		}
		command := fmt.Sprintf("\t\"$(dirname \"$0\")/%s\" %s\n", program, hook.PreReceive)
		if err := addBlock(script, s.gateCode(hook.PreReceive, command), false); err != nil {
			return nil, fmt.Errorf("install the %s hook: %w", hook.PreReceive, err)
		}
	}
	return append(s.scripts, s.program()), nil
}

// isOwnProgram reports whether a file is some build of poolgit.
func isOwnProgram(file string) bool {
	theirs, err := buildinfo.ReadFile(file)
	ours, known := debug.ReadBuildInfo()
	return err == nil && known && theirs.Main.Path == ours.Main.Path
}

// copyProgram copies poolgit-hook if it lies beside the running program. Otherwise it copies
// poolgit, which acts as the hook when it is called by the hook's name.
func copyProgram(to string) error {
	from, err := os.Executable()
	if err != nil {
		return err
	}
	small := filepath.Join(filepath.Dir(from), programFile())
	if disk.Exists(small) {
		from = small
	}
	program, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return disk.Write(to, program, 0o755)
}

// RemoveServer removes what Server added, and returns the files that it changed.
func RemoveServer(repo *git.Repo) ([]string, error) {
	s, err := findServerFolder(repo)
	if err != nil {
		return nil, err
	}
	changed, err := s.remove(repo, []string{s.dropIn(), s.preReceive()})
	if err != nil {
		return nil, err
	}
	stillUsed := disk.Exists(filepath.Join(s.dir, usersFile))
	if stillUsed || !disk.Exists(s.program()) {
		return changed, nil
	}
	return append(changed, s.program()), os.Remove(s.program())
}

func programFile() string {
	if runtime.GOOS == "windows" {
		return hook.Program + ".exe"
	}
	return hook.Program
}
