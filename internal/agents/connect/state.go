package connect

import (
	"time"

	"poolgit/internal/agents"
	"poolgit/internal/agents/conversation"
	"poolgit/internal/agents/settings"
	"poolgit/internal/git"
)

// A State says whether an agent is really connected. Settings alone do not show that, since most agents skip a
// hook that nobody has trusted.
type State struct {
	Agent     agents.Agent `json:"agent"`
	Installed bool         `json:"installed"`         // whether the project's settings run the hook
	LastRan   time.Time    `json:"last_ran,omitzero"` // when the hook last ran in this clone
	OwnMemory bool         `json:"own_memory"`        // whether the agent injects notes that passed no gate
	Advice    []string     `json:"advice,omitempty"`
}

// States returns the state of each agent that is in use in a clone.
func States(repo *git.Repo) []State {
	ran := conversation.LastRan(repo)
	states := []State{}
	for _, agent := range agents.Connectable {
		s := State{Agent: agent, Installed: settings.Installed(repo.Dir, agent), LastRan: ran[agent]}
		inUse := s.Installed || !s.LastRan.IsZero()
		if agent == agents.Claude && memoryIsOn(repo) {
			s.OwnMemory = inUse || hasMemories(repo)
		}
		if inUse || s.OwnMemory {
			s.Advice = s.advise(repo)
			states = append(states, s)
		}
	}
	return states
}

func hasMemories(repo *git.Repo) bool {
	notes, _ := memoryNotes(repo) // Notes that cannot be read are not injected either.
	return len(notes) > 0
}

func (s State) advise(repo *git.Repo) (advice []string) {
	install := "`poolgit agent install " + string(s.Agent) + "`"
	if s.Installed && s.LastRan.IsZero() {
		advice = append(advice, firstStep(s.Agent))
	}
	if s.OwnMemory {
		advice = append(advice, "Its own memory is on, and passes no gate; "+install+" turns it off.")
	}
	if !s.Installed {
		return advice
	}
	if path := outdatedFile(repo, s.Agent); path != "" {
		advice = append(advice, path+" is not up to date; run "+install+".")
	}
	return advice
}

// outdatedFile returns a file that installing would change, with or without keeping the memory, or "" if there is none.
func outdatedFile(repo *git.Repo, agent agents.Agent) (path string) {
	for _, keep := range []bool{true, false} {
		// A file that cannot be read is for `agent install` to explain.
		changes, _ := settings.Install(repo.Dir, []agents.Agent{agent}, settings.Options{KeepMemory: keep})
		if len(changes) == 0 {
			return ""
		}
		path = changes[0].Path
	}
	return path
}
