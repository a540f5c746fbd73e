package settings

import "poolgit/internal/agents"

// program is the command, and the server's name. Settings are shared through
// Git, so they name no path on one machine.
const program = "poolgit"

// Claude Code's settings files. The personal one is not meant to be committed.
const (
	ClaudeShared   = ".claude/settings.json"
	ClaudePersonal = ".claude/settings.local.json"
)

// The MCP tools that give items, as Claude Code and Codex name them, and as Cursor does. The hook reads
// their answers, so that it can correct them later.
const (
	readingTools       = "mcp__poolgit__compile|mcp__poolgit__search|mcp__poolgit__show"
	cursorReadingTools = "MCP:compile|MCP:search|MCP:show"
)

// filesOf says where an agent keeps its project settings, and which of its events the hook answers.
func filesOf(agent agents.Agent) []file {
	switch agent {
	case agents.Claude:
		// Started in a subfolder, Claude Code reads the root's personal settings and not the shared ones.
		// A command that stands in both runs once.
		return []file{
			serverFile{name: ".mcp.json", key: "mcpServers"},
			claudeSettings{hookFile{name: ClaudeShared, grouped: true, events: claudeEvents()}},
			claudeSettings{hookFile{name: ClaudePersonal, grouped: true, events: claudeEvents(), copies: true}},
		}
	case agents.Codex:
		return []file{codexConfig{}, hookFile{name: ".codex/hooks.json", grouped: true, events: []event{
			{name: "SessionStart"},
			{name: "SubagentStart"},
			{name: "UserPromptSubmit"},
			{name: "PreToolUse", matcher: "Bash"},
			{name: "PostToolUse", matcher: "apply_patch|Bash|" + readingTools, formerly: "apply_patch"},
			{name: "PostCompact"},
			{name: "SessionEnd"},
		}}}
	case agents.Cursor:
		return []file{
			serverFile{name: ".cursor/mcp.json", key: "mcpServers", flags: []string{"-C", "${workspaceFolder}"}},
			hookFile{name: ".cursor/hooks.json", events: []event{
				{name: "sessionStart"},
				{name: "preToolUse", matcher: "Shell"},
				{name: "postToolUse", matcher: "Read|Write|Shell|" + cursorReadingTools, formerly: "Read|Write"},
				{name: "preCompact"},
				{name: "sessionEnd"},
			}},
		}
	case agents.Copilot:
		return []file{
			serverFile{name: ".github/mcp.json", key: "mcpServers"},
			serverFile{name: ".vscode/mcp.json", key: "servers"},
			hookFile{name: ".github/hooks/poolgit.json", events: []event{
				{name: "SessionStart"},
				{name: "UserPromptSubmit"},
				{name: "PreToolUse", matcher: "Bash", failsClosed: true},
				{name: "PostToolUse"},
				{name: "PostToolUseFailure"},
				{name: "PreCompact"},
				{name: "Stop"}, // Its SessionEnd does not say where the log is.
			}},
		}
	case agents.Gemini:
		// SessionStart is left out: without a terminal, Gemini CLI pastes its answer into the user's prompt, and
		// drops that prompt when the conversation is resumed.
		const name = ".gemini/settings.json"
		return []file{
			serverFile{name: name, key: "mcpServers"},
			hookFile{name: name, grouped: true, events: []event{
				{name: "BeforeAgent"},
				{name: "BeforeTool", matcher: "run_shell_command"},
				{name: "AfterTool"},
				{name: "SessionEnd"},
			}},
		}
	default:
		return []file{opencodeConfig{}, opencodePlugin{}}
	}
}

func claudeEvents() []event {
	const fileTools = "Read|Edit|MultiEdit|Write|NotebookEdit"
	const shells = "Bash|PowerShell"
	return []event{
		{name: "SessionStart"},
		{name: "SubagentStart"},
		{name: "UserPromptSubmit"},
		{name: "PreToolUse", matcher: shells, failsClosed: true}, // Copilot runs these hooks too.
		{name: "PostToolUse", matcher: fileTools + "|" + shells + "|" + readingTools, formerly: fileTools},
		{name: "PostToolUseFailure", matcher: shells},
		{name: "PostCompact"},
		{name: "SessionEnd"},
	}
}
