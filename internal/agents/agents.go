// Package agents names the coding agents that poolgit knows. The packages below
// it connect them to the pool, each with one job.
package agents

import (
	"fmt"
	"slices"
	"strings"

	"poolgit/internal/plain"
)

// An Agent is a coding agent, by its name on the command line.
type Agent string

// The agents.
const (
	Claude  Agent = "claude"
	Codex   Agent = "codex"
	Cursor  Agent = "cursor"
	Copilot Agent = "copilot"
)

// All lists the agents.
var All = []Agent{Claude, Codex, Cursor, Copilot}

// Names returns the names of some agents.
func Names(which ...Agent) []string {
	var names []string
	for _, agent := range which {
		names = append(names, string(agent))
	}
	return names
}

// Parse returns the named agents, each once.
func Parse(names ...string) ([]Agent, error) {
	var named []Agent
	for _, name := range names {
		agent := Agent(strings.ToLower(name))
		if !slices.Contains(All, agent) {
			return nil, fmt.Errorf("unknown agent %q (the agents are %s)%s", name, strings.Join(Names(All...), ", "), plain.Suggest(name, Names(All...), 1))
		}
		if !slices.Contains(named, agent) {
			named = append(named, agent)
		}
	}
	return named, nil
}
