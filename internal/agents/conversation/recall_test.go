package conversation_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tiktoken-go/tokenizer/codec"

	"poolgit/internal/agents"
	"poolgit/internal/agents/conversation"
	"poolgit/internal/cache"
	"poolgit/internal/gittest"
)

// lines returns n lines, each with its number in place of a %d.
func lines(n int, format string) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format+"\n", i)
	}
	return b.String()
}

func TestTextIsGivenOnce(t *testing.T) {
	c := begin(t)
	c.expect(c.prompt("how long do access tokens last?"), "RELY: ", "15 minutes", "deleting a branch", "!credential")
	c.expect(c.prompt("and when do access tokens expire?"))
	c.expect(c.prompt("does the billing queue retry?"), "three times", "!deleting a branch", "!RELY: ")
	c.expect(c.as("two").prompt("how long do access tokens last?"), "15 minutes", "deleting a branch")
}

func TestALongItemGivesAFurtherExcerptForANewQuestion(t *testing.T) {
	other := lines(40, "## Part %d\n\nSome more words about this matter, which say very little.\n")
	guide := "## Backups\n\nBackups are encrypted and taken every night at two.\n\n" + other +
		"## Failover\n\nFailover to the replica takes about ninety seconds.\n"
	c := begin(t, "canonical/guide.md", gittest.Item(guide))
	c.expect(c.prompt("are backups encrypted?"), "excerpt: canonical/guide.md", "every night", "!ninety")
	c.expect(c.prompt("are the backups encrypted, then?"))
	c.expect(c.prompt("how long is failover to the replica?"), "ninety seconds", "!every night")
}

func TestFewMatchesAreQuotedAndTheNextAreNamed(t *testing.T) {
	var notes []string
	for i := range 40 {
		text := fmt.Sprintf("# Billing queue\n\nThe billing queue, note %d.\n", i)
		notes = append(notes, fmt.Sprintf("raw/%d.md", i), text)
	}
	c := begin(t, notes...)
	answer := c.prompt("billing queue")
	c.expect(answer, "three times", "poolgit show PATH")
	quoted := strings.Count(answer, ", note ")
	named := strings.Count(answer, "[CONSULT] raw")
	if quoted > 5 || named < 10 {
		t.Errorf("%d notes are quoted and %d named in:\n%s", quoted, named, answer)
	}
	c.expect(c.prompt("billing queue"))
}

func TestWhatAsksNothingGetsNothing(t *testing.T) {
	c := begin(t)
	c.expect(c.event("SessionStart", object{"source": "startup"}), "deleting a branch")
	c.expect(c.prompt("thanks, that looks good"))
	c.expect(c.prompt("<task-notification>The billing queue test is done</task-notification>\nRead src/auth/jwt.go"))
	c.expect(c.prompt("what about billing?"), "canonical/queue.md")
}

func TestRulesComeOnceAfterACompaction(t *testing.T) {
	c := begin(t)
	start := func() string { return c.event("SessionStart", object{"source": "compact"}) }
	report := func() string { return c.event("PostCompact", nil) }
	c.prompt("access tokens")
	for _, order := range [][]func() string{{start, report}, {report, start}} {
		c.expect(order[0]()+order[1](), "deleting a branch", "RELY: ")
		c.expect(c.prompt("access tokens"), "15 minutes", "!deleting a branch")
	}
	c.expect(c.event("PreCompact", nil))
	c.expect(c.read("web/app.ts"), "deleting a branch")
	c.expect(c.event("SessionStart", object{"source": "resume"}))
	c.expect(c.event("SessionStart", object{"source": "clear"}), "deleting a branch")
}

func TestEachSubagentHasItsOwnMemory(t *testing.T) {
	c := begin(t)
	c.prompt("tidy src/auth/jwt.go")
	c.expect(c.event("SubagentStart", object{"agent_id": "a"}), "deleting a branch", "!credential")
	read := object{"agent_id": "a", "tool_input": object{"file_path": "src/auth/jwt.go"}}
	c.expect(c.event("PostToolUse", read), "credential", "!deleting a branch")
	c.expect(c.read("src/auth/jwt.go"))
}

func TestCopilotGetsTheRulesAgainOnResuming(t *testing.T) {
	c := begin(t)
	for at, source := range []string{"new", "resume"} {
		start := object{"source": source, "timestamp": at}
		if answer := c.send("SessionStart", start); answer == nil || !strings.Contains(answer.Context, "deleting") {
			t.Errorf("%s: got %+v", source, answer)
		}
		own := c
		own.agent = agents.Copilot
		c.expect(own.event("SessionStart", start))
	}
}

