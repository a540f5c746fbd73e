// Package transcript turns the session logs of the coding agents into readable Markdown. No agent promises its
// format, so what is not known is skipped, and a damaged log gives what can be read and says what could not.
//
// What poolgit told the agent is left out, so that the pool never fills with its own recalls.
package transcript

import (
	"strings"

	"poolgit/internal/plain"
	"poolgit/internal/redact"
)

// A Transcript is one conversation.
type Transcript struct {
	Agent   string // as its maker writes the name
	Session string
	Title   string
	Damage  string // what could not be read, if anything

	entries []entry
	calls   map[string]purpose // by the id of each tool call
	echo    *echo
	gemini  geminiProgress
}

// A speaker is the heading of an entry.
type speaker string

const (
	user      speaker = "User"
	assistant speaker = "Assistant"
	summary   speaker = "Summary of earlier turns"
)

// speakerIn returns the speaker that a log means by a role. The other roles are the agent's program.
func speakerIn(role string) (who speaker, known bool) {
	switch role {
	case "user":
		return user, true
	case "assistant":
		return assistant, true
	default:
		return "", false
	}
}

// An entry is a piece of Markdown.
type entry struct {
	speaker speaker
	text    string
}

// Markdown returns the conversation, with a heading each time the speaker changes.
func (t *Transcript) Markdown() string {
	var b strings.Builder
	var last speaker
	for _, e := range t.entries {
		if e.speaker != last {
			b.WriteString("## " + string(e.speaker) + "\n\n")
		}
		b.WriteString(e.text + "\n\n")
		last = e.speaker
	}
	if t.Damage != "" {
		b.WriteString("(Incomplete: " + t.Damage + ".)\n\n")
	}
	return plain.Block(strings.TrimSuffix(b.String(), "\n"))
}

// titleLimit is how many bytes of the first prompt make the title.
const titleLimit = 80

// say adds what someone wrote.
func (t *Transcript) say(who speaker, text string) {
	switch who {
	case summary:
		text = Summary(text)
	case user:
		text = WithoutRecalls(t.withoutNotices(text))
	default:
		text = WithoutRecalls(text)
	}
	text = strings.TrimSpace(text)
	if text == "" {
		return
	}
	if who == user && t.Title == "" {
		line, _, _ := strings.Cut(text, "\n")
		t.Title = clip(redact.Title(line), titleLimit)
	}
	t.entries = append(t.entries, entry{who, text})
}
