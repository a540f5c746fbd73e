package transcript

import (
	"cmp"
	"strings"
)

// A claudeRecord is a line of a Claude Code transcript, in which one reply spans several lines.
// Cursor's lines are alike, with a role in place of the type.
type claudeRecord struct {
	Role             string
	IsMeta           bool // added by the program, and not typed by anyone
	IsCompactSummary bool
	Message          struct{ Content content }
	Attachment       claudeAttachment
}

// A claudeAttachment is something that Claude Code adds to a turn.
type claudeAttachment struct {
	Type, CommandMode string
	IsMeta            bool
	Prompt            content
}

// typed reports whether the attachment is a message that the user typed while the agent was busy.
func (a claudeAttachment) typed() bool {
	return a.Type == "queued_command" && !a.IsMeta && (a.CommandMode == "" || a.CommandMode == "prompt")
}

// refusalWords come before what a user says when they refuse a tool call, in the result of that call.
const refusalWords = "To tell you how to proceed, the user said:\n"

func (t *Transcript) readClaude(r *record) {
	who, known := speakerIn(cmp.Or(r.Type, r.Role))
	blocks := r.Message.Content
	switch {
	case r.Attachment.typed():
		who = user
		blocks = r.Attachment.Prompt
	case !known || blocks == nil:
		return
	case r.IsCompactSummary:
		who = summary
	}
	t.Agent = "Claude Code"
	if r.Type == "" {
		t.Agent = "Cursor"
	}
	t.Session = cmp.Or(t.Session, r.SessionID)
	if r.IsMeta {
		return
	}
	for _, b := range blocks {
		t.readBlock(who, b)
	}
}

func (t *Transcript) readBlock(who speaker, b block) {
	switch b.Type {
	case "", "text":
		t.say(who, b.Text)
	case "image":
		t.say(who, "(an image)")
	case "tool_use":
		t.call(b.ID, b.Name, b.Input)
	case "tool_result":
		output := b.Content.join("\n")
		_, said, refused := strings.Cut(output, refusalWords)
		if refused && strings.HasPrefix(output, "The user doesn't want") {
			t.say(user, said)
		} else {
			t.result(b.ToolUseID, output)
		}
	}
}
