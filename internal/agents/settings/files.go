package settings

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"poolgit/internal/agents"
	"poolgit/internal/plain"
)

// program is the command, and the server's name. Settings are shared through
// Git, so they name no path on one machine.
const program = "poolgit"

// filesOf says where an agent keeps its project settings, and which of its events can carry context.
func filesOf(agent agents.Agent) []file {
	switch agent {
	case agents.Claude:
		return []file{
			serverFile{name: ".mcp.json", key: "mcpServers"},
			hookFile{name: ".claude/settings.json", grouped: true, events: []event{
				{"UserPromptSubmit", ""}, {"PostToolUse", "Read|Edit|MultiEdit|Write|NotebookEdit"}, {"PostCompact", ""}, {"SessionEnd", ""},
			}},
		}
	case agents.Codex:
		return []file{
			codexConfig{},
			hookFile{name: ".codex/hooks.json", grouped: true, events: []event{
				{"UserPromptSubmit", ""}, {"PostToolUse", "apply_patch"}, {"PostCompact", ""}, {"SessionEnd", ""},
			}},
		}
	case agents.Cursor:
		return []file{
			serverFile{name: ".cursor/mcp.json", key: "mcpServers", flags: []string{"-C", "${workspaceFolder}"}},
			hookFile{name: ".cursor/hooks.json", flags: []string{"--agent", "cursor"}, events: []event{{"sessionStart", ""}, {"postToolUse", "Read|Write"}}},
		}
	default:
		return []file{
			serverFile{name: ".vscode/mcp.json", key: "servers"},
			hookFile{name: ".github/hooks/poolgit.json", flags: []string{"--agent", "copilot"}, events: []event{{"SessionStart", ""}, {"PostToolUse", ""}}},
		}
	}
}

// A serverFile lists MCP servers in JSON, under one key.
type serverFile struct {
	name, key string
	flags     []string
}

type server struct {
	Type    string   `json:"type"`
	Command string   `json:"command"`
	Args    []string `json:"args"`
}

func (f serverFile) path() string { return f.name }

// with leaves an entry that is there as its owner wrote it, unless flags are given.
func (f serverFile) with(text []byte, flags []string) ([]byte, error) {
	return editJSON(text, func(top node) {
		servers, args := top.need(f.key, object), slices.Concat([]string{"mcp"}, f.flags, flags)
		if !servers.get(program).exists() {
			servers.set(program, server{"stdio", program, args})
		} else if flags != nil {
			servers.need(program, object).set("args", args)
		}
	})
}

func (f serverFile) without(text []byte) ([]byte, error) {
	return editJSON(text, func(top node) {
		top.prune(func(servers node) bool {
			return servers.name == f.key && servers.prune(func(entry node) bool { return entry.name == program })
		})
	})
}

// A hookFile lists commands by event in JSON.
type hookFile struct {
	name    string
	grouped bool // commands stand in groups that share a matcher; otherwise the file has a version
	flags   []string
	events  []event
}

type event struct{ name, matcher string }

type handler struct {
	Type    string    `json:"type,omitempty"`
	Command string    `json:"command,omitempty"`
	Matcher string    `json:"matcher,omitempty"`
	Hooks   []handler `json:"hooks,omitempty"`
}

func (f hookFile) path() string { return f.name }

func (f hookFile) with(text []byte, flags []string) ([]byte, error) {
	command := program + " agent hook"
	for _, flag := range slices.Concat(f.flags, flags) {
		command += " " + plain.Arg(flag)
	}
	return editJSON(text, func(top node) {
		if !f.grouped && !top.get("version").exists() {
			top.set("version", 1)
		}
		for _, e := range f.events {
			list := top.need("hooks", object).need(e.name, array)
			switch present := ownHandler(list); {
			case !present.exists() && f.grouped:
				list.add("", handler{Matcher: e.matcher, Hooks: []handler{{Type: "command", Command: command}}})
			case !present.exists():
				list.add("", handler{Type: "command", Command: command, Matcher: e.matcher})
			case flags != nil:
				present.set("command", command)
			}
		}
	})
}

func (f hookFile) without(text []byte) ([]byte, error) {
	return editJSON(text, func(top node) {
		emptied := false
		top.prune(func(hooks node) bool {
			gone := hooks.name == "hooks" && hooks.prune(func(list node) bool {
				return list.prune(func(entry node) bool { return own(entry) || entry.get("hooks").prune(own) })
			})
			emptied = emptied || gone
			return gone
		})
		if emptied && len(top.children()) == 1 {
			top.prune(func(n node) bool { return n.name == "version" })
		}
	})
}

// ownHandler returns poolgit's handler in an event's list, in a group or not.
func ownHandler(list node) node {
	for _, entry := range list.children() {
		for _, candidate := range append(entry.get("hooks").children(), entry) {
			if own(candidate) {
				return candidate
			}
		}
	}
	return node{}
}

// own reports whether a handler runs poolgit's hook, by whatever path.
func own(handler node) bool {
	var command string
	if n := handler.get("command"); n.exists() {
		literal, _ := n.Value.Value.(hujson.Literal)
		_ = json.Unmarshal(literal, &command) // what is no string is no command
	}
	before, _, found := strings.Cut(command, " agent hook")
	return found && strings.HasSuffix(strings.TrimSuffix(strings.TrimRight(before, `"'`), ".exe"), program)
}
