// Package leave takes poolgit out of a repository.
//
// Every agent keeps its rules, as plain files that the team can edit. No item and no capture is
// deleted. The commit passes the gate, so it can be pushed to a server whose hook is still on.
package leave

import (
	"errors"
	"os"
	"path"
	"slices"

	"poolgit/internal/action"
	"poolgit/internal/agents"
	"poolgit/internal/agents/export"
	"poolgit/internal/agents/settings"
	"poolgit/internal/cache"
	"poolgit/internal/commit"
	"poolgit/internal/follows/fetched"
	"poolgit/internal/git"
	"poolgit/internal/hook/install"
	"poolgit/internal/tiers"
	"poolgit/internal/verbs"
	"poolgit/internal/worktree"
)

// Repository commits the end of the pool: plain rule files take the place of the exports, and the
// policy, the workflow and the agents' committed settings go. The outcome is nil if HEAD has no pool.
func Repository(w *verbs.Writer, warrant string) (*commit.Outcome, error) {
	if !w.Head().File(tiers.PolicyFile).Exists() {
		return nil, nil
	}
	if warrant == "" {
		return nil, commit.Refuse("warrant-missing: leaving changes what every agent loads, so it needs a warrant; " +
			`add --warrant "<why the team is leaving>"`)
	}
	c := w.Change("Leave poolgit, and keep the rules as plain files", warrant)
	c.Extend = nil // There are no exports left to keep current.
	connected, err := removeSettings(w, c)
	if err != nil {
		return nil, err
	}
	if err := export.Release(w, c, connected); err != nil {
		return nil, err
	}
	for _, name := range ownFiles(w) {
		c.Remove(name)
	}
	return c.Commit()
}

// removeSettings plans to take poolgit out of the settings files that are committed as they stand.
// It returns the agents that got their rules through those or other settings, by the name of their export.
func removeSettings(w *verbs.Writer, c *commit.Change) (connected []agents.Agent, err error) {
	for _, agent := range agents.Connectable {
		changes, err := settings.Uninstall(w.Repo.Dir, []agents.Agent{agent})
		if err != nil {
			return nil, err
		}
		for _, change := range changes {
			if slices.Contains(agents.All, agent) {
				connected = append(connected, agent)
			} else {
				connected = append(connected, agents.Codex) // The others read AGENTS.md.
			}
			committed := w.Head().File(change.Path)
			data, _, _ := worktree.Read(w.Repo, change.Path) // What cannot be read is not as it was committed.
			switch {
			case !committed.IsFile() || !worktree.Holds(data, committed.ID):
				// The function Clone changes this file later, on disk only.
			case change.Removes():
				c.Remove(change.Path)
			default:
				c.Write(change.Path, change.Data)
			}
		}
	}
	return connected, nil
}

// ownFiles lists the committed files that serve poolgit alone.
func ownFiles(w *verbs.Writer) []string {
	names := []string{tiers.PolicyFile, action.WorkflowFile}
	for _, shelf := range tiers.Shelves {
		names = append(names, path.Join(w.Policy.Folder(shelf), ".gitkeep"))
	}
	return slices.DeleteFunc(names, func(name string) bool { return !w.Head().File(name).IsFile() })
}

// Clone takes poolgit out of what belongs to one clone: its hooks, the agents' settings that are not
// committed, its Git settings, the cache and what it fetched of followed pools. It returns the files that it changed.
func Clone(repo *git.Repo) ([]string, error) {
	changed, err := install.RemoveLocal(repo)
	if err != nil {
		return nil, err
	}
	changes, err := settings.Uninstall(repo.Dir, agents.Connectable)
	if err != nil {
		return changed, err
	}
	for _, change := range changes {
		if err := change.Apply(); err != nil {
			return changed, err
		}
		changed = append(changed, change.Path)
	}
	_, _ = repo.Run("config", "--local", "--remove-section", "poolgit") // It fails where there is no such section.
	return changed, errors.Join(
		os.RemoveAll(cache.Dir(repo.CommonDir)), os.RemoveAll(cache.Dir(repo.GitDir)), os.RemoveAll(fetched.Dir(repo)))
}
