package transcript

import (
	"bytes"
	"cmp"
	"encoding/json"
	"strings"
)

// A geminiRecord is a line of a Gemini CLI log: its header, a message, or a change to what came before.
type geminiRecord struct {
	ProjectHash    string // in the header
	ID             string
	Content        content
	DisplayContent content // what the user typed, before files were put in
	ToolCalls      []geminiCall
	Set            json.RawMessage `json:"$set"`
	Patch          json.RawMessage `json:"$patch"`
}

type geminiCall struct {
	ID, Name string
	Args     json.RawMessage
	Result   []struct {
		FunctionResponse struct {
			Response struct{ Output, Error string }
		}
	}
}

// geminiProgress tells new lines from repeats. Gemini CLI writes a message again each time that it grows. After a
// summary it also writes the latest messages again, under new ids, until the next line that changes earlier ones.
type geminiProgress struct {
	taken     map[string]bool // the ids of the messages and calls that were taken in
	repeating bool
}

const geminiName = "Gemini CLI"

// geminiAfterSummary is the message that Gemini CLI writes after each summary.
const geminiAfterSummary = `"type":"gemini","content":[{"text":"Got it. Thanks for the additional context!"}]`

// Compactions returns how often Gemini CLI has compacted the conversation in a log. It tells no hook when it has.
func Compactions(log []byte) int { return bytes.Count(log, []byte(geminiAfterSummary)) }

func (t *Transcript) readGemini(r *record) {
	if t.Agent != geminiName {
		t.Agent = geminiName
		t.Session = r.SessionID
		t.gemini.taken = map[string]bool{}
	}
	text := cmp.Or(r.DisplayContent.join("\n"), r.Content.join("\n"))
	switch {
	case r.Set != nil || r.Patch != nil:
		t.gemini.repeating = false
	case t.gemini.repeating:
	case r.Type == "user" && strings.HasSuffix(strings.TrimSpace(text), "</state_snapshot>"):
		t.gemini.repeating = true
		t.say(summary, text)
	case r.Type == "user" && t.gemini.isNew(r.ID):
		t.say(user, text)
	case r.Type == "gemini":
		if text != "" && t.gemini.isNew(r.ID) {
			t.say(assistant, text)
		}
		for _, call := range r.ToolCalls {
			t.readGeminiCall(call)
		}
	}
}

// isNew reports whether this is the first time that it is asked about an id.
func (p geminiProgress) isNew(id string) bool {
	taken := p.taken[id]
	p.taken[id] = id != ""
	return !taken
}

func (t *Transcript) readGeminiCall(call geminiCall) {
	if len(call.Result) == 0 || !t.gemini.isNew(call.ID) {
		return
	}
	t.call(call.ID, call.Name, call.Args)
	response := call.Result[0].FunctionResponse.Response
	output := cmp.Or(response.Output, response.Error)
	if inner, wrapped := element(output, "untrusted_context"); wrapped {
		output = strings.TrimPrefix(inner, "\nOutput: ")
	}
	output, _, _ = strings.Cut(output, "\nProcess Group PGID: ")
	t.result(call.ID, output)
}
