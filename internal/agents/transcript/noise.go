package transcript

import "strings"

// personsCommand stands for the id of a shell command that the user ran in the conversation.
const personsCommand = "!"

// withoutNotices returns a user's message without the elements at its start that the agent's program wrote and
// filed under the user. Those that report on a command or a task are added as such. The same tags further on are
// the user's own words, and stay.
func (t *Transcript) withoutNotices(message string) string {
	for {
		opening, found := strings.CutPrefix(strings.TrimSpace(message), "<")
		tag, rest, _ := strings.Cut(opening, ">")
		inner, after, closed := strings.Cut(rest, "</"+tag+">")
		if !found || !closed || !t.readNotice(tag, inner) {
			return message
		}
		message = after
	}
}

// readNotice takes in what is worth keeping of an element, and reports whether the element is a notice.
func (t *Transcript) readNotice(tag, inner string) bool {
	switch tag {
	case "bash-input":
		t.run(user, personsCommand, "Ran:", "", inner)
	case "bash-stdout", "bash-stderr":
		t.output(user, personsCommand, inner)
	case "user_shell_command":
		command, _ := element(inner, "command")
		result, _ := element(inner, "result")
		t.run(user, personsCommand, "Ran:", "", command)
		t.output(user, personsCommand, result)
	case "task-notification":
		if result, found := element(inner, "result"); found {
			t.result("", result)
		}
	case "skill", "turn_aborted", "subagent_notification", "system_notification", "session_context",
		"ide_opened_file", "ide_selection", "local-command-stderr", "timestamp":
	default:
		return false
	}
	return true
}

// summaryFrames are the sentences that the agents put before and after a summary, as orders to the next model.
var summaryFrames = []struct{ start, before, after string }{
	{"This session is being continued", "Summary:\n", "\nIf you need specific details from before compaction"},
	{"Another language model started", "\n", ""},
}

// Summary returns the words of a model's summary of a conversation, without recalls, the model's scratch work or
// the agent's orders around it.
func Summary(text string) string {
	text = strings.TrimSpace(WithoutRecalls(text))
	text = withoutElements(withoutElements(text, "analysis"), "scratchpad")
	for _, frame := range summaryFrames {
		if !strings.HasPrefix(text, frame.start) {
			continue
		}
		if _, body, found := strings.Cut(text, frame.before); found {
			text = body
		}
		if frame.after != "" {
			text, _, _ = strings.Cut(text, frame.after)
		}
	}
	for _, tag := range []string{"summary", "state_snapshot"} {
		inner, opened := strings.CutPrefix(strings.TrimSpace(text), "<"+tag+">")
		if opened {
			text = strings.TrimSuffix(inner, "</"+tag+">")
		}
	}
	return strings.TrimSpace(text)
}
