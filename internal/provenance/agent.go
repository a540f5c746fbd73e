package provenance

import (
	"strings"
	"unicode"

	"poolgit/internal/plain"
)

// agentVariables are set in the shells of coding agents. The last may hold any agent's name.
var agentVariables = [...]struct{ variable, agent string }{
	{"CLAUDECODE", "claude"},
	{"CODEX_THREAD_ID", "codex"},
	{"COPILOT_CLI", "copilot"},
	{"CURSOR_AGENT", "cursor"},
	{"GEMINI_CLI", "gemini"},
	{"OPENCODE", "opencode"},
	{"AI_AGENT", ""},
}

// AgentIn returns the name of the agent whose shell has this environment, or nothing in a person's.
func AgentIn(getenv func(string) string) string {
	for _, known := range agentVariables {
		value := getenv(known.variable)
		switch {
		case value == "":
		case known.agent != "":
			return known.agent
		case strings.ContainsFunc(value, unicode.IsLetter) && value != "true":
			return plain.Short(MessageText(value), 40)
		default:
			return unnamedAgent
		}
	}
	return ""
}

const unnamedAgent = "agent"

// AgentVariables lists the variables that mark an agent's shell.
func AgentVariables() []string {
	var names []string
	for _, known := range agentVariables {
		names = append(names, known.variable)
	}
	return names
}

// AgentLine returns the line that marks a warrant as an agent's.
func AgentLine(agent string) string { return "Warrant-Agent: " + MessageText(agent) }

// MarkAgent returns a message with the line that marks its warrant as an agent's, where that line counts.
func MarkAgent(message, agent string) string {
	if ParseMessage(message).Agent != "" {
		return message
	}
	text := strings.TrimRight(message, " \t\r\n")
	line := AgentLine(agent) + "\n"
	lastLine := text[strings.LastIndexByte(text, '\n')+1:]
	marked := text + "\n\n" + line
	if key, _ := trailer(lastLine); key != "" && lastLine != text {
		marked = text + "\n" + line
	}
	if ParseMessage(marked).Agent != "" || text == "" {
		return marked
	}
	// The message ends inside a code fence or a comment.
	subject, body, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return subject + "\n\n" + line + body + "\n"
}
