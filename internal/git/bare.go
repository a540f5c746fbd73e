package git

import (
	"context"
	"fmt"
	"path/filepath"

	"poolgit/internal/disk"
	"poolgit/internal/plain"
)

// explicit returns the repository whose Git folder is gitDir. Git is told where it is and
// does not look for it, which safe.bareRepository=explicit would forbid.
func explicit(ctx context.Context, gitDir string) *Repo {
	return &Repo{Dir: gitDir, GitDir: gitDir, CommonDir: gitDir, ctx: ctx, named: true}
}

// OpenServer opens the repository that the user named as the one that is pushed to. It may be bare.
func OpenServer(ctx context.Context, dir string) (*Repo, error) {
	abs, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	place := At(ctx, abs)
	if isGitDir(abs) {
		place = explicit(ctx, abs)
	}
	gitDir, err := place.Run("rev-parse", "--absolute-git-dir")
	if err != nil {
		return nil, fmt.Errorf("%s is not a Git repository; name the folder that is pushed to", plain.Line(dir))
	}
	return explicit(ctx, filepath.Clean(gitDir)), nil
}

// OpenBare opens the bare repository in the working directory, for reading. One that lies inside
// a work tree may have come with a clone, so there Git's own rule on looking for it decides.
func OpenBare(ctx context.Context) (*Repo, error) {
	if _, err := Open(ctx, ".."); err == nil || !isGitDir(".") {
		return At(ctx, ""), nil
	}
	return OpenServer(ctx, ".")
}

func isGitDir(dir string) bool {
	return disk.Exists(filepath.Join(dir, "HEAD")) && disk.Exists(filepath.Join(dir, "objects"))
}
