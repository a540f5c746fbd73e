package transcript

import (
	"cmp"
	"encoding/json"
	"strings"
)

// A codexPayload is the payload of a line of a Codex rollout.
type codexPayload struct {
	Type, ID, Role, Message string
	Content, Output         content
	Namespace, Name         string
	Arguments, Input        string
	CallID                  string `json:"call_id"`
}

// An echo is the last message, which Codex may record again in its other kind of line.
type echo struct {
	kind string
	entry
}

func (t *Transcript) readCodex(kind string, p *codexPayload) {
	switch kind + " " + p.Type {
	case "session_meta ":
		t.Session = cmp.Or(t.Session, p.ID)
	case "compacted ":
		t.say(summary, p.Message)
	case "event_msg user_message":
		t.sayOnce(kind, user, p.Message)
	case "event_msg agent_message":
		t.sayOnce(kind, assistant, p.Message)
	case "response_item message":
		if who, spoken := map[string]speaker{"user": user, "assistant": assistant}[p.Role]; spoken {
			t.sayOnce(kind, who, p.Content.join("\n"))
		}
	case "response_item function_call", "response_item custom_tool_call":
		t.call(p.CallID, strings.TrimPrefix(p.Namespace+"."+p.Name, "."), []byte(cmp.Or(p.Arguments, p.Input)))
	case "response_item function_call_output", "response_item custom_tool_call_output":
		var wrapped struct{ Output string }
		output := p.Output.join("\n")
		_ = json.Unmarshal([]byte(output), &wrapped) // only the shell tool wraps its output
		t.result(p.CallID, cmp.Or(wrapped.Output, output))
	default:
		return
	}
	t.Agent = "Codex"
}

func (t *Transcript) sayOnce(kind string, who speaker, text string) {
	said := entry{who, strings.TrimSpace(WithoutRecalls(text))}
	switch {
	case said.text == "":
	case t.echo != nil && t.echo.entry == said && t.echo.kind != kind:
		t.echo = nil
	default:
		t.echo = &echo{kind, said}
		t.say(who, said.text)
	}
}
