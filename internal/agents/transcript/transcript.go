// Package transcript turns the session logs of Claude Code and Codex into
// readable Markdown. Neither format is promised, so what is not known is skipped,
// and a damaged log gives what can be read and says what could not.
//
// What poolgit told the agent is left out, so that the pool never fills with its own recalls.
package transcript

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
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
	recalls map[string]bool // the tool calls that read from the pool
	echo    *echo
}

// A speaker is the heading of an entry.
type speaker string

const (
	user      speaker = "User"
	assistant speaker = "Assistant"
	summary   speaker = "Summary of earlier turns"
)

// An entry is a piece of Markdown.
type entry struct {
	speaker speaker
	text    string
}

// A record is one line of either format.
type record struct {
	Type string
	claudeRecord
	Payload *codexPayload
}

// probeLines is how many lines may come before the first that only a transcript has.
const probeLines = 200

// Parse reads a session log. It returns nil for any other text, and if nothing was said.
func Parse(data []byte) *Transcript {
	if data = plain.Decode(data); !bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
		return nil
	}
	t := &Transcript{recalls: map[string]bool{}}
	lines, unread, lastUnread := 0, 0, false
	for line := range bytes.Lines(data) {
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		if lines++; t.Agent == "" && lines > probeLines {
			return nil
		}
		var r record
		var syntax *json.SyntaxError // a value of an unexpected type costs only that value
		if lastUnread = errors.As(json.Unmarshal(line, &r), &syntax); lastUnread {
			unread++
		} else if r.Payload != nil {
			t.readCodex(r.Type, r.Payload)
		} else {
			t.readClaude(r.Type, &r.claudeRecord)
		}
	}
	switch {
	case len(t.entries) == 0:
		return nil
	case unread == 1 && lastUnread:
		t.Damage = "the transcript is cut off; its last line could not be read"
	case unread > 0:
		t.Damage = fmt.Sprintf("the transcript is damaged or cut off; %s of %d could not be read", plain.Count(unread, "line"), lines)
	}
	t.Title = plain.Line(cmp.Or(t.Title, t.Agent+" conversation"))
	return t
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

// say adds what someone wrote.
func (t *Transcript) say(who speaker, text string) {
	if text = strings.TrimSpace(WithoutRecalls(text)); text == "" {
		return
	}
	if who == user && t.Title == "" {
		line, _, _ := strings.Cut(text, "\n")
		t.Title = clip(redact.Title(line), 80)
	}
	t.entries = append(t.entries, entry{who, text})
}
