package transcript

import (
	"cmp"
	"encoding/json"
	"strings"
)

// An opencodeRecord is a session as `opencode export` writes it, or one of that session's messages.
type opencodeRecord struct {
	Info *struct {
		ID, Role string
		Summary  json.RawMessage // true on a message that is a summary
	}
	Parts []opencodePart
}

type opencodePart struct {
	Type, Text   string
	Synthetic    bool // added by the program or a plugin
	Tool, CallID string
	State        struct {
		Input         json.RawMessage
		Output, Error string
	}
}

const opencodeName = "opencode"

func (t *Transcript) readOpencode(r *opencodeRecord) {
	if strings.HasPrefix(r.Info.ID, "ses_") {
		t.Agent = opencodeName
		t.Session = r.Info.ID
	}
	who, known := speakerIn(r.Info.Role)
	if t.Agent != opencodeName || !known {
		return
	}
	if string(r.Info.Summary) == "true" {
		who = summary
	}
	for _, part := range r.Parts {
		switch {
		case part.Type == "text" && !part.Synthetic:
			t.say(who, part.Text)
		case part.Type == "tool":
			t.call(part.CallID, part.Tool, part.State.Input)
			t.result(part.CallID, cmp.Or(part.State.Output, part.State.Error))
		}
	}
}
