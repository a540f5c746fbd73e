package transcript

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"poolgit/internal/plain"
)

// A record is one line of a log, in any agent's format.
type record struct {
	Type      string
	SessionID string
	claudeRecord
	copilotRecord
	geminiRecord
	opencodeRecord
	Payload *codexPayload

	// Messages are the records of a log that is one JSON document.
	Messages []json.RawMessage
}

// probeLines is how many lines may come before the first that only a transcript has.
const probeLines = 200

// Parse reads a session log. It returns nil for any other text, and if nothing was said.
func Parse(data []byte) *Transcript {
	data = bytes.TrimSpace(plain.Decode(data))
	if !bytes.HasPrefix(data, []byte("{")) {
		return nil
	}
	t := &Transcript{calls: map[string]purpose{}}
	if json.Valid(data) {
		t.readDocument(data)
	} else {
		t.readLines(data)
	}
	if len(t.entries) == 0 {
		return nil
	}
	t.Title = plain.Line(cmp.Or(t.Title, t.Agent+" conversation"))
	return t
}

// readDocument reads a log that is one JSON value, as opencode exports it and as Gemini CLI used to keep it.
func (t *Transcript) readDocument(data []byte) {
	document, _ := t.read(data)
	if t.Agent == "" {
		return
	}
	for _, message := range document.Messages {
		t.read(message)
	}
}

func (t *Transcript) readLines(data []byte) {
	var lines, unread int
	var lastRead bool
	for line := range bytes.Lines(data) {
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		lines++
		if t.Agent == "" && lines > probeLines {
			return
		}
		_, lastRead = t.read(line)
		if !lastRead {
			unread++
		}
	}
	switch {
	case unread == 1 && !lastRead:
		t.Damage = "the transcript is cut off; its last line could not be read"
	case unread > 0:
		t.Damage = fmt.Sprintf("the transcript is damaged or cut off; %s of %d could not be read",
			plain.Count(unread, "line"), lines)
	}
}

// read takes in one record, and reports whether it is JSON. A value of an unexpected type costs only that value.
func (t *Transcript) read(data []byte) (r record, valid bool) {
	if _, broken := errors.AsType[*json.SyntaxError](json.Unmarshal(data, &r)); broken {
		return r, false
	}
	switch {
	case r.Payload != nil:
		t.readCodex(r.Type, r.Payload)
	case r.Data != nil:
		t.readCopilot(r.Type, &r.copilotRecord)
	case r.Info != nil:
		t.readOpencode(&r.opencodeRecord)
	case r.ProjectHash != "" || t.Agent == geminiName:
		t.readGemini(&r)
	default:
		t.readClaude(&r)
	}
	return r, true
}