func TestEveryRuleArrivesWholeAndOnce(t *testing.T) {
	files := []string{
		"push/long.md", gittest.Item(lines(700, "Step %d of a release needs care."), "scope: always"),
		"push/ticks.md", gittest.Item(strings.Repeat("`", 9000)+"\n", "scope: always"),
		"push/wary.md", gittest.Item("Be wary.\n", "scope: always", "caveats:\n"+lines(400, "  - Caveat %d holds too")),
	}
	for i := range 150 {
		rule := gittest.Item(fmt.Sprintf("Handler %d is short.\n", i), "scope: always")
		files = append(files, fmt.Sprintf("push/%d.md", i), rule)
	}
	c := begin(t, files...)
	all := c.prompt("how long do access tokens last?")
	c.expect(all, "15 minutes", "Still to come")
	for range 20 {
		all += c.read("web/app.ts")
	}
	for format, n := range map[string]int{"Handler %d is": 150, "Step %d of": 700, "Caveat %d holds": 400} {
		for i := range n {
			if count := strings.Count(all, fmt.Sprintf(format, i)); count != 1 {
				t.Fatalf("%q came %d times", fmt.Sprintf(format, i), count)
			}
		}
	}
	c.expect(all, "Be wary.", "last part: push/ticks.md")
	c.expect(c.read("web/app.ts"))
}

func TestALongRuleBeginsInTheFirstAnswer(t *testing.T) {
	c := begin(t, "push/long.md", gittest.Item(lines(700, "Step %d of a release needs care."), "scope: always"))
	c.expect(c.prompt("access tokens"), "deleting a branch", "15 minutes", "first part: push/long.md", "Step 100 ")
}

func TestAnswersKeepToTheActorsViewAndBudget(t *testing.T) {
	c := begin(t,
		".poolgit.yaml", "version: 1\nactors:\n  default: {goal: Find faults, budget: 700, exclude: ['**/queue.md'], "+
			"require: [canonical/tokens.md]}\n",
		"push/long.md", gittest.Item(lines(200, "Step %d of a release needs care."), "scope: always"),
	)
	tokenizer := codec.NewO200kBase()
	var all string
	for range 8 {
		answer := c.prompt("does the billing queue retry?")
		if count, _ := tokenizer.Count(answer); count > 700 {
			t.Errorf("an answer has %d tokens", count)
		}
		all += answer
	}
	c.expect(all, "15 minutes", "Step 199 ", "!queue")
	if count := strings.Count(all, "Goal: Find faults"); count != 1 {
		t.Errorf("the situation came %d times", count)
	}
}

func TestAConversationDoesNotRecallItself(t *testing.T) {
	c := begin(t).as("5f1c9b7e-3d2a-4c86-9e41-a7b80c6d2f93")
	log := filepath.Join(t.TempDir(), "log.jsonl")
	line := `{"type": "user", "sessionId": %q, "message": {"content": "A zebra bit me."}}`
	cache.Write(log, fmt.Appendf(nil, line, c.session))
	c.event("PostCompact", object{"compact_summary": "The zebra service is slow."})
	c.event("Stop", object{"transcript_path": log})
	c.expect(c.prompt("why is the zebra service slow?"), "!zebra")
	c.expect(c.as("two").prompt("why is the zebra service slow?"), "The zebra service is slow.", "A zebra bit me.")
}

func TestGeminiForgetsOnlyWhenItsLogShowsACompaction(t *testing.T) {
	c := begin(t)
	c.agent = agents.Gemini
	log := filepath.Join(t.TempDir(), "log.jsonl")
	event := object{"prompt": "hello", "transcript_path": log}
	c.expect(c.event("BeforeAgent", event), "deleting a branch")
	cache.Write(log, []byte("{}\n"))
	c.expect(c.event("PreCompress", event))
	c.expect(c.event("BeforeAgent", event))
	cache.Write(log, []byte(`{"type":"gemini","content":[{"text":"Got it. Thanks for the additional context!"}]}`))
	c.expect(c.event("BeforeAgent", event), "deleting a branch")
}

func TestParallelEventsGiveARuleOnce(t *testing.T) {
	c := begin(t)
	c.prompt("hello")
	answers := make([]string, 8)
	var running sync.WaitGroup
	for i := range answers {
		running.Go(func() { answers[i] = c.read("src/auth/jwt.go") })
	}
	running.Wait()
	if count := strings.Count(strings.Join(answers, ""), "credential"); count != 1 {
		t.Errorf("the rule came %d times", count)
	}
}

func TestOldAndDamagedMemoriesAreCleared(t *testing.T) {
	c := begin(t)
	stored := func() []string {
		files, _ := filepath.Glob(filepath.Join(cache.Dir(c.repo.CommonDir), "conversations", "*"))
		return files
	}
	c.prompt("hello")
	one := len(stored())
	c.as("old").prompt("hello")
	longAgo := time.Now().AddDate(0, -2, 0)
	for _, file := range stored() {
		if err := os.Chtimes(file, longAgo, longAgo); err != nil {
			t.Fatal(err)
		}
	}
	c.expect(c.prompt("hello"))
	c.as("new").prompt("hello")
	c.expect(c.prompt("hello"))
	if files := stored(); len(files) != 2*one-1 {
		t.Errorf("two conversations have the files %v", files)
	}
	for _, file := range stored() {
		cache.Write(file, []byte(`{"items": {"push/always.md": 7`))
	}
	c.expect(c.prompt("hello"), "deleting a branch")
}

func TestTheLastRunOfEachAgentIsKnown(t *testing.T) {
	c := begin(t)
	c.event("SessionStart", object{"transcript_path": "/logs/rollout-1.jsonl"})
	if ran := conversation.LastRan(c.repo.Repo); len(ran) != 1 || ran[agents.Codex].IsZero() {
		t.Errorf("got %v", ran)
	}
}
