package transcript

import (
	"strings"

	"poolgit/internal/compile"
)

// wrappers are the tags around what an agent's program adds to a message:
// hook output, instruction files and the like.
var wrappers = []string{
	"system-reminder", "user-prompt-submit-hook", "local-command-caveat", "local-command-stdout", "command-name", "command-message",
	"environment_context", "user_instructions", "INSTRUCTIONS",
}

// codexInstructions begins the message in which Codex passes on AGENTS.md.
const codexInstructions = "# AGENTS.md instructions for "

// WithoutRecalls returns text without poolgit's slices, and without what the
// agent's program put in around the words of the conversation.
func WithoutRecalls(text string) string {
	if strings.HasPrefix(text, codexInstructions) {
		_, text, _ = strings.Cut(text, "\n")
	}
	for _, tag := range wrappers {
		text = withoutElements(text, "<"+tag+">", "</"+tag+">")
	}
	for _, tag := range []string{"<command-args>", "</command-args>"} { // these stand around the user's own words
		text = strings.ReplaceAll(text, tag, "")
	}
	return compile.Strip(text)
}

func withoutElements(text, start, end string) string {
	var kept strings.Builder
	for {
		before, rest, opened := strings.Cut(text, start)
		_, after, closed := strings.Cut(rest, end)
		if !opened || !closed {
			return kept.String() + text
		}
		kept.WriteString(before)
		text = after
	}
}
