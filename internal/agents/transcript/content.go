package transcript

import (
	"bytes"
	"encoding/json"
	"strings"
)

// content is a text or a list of blocks. A text is read as one block.
type content []block

type block struct {
	Type, Text string
	Thought    bool // Gemini's mark on reasoning
	ID, Name   string
	Input      json.RawMessage
	ToolUseID  string `json:"tool_use_id"`
	Content    content
}

// maxNesting caps the blocks that hold other blocks, each of which is scanned anew.
const maxNesting = 200

// UnmarshalJSON reads what it can. A value of another shape leaves the rest of the line readable.
func (c *content) UnmarshalJSON(data []byte) error {
	var words []string
	switch {
	case bytes.HasPrefix(data, []byte(`"`)):
		*c = content{{}}
		return json.Unmarshal(data, &(*c)[0].Text)
	case bytes.HasPrefix(bytes.TrimLeft(data, "[ \r\n\t"), []byte(`"`)) && json.Unmarshal(data, &words) == nil:
		*c = content{{Text: strings.Join(words, " ")}}
	case bytes.Count(data, []byte(`"content"`)) <= maxNesting:
		_ = json.Unmarshal(data, (*[]block)(c))
	}
	return nil
}

func (c content) join(separator string) string {
	var texts []string
	for _, b := range c {
		if b.Text != "" && !b.Thought {
			texts = append(texts, b.Text)
		}
	}
	return strings.Join(texts, separator)
}
