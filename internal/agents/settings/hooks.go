package settings

import (
	"strings"

	"poolgit/internal/agents"
	"poolgit/internal/plain"
)

// A hookFile lists commands by event in JSON.
type hookFile struct {
	name    string
	grouped bool // whether commands stand in groups that share a matcher; otherwise the file has a version
	copies  bool // whether its commands must be the same as those of the agent's other hook file
	events  []event
}

// An event is one that the hook is registered for.
type event struct {
	name, matcher string
	formerly      string // the matcher that an earlier release wrote, which is brought up to date
	failsClosed   bool   // whether an agent refuses the tool if the command fails, as where poolgit is not installed
}

type handler struct {
	Type    string    `json:"type,omitempty"`
	Command string    `json:"command,omitempty"`
	Matcher string    `json:"matcher,omitempty"`
	Hooks   []handler `json:"hooks,omitempty"`
}

const (
	hookWords = " agent hook"
	succeed   = "; exit 0" // It means the same to a POSIX shell and to PowerShell.
)

func (f hookFile) path() string { return f.name }

// with adds the events that lack the hook. A handler that is there stays as it is written, unless an actor is named.
func (f hookFile) with(text []byte, s setup) ([]byte, error) {
	return editJSON(text, func(top node) {
		if !f.grouped && !top.get("version").exists() {
			top.set("version", 1)
		}
		for _, e := range f.events {
			f.register(top.need("hooks", object).need(e.name, array), e, s)
		}
	})
}

func (f hookFile) register(list node, e event, s setup) {
	command := s.hookCommand()
	if e.failsClosed {
		command += succeed
	}
	entry, present := ownHandler(list)
	switch {
	case !present.exists() && f.grouped:
		list.add("", handler{Matcher: e.matcher, Hooks: []handler{{Type: "command", Command: command}}})
	case !present.exists():
		list.add("", handler{Type: "command", Command: command, Matcher: e.matcher})
	case s.Actor != "" || f.copies:
		present.set("command", command)
	default:
		present.set("command", namingAgent(present.get("command").text(), s.agent))
	}
	alone := len(entry.get("hooks").children()) <= 1
	if e.formerly != "" && entry.get("matcher").text() == e.formerly && alone {
		entry.set("matcher", e.matcher)
	}
}

func (f hookFile) without(text []byte) ([]byte, error) {
	return editJSON(text, func(top node) {
		emptied := top.get("hooks").prune(func(list node) bool {
			return list.prune(func(entry node) bool { return own(entry) || entry.get("hooks").prune(own) })
		})
		if !emptied {
			return
		}
		top.remove("hooks")
		if len(top.children()) == 1 {
			top.remove("version")
		}
	})
}

func (f hookFile) installed(text []byte) (command string) {
	for _, list := range readJSON(text).get("hooks").children() {
		if _, present := ownHandler(list); present.exists() {
			return strings.TrimSuffix(present.get("command").text(), succeed)
		}
	}
	return ""
}

// ownHandler returns poolgit's handler in an event's list, and the entry that holds its matcher: its group, or itself.
func ownHandler(list node) (entry, handler node) {
	for _, entry := range list.children() {
		for _, candidate := range append(entry.get("hooks").children(), entry) {
			if own(candidate) {
				return entry, candidate
			}
		}
	}
	return node{}, node{}
}

// own reports whether a handler runs poolgit's hook, by whatever path.
func own(handler node) bool {
	before, _, found := strings.Cut(handler.get("command").text(), hookWords)
	return found && strings.HasSuffix(strings.TrimSuffix(strings.TrimRight(before, `"'`), ".exe"), program)
}

// hookCommand returns the command for a new handler.
func (s setup) hookCommand() string {
	if s.Actor == "" && s.present != "" {
		return namingAgent(s.present, s.agent)
	}
	command := program + hookWords
	for _, flag := range s.actorFlags() {
		command += " " + plain.Arg(flag)
	}
	return namingAgent(command, s.agent)
}

// namingAgent returns a hook's command with the flag that names its agent. Claude Code is the default.
func namingAgent(command string, agent agents.Agent) string {
	if agent == agents.Claude || strings.Contains(command, " --agent") {
		return command
	}
	return strings.Replace(command, hookWords, hookWords+" --agent "+string(agent), 1)
}
