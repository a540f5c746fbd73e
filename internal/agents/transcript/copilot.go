package transcript

import (
	"cmp"
	"encoding/json"
	"strings"
)

// A copilotRecord is a line of the events.jsonl that Copilot keeps for a session.
type copilotRecord struct {
	AgentID string // set on the lines of a subagent
	Data    *struct {
		SessionID, Producer     string
		Content, SummaryContent string
		Source                  string // of a prompt that the user did not type
		ToolCallID, ToolName    string
		Arguments               json.RawMessage
		Result                  struct{ Content string }
		Error                   struct{ Message string }
	}
}

const copilotName = "Copilot"

func (t *Transcript) readCopilot(kind string, r *copilotRecord) {
	data := r.Data
	if kind == "session.start" && strings.HasPrefix(data.Producer, "copilot") {
		t.Agent = copilotName
		t.Session = data.SessionID
	}
	if t.Agent != copilotName || r.AgentID != "" {
		return
	}
	switch kind {
	case "user.message":
		if data.Source == "" || data.Source == "user" {
			t.say(user, data.Content)
		}
	case "assistant.message":
		t.say(assistant, data.Content)
	case "session.compaction_complete":
		t.say(summary, data.SummaryContent)
	case "tool.execution_start":
		t.call(data.ToolCallID, data.ToolName, data.Arguments)
	case "tool.execution_complete":
		t.result(data.ToolCallID, copilotOutput(cmp.Or(data.Result.Content, data.Error.Message)))
	}
}

// copilotOutput returns what a tool printed, without the hooks' answers and the word of success that follow it.
func copilotOutput(recorded string) string {
	if before, _, found := strings.Cut(recorded, ". Additional guidance from postToolUse"); found {
		recorded = before[:max(0, strings.LastIndex(before, "\n\nTool \""))]
	}
	last := strings.LastIndex(recorded, "<shellId: ")
	if last >= 0 && strings.HasSuffix(recorded, " exit code 0>") {
		return recorded[:last]
	}
	return recorded
}
