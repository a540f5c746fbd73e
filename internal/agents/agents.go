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
	Claude   Agent = "claude"
	Codex    Agent = "codex"
	Cursor   Agent = "cursor"
	Copilot  Agent = "copilot"
	Gemini   Agent = "gemini"
	Opencode Agent = "opencode"
)

// All lists the agents that have a format of rule files of their own, which export writes.
var All = []Agent{Claude, Codex, Cursor, Copilot}

// Connectable lists the agents that can be given the MCP server and the hook.
var Connectable = []Agent{Claude, Codex, Cursor, Copilot, Gemini, Opencode}

// Names returns the names of some agents.
func Names(which ...Agent) []string {
	var names []string
	for _, agent := range which {
		names = append(names, string(agent))
	}
	return names
}

// Parse returns the named agents of All, each once.
func Parse(names ...string) ([]Agent, error) { return ParseAmong(All, names...) }

// ParseAmong returns the named agents, each once. It refuses a name that is not among the known ones.
func ParseAmong(known []Agent, names ...string) ([]Agent, error) {
	var named []Agent
	for _, name := range names {
		agent := Agent(strings.ToLower(name))
		if !slices.Contains(known, agent) {
			choices := Names(known...)
			return nil, fmt.Errorf("unknown agent %q (the agents are %s)%s",
				name, strings.Join(choices, ", "), plain.Suggest(name, choices, 1))
		}
		if !slices.Contains(named, agent) {
			named = append(named, agent)
		}
	}
	return named, nil
}
