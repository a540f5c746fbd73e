// Package conversation answers the hook events of an agent. A prompt gets a slice, a
// file gets the push items that it brings into scope, and a summary or a finished
// conversation is captured where Git ignores it.
//
// An answer only ever adds context, at most MaxContext characters of it. Nothing
// here blocks, allows or changes what the agent does.
package conversation

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"poolgit/internal/agents"
	"poolgit/internal/plain"
	"poolgit/internal/verbs"
)

// MaxContext is how many characters an agent takes from a hook.
const MaxContext = 10_000

// maxEvent is the size of the largest event. One can hold a tool's whole output.
const maxEvent = 64 << 20

// An event is what an agent writes to a hook. The other agents follow Claude Code's names.
type event struct {
	Name           string   `json:"hook_event_name"`
	Session        string   `json:"session_id"`
	Conversation   string   `json:"conversation_id"` // Cursor's name for the session
	Subagent       string   `json:"agent_id"`
	Cwd            string   `json:"cwd"`
	Roots          []string `json:"workspace_roots"`
	TranscriptPath string   `json:"transcript_path"`
	Prompt         string   `json:"prompt"`
	Summary        string   `json:"compact_summary"`

	ToolInput json.RawMessage `json:"tool_input,omitempty"`
}

func (e *event) dir() string { return cmp.Or(append([]string{e.Cwd}, e.Roots...)...) }

// A Hook handles events.
type Hook struct {
	Agent agents.Agent // whose form the answers take
	Actor string
	Saved func(verbs.Note) // is told of each capture
	// Later holds the arguments that start this program again to do slow work for
	// the same event. Without them that work is done before Handle returns.
	Later []string
}

// Handle reads one event and returns the answer, or nil if there is nothing to add.
func (h Hook) Handle(ctx context.Context, input io.Reader) (*Answer, error) {
	e, err := readEvent(input)
	if err != nil {
		return nil, err
	}
	var added string
	switch strings.ToLower(e.Name) {
	case "userpromptsubmit", "sessionstart":
		added, err = h.slice(ctx, e)
	case "pretooluse", "posttooluse":
		added, err = h.rules(ctx, e)
	case "postcompact":
		err = h.saveSummary(ctx, e)
	case "sessionend":
		err = h.saveConversation(ctx, e)
	}
	if err != nil || added == "" {
		return nil, err
	}
	return h.answer(e, added), nil
}

func readEvent(input io.Reader) (*event, error) {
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
	return &e, nil
}

// An Answer is context for the model, in the fields that the agent reads.
type Answer struct {
	Specific *specific `json:"hookSpecificOutput,omitempty"`
	Cursor   string    `json:"additional_context,omitempty"`
	Copilot  string    `json:"additionalContext,omitempty"`
}

type specific struct {
	Event   string `json:"hookEventName"`
	Context string `json:"additionalContext"`
}

func (h Hook) answer(e *event, context string) *Answer {
	switch h.Agent {
	case agents.Cursor:
		return &Answer{Cursor: context}
	case agents.Copilot: // its command line reads one field, and VS Code the other
		return &Answer{Specific: &specific{e.Name, context}, Copilot: context}
	default:
		return &Answer{Specific: &specific{e.Name, context}}
	}
}
