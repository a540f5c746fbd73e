package conversation_test

import (
	"strings"
	"testing"

	"poolgit/internal/gittest"
)

const tokens = "canonical/tokens.md"

func TestCorrections(t *testing.T) {
	text := "Access tokens last 15 minutes.\n"
	windows := strings.ReplaceAll(gittest.Item(text), "\n", "\r\n")
	for name, c := range map[string]struct {
		message string
		files   []string
		want    []string
	}{
		"retraction": {gittest.Warranted, []string{tokens, ""}, []string{"[RETRACTED] " + tokens, "!15 minutes"}},
		"demotion": {
			gittest.Warranted, []string{tokens, "", "provisional/tokens.md", gittest.Item(text)},
			[]string{"[RETRACTED] " + tokens},
		},
		"replacement": {
			gittest.Warranted,
			[]string{tokens, "", "canonical/all.md", gittest.Item("Other.\n", "replaces: ["+tokens+"]")},
			[]string{"[RETRACTED] " + tokens, "replaced by canonical/all.md"},
		},
		"revision": {
			gittest.Warranted, []string{tokens, gittest.Item("Access tokens last an hour.\n")},
			[]string{"[RELY] canonical, revised: " + tokens, "an hour", "!15 minutes"},
		},
		"new caveat": {
			gittest.Warranted, []string{tokens, gittest.Item(text, "caveats: [Staging only]")},
			[]string{"revised: " + tokens, "Staging only", "!15 minutes"},
		},
		"expiry": {
			gittest.Warranted, []string{tokens, gittest.Item(text, "valid_until: 2020-01-01")},
			[]string{"[CONSULT] canonical, expired: " + tokens, "Stop relying on it: it held until 2020-01-01"},
		},
		"conflict": {
			gittest.Warranted, []string{"canonical/rival.md", gittest.Item("No.\n", "contradicts: ["+tokens+"]")},
			[]string{"[CONSULT] canonical, conflict: " + tokens, "canonical/rival.md contradicts it"},
		},
		"unwarranted edit": {
			"Slip", []string{tokens, gittest.Item("Access tokens never end.\n")},
			[]string{"[CONSULT] provisional, unwarranted: " + tokens, "!never end", "!--warrant"},
		},
		"move":              {gittest.Warranted, []string{tokens, "", "canonical/ttl.md", gittest.Item(text)}, nil},
		"ratification":      {gittest.Warranted, []string{tokens, gittest.Item(text, "valid_until: 2999-01-01")}, nil},
		"line ends":         {gittest.Warranted, []string{tokens, windows}, nil},
		"an item not given": {gittest.Warranted, []string{"canonical/queue.md", ""}, nil},
		"a doubting note":   {"Note", []string{"raw/n.md", "---\ncontradicts: [" + tokens + "]\n---\nNo.\n"}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			talk := begin(t)
			talk.prompt("how long do access tokens last?")
			talk.repo.Commit(c.message, c.files...)
			talk.expect(talk.read("web/app.ts"), c.want...)
			talk.expect(talk.prompt("thanks"))
		})
	}
}

func TestAnItemIsFollowedThroughMovesAndCompactions(t *testing.T) {
	c := begin(t, "canonical/ttl.md", gittest.Item("Sessions idle out, see [this](queue.md).\n"))
	c.expect(c.prompt("when do sessions idle out?"), "canonical/ttl.md")
	moved := gittest.Item("Sessions idle out, see [this](../queue.md).\n")
	c.repo.Commit(gittest.Warranted, "canonical/ttl.md", "", "canonical/auth/idle.md", moved)
	c.expect(c.prompt("when do sessions idle out?"))
	c.event("SessionStart", object{"source": "compact"})
	c.repo.Commit(gittest.Warranted, "canonical/auth/idle.md", "")
	c.expect(c.prompt("thanks"), "[RETRACTED] canonical/ttl.md")
}

func TestALapsedRuleIsWithdrawnAndThenRestored(t *testing.T) {
	c := begin(t, "push/web.md", gittest.Item("Export nothing.\n", "scope: always", "watch: [web/app.ts]"))
	c.prompt("hello")
	c.repo.Commit("Edit", "web/app.ts", "export const a = 1\n")
	c.expect(c.prompt("thanks"), "[CONSULT] canonical, stale: push/web.md", "web/app.ts has changed", "!Export nothing")
	c.expect(c.as("two").prompt("hello"), "[CONSULT] canonical, stale: push/web.md", "Export nothing", "!ratify")
	c.repo.Commit(gittest.Warranted + "\nRatifies: push/web.md")
	c.expect(c.prompt("thanks"), "[RELY] canonical, in-scope: push/web.md", "It holds again", "!Export nothing")
	c.expect(c.as("two").prompt("thanks"), "[RELY] canonical, in-scope: push/web.md", "!Export nothing")
}

func TestALongRuleIsCorrectedByItsChangedLines(t *testing.T) {
	steps := lines(100, "Step %d of a release needs care.")
	c := begin(t, "push/steps.md", gittest.Item(steps, "scope: always"))
	c.prompt("hello")
	c.repo.Commit(gittest.Warranted, "push/steps.md", gittest.Item(steps+"Then tag it.\n", "scope: always"))
	c.expect(c.prompt("thanks"), "revised: push/steps.md", "+ Then tag it.", "!Step 1 ")
	c.repo.Commit(gittest.Warranted, "push/steps.md", gittest.Item(lines(100, "Stage %d is quick."), "scope: always"))
	c.expect(c.prompt("thanks"), "revised: push/steps.md", "Stage 99 is quick.", "!Step 1 ")
	c.expect(c.prompt("thanks"))
}
