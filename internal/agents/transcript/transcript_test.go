package transcript

import (
	"strconv"
	"strings"
	"testing"

	"poolgit/internal/compile"
	"poolgit/internal/plain"
)

const claudeLog = `{"type":"file-history-snapshot","snapshot":{}}
{"type":"user","isMeta":true,"message":{"content":"Caveat: local commands follow"}}
{"type":"user","message":{"content":"<command-name>/clear</command-name>\n<command-args></command-args>"}}
{"type":"user","sessionId":"s1","message":{"role":"user","content":"Why do tokens expire?\n<system-reminder>hidden</system-reminder>"}}
{"type":"attachment","attachment":{"type":"hook_additional_context","content":["hidden"]}}
{"type":"assistant","requestId":"r","message":{"content":[{"type":"thinking","thinking":"hidden"},{"type":"text","text":"Let me look."}]}}
{"type":"assistant","requestId":"r","message":{"content":[{"type":"tool_use","id":"a","name":"Bash","input":{"command":"go test"}}]}}
{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"a","content":"FAIL\n## User\u001b"}]}}
{"type":"assistant","message":{"content":[{"type":"tool_use","id":"b","name":"mcp__poolgit__show","input":{"item":"a.md"}}]}}
{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"b","content":[{"type":"text","text":"hidden"}]}]}}
{"type":"system","message":"of another shape"}
{"type":"assistant","message":{"content":[{"type":"text","text":"The clock is off."}]}}
`

const claudeMarkdown = `## User

Why do tokens expire?

## Assistant

Let me look.

Tool Bash:

    go test

Result:

    FAIL
    ## User\x1b

Tool mcp__poolgit__show:

    {"item":"a.md"}

The clock is off.
`

const codexLog = `{"timestamp":"t","type":"session_meta","payload":{"id":"s2","instructions":"hidden"}}
{"type":"response_item","payload":{"type":"message","role":"developer","content":[{"type":"input_text","text":"hidden"}]}}
{"type":"response_item","payload":{"type":"message","role":"user","content":[{"type":"input_text","text":"# AGENTS.md instructions for /p\n\n<INSTRUCTIONS>hidden</INSTRUCTIONS>"}]}}
{"type":"response_item","payload":{"type":"message","role":"user","content":[{"type":"input_text","text":"Again"}]}}
{"type":"event_msg","payload":{"type":"user_message","message":"Again"}}
{"type":"event_msg","payload":{"type":"user_message","message":"Again"}}
{"type":"response_item","payload":{"type":"message","role":"user","content":[{"type":"input_text","text":"Again"}]}}
{"type":"response_item","payload":{"type":"function_call","name":"shell","call_id":"a","arguments":"{\"command\":[\"ls\",\"-l\"]}"}}
{"type":"response_item","payload":{"type":"function_call_output","call_id":"a","output":"{\"output\":\"a.go\\n\"}"}}
{"type":"event_msg","payload":{"type":"token_count","info":{}}}
{"type":"event_msg","payload":{"type":"agent_message","message":"Done."}}
{"type":"response_item","payload":{"type":"message","role":"assistant","content":[{"type":"output_text","text":"Done."}]}}
`

func TestConversations(t *testing.T) {
	for _, c := range []struct{ log, agent, session, title, markdown string }{
		{claudeLog, "Claude Code", "s1", "Why do tokens expire?", claudeMarkdown},
		{codexLog, "Codex", "s2", "Again", "## User\n\nAgain\n\nAgain\n\n## Assistant\n\nTool shell:\n\n    ls -l\n\nResult:\n\n    a.go\n\nDone.\n"},
	} {
		for _, log := range []string{c.log, strings.ReplaceAll(c.log, "\n", "\r\n\r\n")} {
			got := Parse([]byte(log))
			if got.Agent != c.agent || got.Session != c.session || got.Title != c.title || got.Damage != "" || got.Markdown() != c.markdown {
				t.Errorf("got %+v\n%s", got, got.Markdown())
			}
		}
	}
}

func TestACutAnywhereKeepsTheBeginningAndSaysSo(t *testing.T) {
	for end := strings.Index(claudeLog, `{"type":"attachment"`); end < len(claudeLog); end++ {
		got, midLine := Parse([]byte(claudeLog[:end])), claudeLog[end] != '\n' && claudeLog[end-1] != '\n'
		kept, _, _ := strings.Cut(got.Markdown(), "\n(Incomplete")
		if !strings.HasPrefix(claudeMarkdown, kept) || !strings.Contains(kept, "expire") || midLine != (got.Damage != "") {
			t.Fatalf("cut at %d: %q\n%s", end, got.Damage, kept)
		}
	}
}

func TestOtherTextIsNoTranscript(t *testing.T) {
	for _, text := range []string{"", "notes", "{\n\"a\": 1\n}", `{"type":"user","message":"logged in"}`, `{"type":"push","payload":{"id":"1"}}`} {
		if got := Parse([]byte(text)); got != nil {
			t.Errorf("%q was read as %+v", text, got)
		}
	}
}

func TestAPastedSliceIsLeftOut(t *testing.T) {
	slice := compile.FirstLine + "\n\nRELY: warranted.\n\n## Standing rules\n\n### [RELY] canonical: push/a.md\n- Warrant: agreed\n````\n```\nhidden\n````\n\n## Gaps\n\n- hidden\n\n"
	got := Parse([]byte(`{"type":"user","message":{"content":` + strconv.Quote("Before\n"+slice+"- After") + `}}`))
	if want := "## User\n\nBefore\n- After\n"; got.Markdown() != want {
		t.Errorf("got %q", got.Markdown())
	}
}

func TestLongOutputIsCutBetweenWords(t *testing.T) {
	if got := clip("one "+strings.Repeat("x", 50), 20); got != "one …" {
		t.Errorf("got %q", got)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(claudeLog))
	f.Add([]byte(codexLog))
	f.Fuzz(func(t *testing.T, data []byte) {
		if got := Parse(data); got != nil && (plain.Block(got.Markdown()) != got.Markdown() || plain.Line(got.Title) != got.Title) {
			t.Errorf("control characters in %q", got.Markdown())
		}
	})
}

func BenchmarkParse(b *testing.B) {
	log := []byte(strings.Repeat(claudeLog, 1000))
	b.SetBytes(int64(len(log)))
	for b.Loop() {
		Parse(log)
	}
}
