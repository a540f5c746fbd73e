package conversation

import (
	"os"
	"path/filepath"
	"time"

	"poolgit/internal/agents"
	"poolgit/internal/cache"
	"poolgit/internal/git"
)

// LastRan returns when each agent's hook last answered an event in any work tree of a repository.
// An agent whose hook has never run there is left out.
func LastRan(repo *git.Repo) map[agents.Agent]time.Time {
	ran := map[agents.Agent]time.Time{}
	for _, agent := range agents.Connectable {
		if info, err := os.Stat(ranFile(repo, agent)); err == nil {
			ran[agent] = info.ModTime()
		}
	}
	return ran
}

// noteRun records that an agent's hook is running now.
func noteRun(repo *git.Repo, agent agents.Agent) { touch(ranFile(repo, agent)) }

// ranFile returns the empty file whose time of modification is the time of an agent's last event.
func ranFile(repo *git.Repo, agent agents.Agent) string {
	return filepath.Join(cache.Dir(repo.CommonDir), "hooks-ran", string(agent))
}
