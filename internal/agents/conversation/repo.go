package conversation

import (
	"context"

	"poolgit/internal/git"
)

// openRepo returns the repository whose pool an event is about.
func openRepo(ctx context.Context, e *event) (*git.Repo, error) {
	return git.Open(ctx, e.dir())
}
