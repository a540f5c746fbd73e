package transcript

import (
	"regexp"
	"strings"
	"sync"

	"poolgit/internal/compile"
)

// wrappers are the tags around what an agent's program adds anywhere in a message, such as the output of hooks and
// instruction files.
var wrappers = []string{
	"system-reminder", "system_reminder", "user-prompt-submit-hook", "hook_context",
	"local-command-caveat", "local-command-stdout", "command-name", "command-message",
	"environment_context", "user_instructions", "INSTRUCTIONS",
}

// ownWords are the tags that stand around the user's own words.
var ownWords = []string{"<command-args>", "</command-args>", "<user_query>", "</user_query>"}

// codexInstructions begins the message in which Codex passes on AGENTS.md.
const codexInstructions = "# AGENTS.md instructions for "

// WithoutRecalls returns text without poolgit's slices, and without what the
// agent's program put in around the words of the conversation.
func WithoutRecalls(text string) string {
	if strings.HasPrefix(text, codexInstructions) {
		_, text, _ = strings.Cut(text, "\n")
	}
	for _, tag := range wrappers {
		text = withoutElements(text, tag)
	}
	for _, tag := range ownWords {
		text = strings.ReplaceAll(text, tag, "")
	}
	return compile.Strip(text)
}

// readingCall matches a call of one of poolgit's reading commands or tools, in any agent's spelling.
var readingCall = sync.OnceValue(func() *regexp.Regexp {
	const reading = `(?:compile|search|show|why|list|inbox)\b`
	return regexp.MustCompile(`poolgit\b[^;&|]*\s` + reading + `|poolgit[-_./]+` + reading)
})

// readsPool reports whether a tool call, given as its name and aim, reads from the pool.
func readsPool(call string) bool {
	return strings.Contains(call, "poolgit") && readingCall().MatchString(call)
}

// relianceField matches an item's reliance in JSON, however often that JSON has been quoted.
var relianceField = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"reliance\\*":\s*\\*"(?:rely|consult)\b`)
})

// isRecall reports whether a tool's output holds items from the pool. The call does not always show that, because
// an agent may call tools from a script, or read a long answer back from a file.
func isRecall(output string) bool {
	for _, mark := range []string{compile.FirstLine, "[RELY] ", "[CONSULT] "} {
		if strings.Contains(output, mark) {
			return true
		}
	}
	return relianceField().MatchString(output)
}

// element returns the content of the first element with a tag.
func element(text, tag string) (inner string, found bool) {
	_, rest, _ := strings.Cut(text, "<"+tag+">")
	inner, _, found = strings.Cut(rest, "</"+tag+">")
	return inner, found
}

func withoutElements(text, tag string) string {
	var kept strings.Builder
	for {
		before, rest, _ := strings.Cut(text, "<"+tag+">")
		_, after, closed := strings.Cut(rest, "</"+tag+">")
		if !closed {
			return kept.String() + text
		}
		kept.WriteString(before)
		text = after
	}
}
