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
		t.readCodexSummary(p.Message)
	case "event_msg user_message":
		t.sayOnce(kind, user, p.Message)
	case "event_msg agent_message":
		t.sayOnce(kind, assistant, p.Message)
	case "response_item message":
		if who, known := speakerIn(p.Role); known {
			t.sayOnce(kind, who, p.Content.join("\n"))
		}
	case "response_item function_call", "response_item custom_tool_call":
		name := strings.TrimPrefix(p.Namespace+"."+p.Name, ".")
		t.call(p.CallID, name, []byte(cmp.Or(p.Arguments, p.Input)))
	case "response_item function_call_output", "response_item custom_tool_call_output":
		t.result(p.CallID, codexOutput(p.Output.join("\n")))
	default:
		return
	}
	t.Agent = "Codex"
}

// readCodexSummary adds a summary. Codex has filed the same words as a reply just before, and that copy goes.
func (t *Transcript) readCodexSummary(text string) {
	last := len(t.entries) - 1
	if last >= 0 && t.entries[last] == (entry{assistant, Summary(text)}) {
		t.entries = t.entries[:last]
	}
	t.say(summary, text)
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

// codexOutput returns what a tool printed. Codex wraps that in JSON, or puts lines of timings before it.
func codexOutput(recorded string) string {
	var wrapped struct{ Output string }
	if json.Unmarshal([]byte(recorded), &wrapped) == nil && wrapped.Output != "" {
		return wrapped.Output
	}
	header, output, found := strings.Cut(recorded, "\nOutput:\n")
	if !found || !strings.Contains(header, "Wall time") {
		return recorded
	}
	for line := range strings.SplitSeq(header, "\n") {
		if strings.Contains(line, " code") && !strings.HasSuffix(line, " 0") {
			return line + "\n" + output
		}
	}
	return output
}
