package conversation_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"strings"
	"testing"

	"poolgit/internal/agents"
	"poolgit/internal/agents/conversation"
	"poolgit/internal/compile"
	"poolgit/internal/gittest"
	"poolgit/internal/verbs"
)

// A talk is one conversation with the hook.
type talk struct {
	t       *testing.T
	repo    *gittest.Repo
	agent   agents.Agent
	session string
}

type object = map[string]any

// begin commits a pool with two rules and two decisions, and the given files, and starts a conversation about it.
func begin(t *testing.T, files ...string) talk {
	r := gittest.New(t)
	r.Commit(gittest.Warranted, append([]string{
		".poolgit.yaml", "version: 1\n",
		"push/always.md", gittest.Item("Ask before deleting a branch.\n", "scope: always"),
		"push/auth.md", gittest.Item("Never print a credential.\n", "scope: {paths: [src/auth/**]}"),
		"canonical/tokens.md", gittest.Item("Access tokens last 15 minutes.\n"),
		"canonical/queue.md", gittest.Item("The billing queue retries three times.\n"),
		"src/auth/jwt.go", "package auth\n",
		"web/app.ts", "export {}\n",
	}, files...)...)
	return talk{t: t, repo: r, agent: agents.Claude, session: "one"}
}

func (c talk) as(session string) talk {
	c.session = session
	return c
}

// send returns the hook's whole answer to an event, which may be nil.
func (c talk) send(name string, fields object) *conversation.Answer {
	c.t.Helper()
	event := object{"hook_event_name": name, "session_id": c.session, "cwd": c.repo.Dir}
	maps.Copy(event, fields)
	data, err := json.Marshal(event)
	if err != nil {
		c.t.Error(err)
	}
	hook := conversation.Hook{Agent: c.agent, Saved: func(verbs.Note) {}}
	answer, err := hook.Handle(c.t.Context(), bytes.NewReader(data))
	if err != nil {
		c.t.Errorf("%s: %v", name, err)
	}
	return answer
}

// event returns the context that an event adds. It checks what must hold of every answer.
func (c talk) event(name string, fields object) string {
	c.t.Helper()
	answer := c.send(name, fields)
	if answer == nil {
		return ""
	}
	text := answer.CursorContext
	if answer.Specific != nil {
		text = answer.Specific.Context
	}
	if len(text) > conversation.MaxContext {
		c.t.Errorf("an answer has %d bytes", len(text))
	}
	if left := compile.Strip("Before.\n" + text + "After.\n"); left != "Before.\nAfter.\n" {
		c.t.Errorf("Strip leaves:\n%s", left)
	}
	return text
}

func (c talk) prompt(text string) string {
	c.t.Helper()
	return c.event("UserPromptSubmit", object{"prompt": text})
}

func (c talk) read(path string) string {
	c.t.Helper()
	return c.event("PostToolUse", object{"tool_name": "Read", "tool_input": object{"file_path": c.repo.File(path)}})
}

// expect checks that an answer has each text, and lacks each that begins with "!". With no texts it must be empty.
func (c talk) expect(answer string, texts ...string) {
	c.t.Helper()
	if len(texts) == 0 && answer != "" {
		c.t.Errorf("want no answer, got:\n%s", answer)
	}
	for _, text := range texts {
		if unwanted, lacks := strings.CutPrefix(text, "!"); strings.Contains(answer, unwanted) == lacks {
			c.t.Errorf("want %q in:\n%s", text, answer)
		}
	}
}
