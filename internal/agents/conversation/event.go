package conversation

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"poolgit/internal/agents"
	"poolgit/internal/plain"
)

// maxEvent is the size of the largest event. One can hold a tool's whole output.
const maxEvent = 64 << 20

// An event is what an agent writes to a hook. The agents mostly follow Claude Code's names.
type event struct {
	Name           string   `json:"hook_event_name"`
	Session        string   `json:"session_id"`
	Subagent       string   `json:"agent_id"`
	SubagentType   string   `json:"agent_type"`
	Cwd            string   `json:"cwd"`
	Roots          []string `json:"workspace_roots"`
	TranscriptPath string   `json:"transcript_path"`
	Source         string   `json:"source"`  // why a session starts
	Trigger        string   `json:"trigger"` // what asked for a compaction
	Prompt         string   `json:"prompt"`
	Summary        string   `json:"compact_summary"`

	Timestamp json.RawMessage `json:"timestamp,omitempty"`

	Tool       string          `json:"tool_name"`
	ToolInput  json.RawMessage `json:"tool_input,omitempty"`
	ToolOutput json.RawMessage `json:"tool_response,omitempty"`

	CursorSession  string          `json:"conversation_id"`
	CursorVersion  string          `json:"cursor_version"`
	CursorOutput   json.RawMessage `json:"tool_output,omitempty"`
	CopilotSession string          `json:"sessionId"`
	CopilotTool    string          `json:"toolName"`
	CopilotInput   json.RawMessage `json:"toolArgs,omitempty"`
	CopilotOutput  json.RawMessage `json:"tool_result,omitempty"`

	agent agents.Agent // who sent it
}

// A kind is what an event means, whatever its agent calls it.
type kind uint8

const (
	ignored kind = iota
	started
	prompted
	beforeTool
	afterTool
	compacting
	compacted
	ended
)

func (e *event) kind() kind {
	switch strings.ToLower(e.Name) {
	case "sessionstart", "subagentstart":
		return started
	case "userpromptsubmit", "userpromptsubmitted", "beforeagent":
		return prompted
	case "pretooluse", "beforetool":
		return beforeTool
	case "posttooluse", "posttoolusefailure", "aftertool":
		return afterTool
	case "precompact", "precompress":
		return compacting
	case "postcompact":
		return compacted
	case "sessionend":
		return ended
	case "stop": // Copilot names its log only at the end of each turn.
		if e.Subagent == "" {
			return ended
		}
	}
	return ignored
}

func (e *event) dir() string { return cmp.Or(append([]string{e.Cwd}, e.Roots...)...) }

// readEvent reads an event from the agent that the hook was installed for.
func readEvent(input io.Reader, agent agents.Agent) (*event, error) {
	data, err := io.ReadAll(io.LimitReader(input, maxEvent+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxEvent {
		return nil, errors.New("the event is over the limit of 64 MiB")
	}
	var e event
	err = json.Unmarshal(plain.Decode(data), &e)
	if wrong := new(json.UnmarshalTypeError); errors.As(err, &wrong) {
		err = fmt.Errorf("%s is a JSON %s", cmp.Or(wrong.Field, "it"), wrong.Value)
	}
	if err != nil {
		return nil, fmt.Errorf("standard input is not a hook event: %w", err)
	}
	if e.Name == "" {
		return nil, errors.New("standard input is not a hook event: it has no hook_event_name")
	}
	e.Session = cmp.Or(e.CursorSession, e.Session, e.CopilotSession)
	e.Tool = cmp.Or(e.Tool, e.CopilotTool)
	if e.ToolInput == nil {
		e.ToolInput = e.CopilotInput
	}
	e.agent = e.sender(agent)
	return &e, nil
}

// sender returns the agent that sent an event to a hook that was installed for the given one. A hook that names
// no agent is Claude Code's, but Cursor and Copilot run that too, and Codex's settings need not name it.
func (e *event) sender(installed agents.Agent) agents.Agent {
	switch {
	case installed != agents.Claude:
		return installed
	case e.CursorVersion != "":
		return agents.Cursor
	case strings.HasPrefix(filepath.Base(e.TranscriptPath), "rollout-"):
		return agents.Codex
	case e.Timestamp != nil:
		return agents.Copilot
	}
	return agents.Claude
}
