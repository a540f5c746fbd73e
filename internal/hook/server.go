package hook

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"poolgit/internal/disk"
	"poolgit/internal/git"
	"poolgit/internal/plain"
)

// A server is where a repository that is pushed to keeps its pre-receive hooks.
type server struct {
	site
	repo    *git.Repo
	scripts []string
}

func openServer(ctx context.Context, dir string) (server, error) {
	gitDir, err := git.At(ctx, dir).Run("rev-parse", "--absolute-git-dir")
	if err != nil {
		return server{}, fmt.Errorf("%s is not a Git repository; name the folder that is pushed to", plain.Line(dir))
	}
	s := server{repo: git.At(ctx, gitDir)}
	s.repo.CommonDir = gitDir
	s.dir, err = s.repo.Path("hooks")
	dropIn := func() string { return filepath.Join(s.dir, PreReceive+".d", "poolgit") }
	switch custom := filepath.Join(gitDir, "custom_hooks"); {
	case disk.Exists(custom) || strings.Contains(gitDir, "@hashed"): // GitLab
		s.dir = custom
		s.scripts = []string{dropIn()}
	case disk.Exists(filepath.Dir(dropIn())): // Gitea
		s.scripts = []string{dropIn()}
		if dispatcher, _ := os.ReadFile(filepath.Join(s.dir, PreReceive)); bytes.Contains(dispatcher, []byte(".d")) {
			break
		}
		fallthrough // nothing runs that folder
	default:
		s.scripts = append(s.scripts, filepath.Join(s.dir, PreReceive))
	}
	s.shared = !inside(s.dir, gitDir)
	return s, err
}

// InstallServer adds the pre-receive hook to a repository that is pushed to,
// with a copy of the program, and returns the files that it wrote.
func InstallServer(ctx context.Context, dir string) ([]string, error) {
	s, err := openServer(ctx, dir)
	self, selfErr := os.Executable()
	if err = cmp.Or(err, selfErr); err != nil {
		return nil, err
	}
	// poolgit acts as the hook when it is called by the hook's name.
	if small := filepath.Join(filepath.Dir(self), programFile()); disk.Exists(small) {
		self = small
	}
	program, err := os.ReadFile(self)
	if err == nil {
		err = disk.Write(filepath.Join(s.dir, programFile()), program, 0o755)
	}
	if err != nil { // a hook without its program would refuse every push
		return nil, err
	}
	for _, script := range s.scripts {
		up := strings.Repeat("../", strings.Count(script[len(s.dir)+1:], string(filepath.Separator)))
		err = cmp.Or(err, s.add(s.repo, script, PreReceive, fmt.Sprintf("\t\"$(dirname \"$0\")/%s%s\" %s\n", up, programFile(), PreReceive)))
	}
	return append(s.scripts, filepath.Join(s.dir, programFile())), err
}

// UninstallServer removes what InstallServer added, and returns the files that it changed.
func UninstallServer(ctx context.Context, dir string) ([]string, error) {
	s, err := openServer(ctx, dir)
	if err != nil {
		return nil, err
	}
	changed, err := s.remove(s.repo, append(s.scripts[:1:1], filepath.Join(s.dir, PreReceive))...)
	if program := filepath.Join(s.dir, programFile()); err == nil && !disk.Exists(filepath.Join(s.dir, usersFile)) && disk.Exists(program) {
		changed, err = append(changed, program), os.Remove(program)
	}
	return changed, err
}

func programFile() string {
	if runtime.GOOS == "windows" {
		return Program + ".exe"
	}
	return Program
}
