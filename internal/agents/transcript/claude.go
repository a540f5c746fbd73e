package transcript

import (
	"bytes"
	"cmp"
	"encoding/json"
	"strings"
)

// A claudeRecord is a line of a Claude Code transcript. One reply spans several.
type claudeRecord struct {
	SessionID        string
	IsMeta           bool // added by the program, not typed by anyone
	IsCompactSummary bool
	Message          struct{ Content content }
}

// content is a text or a list of blocks. A text is read as one block.
type content []block

type block struct {
	Type, Text string
	ID, Name   string
	Input      json.RawMessage
	ToolUseID  string `json:"tool_use_id"`
	Content    content
}

// UnmarshalJSON reads what it can. A value of another shape leaves the rest of the line readable.
func (c *content) UnmarshalJSON(data []byte) error {
	var words []string
	switch {
	case bytes.HasPrefix(data, []byte(`"`)):
		*c = content{{}}
		return json.Unmarshal(data, &(*c)[0].Text)
	case bytes.HasPrefix(bytes.TrimLeft(data, "[ "), []byte(`"`)) && json.Unmarshal(data, &words) == nil:
		*c = content{{Text: strings.Join(words, " ")}}
	case bytes.Count(data, []byte(`"content"`)) <= maxNesting:
		_ = json.Unmarshal(data, (*[]block)(c))
	}
	return nil
}

// maxNesting caps the blocks that hold other blocks, each of which is scanned anew.
const maxNesting = 200

func (c content) join(separator string) string {
	var texts []string
	for _, b := range c {
		if b.Text != "" {
			texts = append(texts, b.Text)
		}
	}
	return strings.Join(texts, separator)
}

func (t *Transcript) readClaude(kind string, r *claudeRecord) {
	who, known := map[string]speaker{"user": user, "assistant": assistant}[kind]
	if !known || r.Message.Content == nil {
		return
	}
	t.Agent, t.Session = "Claude Code", cmp.Or(t.Session, r.SessionID)
	if r.IsMeta {
		return
	}
	if r.IsCompactSummary {
		who = summary
	}
	for _, b := range r.Message.Content {
		switch b.Type {
		case "", "text":
			t.say(who, b.Text)
		case "tool_use":
			t.call(b.ID, b.Name, b.Input)
		case "tool_result":
			t.result(b.ToolUseID, b.Content.join("\n"))
		case "image":
			t.say(who, "(an image)")
		}
	}
}
