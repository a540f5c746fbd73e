package conversation_test

import (
	"testing"

	"poolgit/internal/gittest"
)

func TestWhatTheAgentFetchedIsCorrected(t *testing.T) {
	const slice = "# poolgit slice\n\n### [RELY] canonical, excerpt: " + tokens + " — Tokens: all about them\n"
	const list = `{"items": [{"path": "` + tokens + `", "reliance": "rely"},
		{"path": "canonical/queue.md", "reliance": "consult"}]}`
	const shown = tokens + ": canonical, rely (warranted)\n"
	command := object{"command": "poolgit show " + tokens}
	uses := map[string]object{
		"compile": {"tool_name": "mcp__poolgit__compile", "tool_response": []object{{"type": "text", "text": slice}}},
		"copilot": {"tool_name": "poolgit-show", "tool_result": object{"text_result_for_llm": list}},
		"cursor":  {"tool_name": "MCP:search", "tool_output": list},
		"show":    {"tool_input": command, "tool_response": object{"stdout": shown}},
		"search":  {"tool_input": command, "tool_response": "rely  canonical: " + tokens + " — tokens\r\n"},
	}
	c := begin(t)
	for session, use := range uses {
		c.as(session).event("SessionStart", nil)
		c.expect(c.as(session).event("PostToolUse", use))
	}
	c.event("PostToolUse", object{"tool_name": "WebFetch", "tool_response": slice})
	c.expect(c.as("compile").prompt("how long do access tokens last?"), "15 minutes")

	c.repo.Commit(gittest.Warranted, tokens, "", "canonical/queue.md", "")
	for session := range uses {
		c.expect(c.as(session).prompt("carry on"), "[RETRACTED] "+tokens, "!queue")
	}
	c.expect(c.prompt("carry on"))
}
