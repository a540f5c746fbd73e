package conversation

import (
	"context"

	"poolgit/internal/git"
	"poolgit/internal/standing"
)

// openRepo returns the repository whose pool an event is about.
func openRepo(ctx context.Context, e *event) (*git.Repo, error) {
	return standing.Home(ctx, e.dir())
}
