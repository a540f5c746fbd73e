package conversation

import "poolgit/internal/agents"

// An Answer is what the hook writes back, in the fields that the agent reads.
type Answer struct {
	Specific *specific `json:"hookSpecificOutput,omitempty"`

	fields // Copilot's command line reads these at the top, and VS Code reads them in Specific.

	CursorContext    string `json:"additional_context,omitempty"`
	CursorPermission string `json:"permission,omitempty"`
	CursorMessage    string `json:"agent_message,omitempty"`

	GeminiDecision string `json:"decision,omitempty"`
	GeminiReason   string `json:"reason,omitempty"`
}

type specific struct {
	Event string `json:"hookEventName"`
	fields
}

// fields are the parts of an answer under Claude Code's names.
type fields struct {
	Context  string `json:"additionalContext,omitempty"`
	Decision string `json:"permissionDecision,omitempty"`
	Reason   string `json:"permissionDecisionReason,omitempty"`
}

const deny = "deny"

// adding returns the answer that adds a text to the model's context.
func (e *event) adding(text string) *Answer {
	if e.agent == agents.Cursor {
		return &Answer{CursorContext: text}
	}
	return e.answer(fields{Context: text})
}

// denying returns the answer that stops a tool, and tells the model why.
func (e *event) denying(reason string) *Answer {
	switch e.agent {
	case agents.Cursor:
		return &Answer{CursorPermission: deny, CursorMessage: reason}
	case agents.Gemini:
		return &Answer{GeminiDecision: deny, GeminiReason: reason}
	default:
		return e.answer(fields{Decision: deny, Reason: reason})
	}
}

func (e *event) answer(f fields) *Answer {
	answer := &Answer{Specific: &specific{Event: e.Name, fields: f}}
	if e.agent == agents.Copilot {
		answer.fields = f
	}
	return answer
}

// hearsBeforeTool reports whether the agent passes on context that is given before a tool runs.
func (e *event) hearsBeforeTool() bool { return e.agent == agents.Claude || e.agent == agents.Codex }
