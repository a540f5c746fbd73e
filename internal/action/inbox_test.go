package action

import (
	"strings"
	"testing"

	"github.com/google/go-github/v60/github"

	"poolgit/internal/gittest"
)

func TestReportQuotesThePromotedTextAndItsNeighbours(t *testing.T) {
	w := newWorld(t, "")
	w.onMain("Settle"+warranted, files{"canonical/old.md": settled("Intro. Access tokens last an hour.")})
	w.commit("Promote"+warranted, files{tokens: settled("Access tokens last 15 minutes.\n```\n@someone")})
	w.pull().want(0, "````text\nAccess tokens last 15 minutes.\n```\n@someone\n````",
		"`canonical/old.md` says `Access tokens last an hour.`")
}

func TestScheduledRunKeepsOneIssue(t *testing.T) {
	w := newWorld(t, "")
	w.git("switch", "main")
	forged := &github.Issue{Number: new(1), Body: new(inboxMarker), User: &github.User{Login: new("someone")}}
	w.hub.Issues = []*github.Issue{forged}
	run := func() result {
		dir := w.checkout()
		w.git("-C", dir, "reset", "--hard")
		clone := gittest.Init(t, dir)
		clone.Write("raw/auto/private.md", "Access tokens last 9 minutes, said the zebra.\n")
		clone.Write("raw/uncommitted.md", "---\ncontradicts: ["+tokens+"]\n---\nThe zebra disagrees.\n")
		return w.runIn(dir, onSchedule, payload{})
	}
	run().want(0, "nothing needs a person")
	w.commit("Settle"+warranted, files{
		tokens: settled("Access tokens last 15 minutes."), "raw/seen.md": "Access tokens last 60 minutes, @all.\n",
	})
	run().want(0, "possible-conflict", "`Access tokens last 60 minutes, @all.`", "!zebra", "!private", "!uncommitted")
	run().want(0)
	if len(w.hub.Issues) != 2 || !strings.Contains(w.hub.Issues[1].GetBody(), "raw/seen.md") {
		t.Fatalf("the issues are %v", w.hub.Issues)
	}
	w.commit("Forget", files{"raw/seen.md": ""})
	run().want(0)
	if state := w.hub.Issues[1].GetState(); state != "closed" {
		t.Errorf("the issue of an empty inbox is %s", state)
	}
	w.commit("Note", files{"raw/seen.md": "Access tokens last 2 days.\n"})
	w.hub.ReadOnly = true
	run().want(2, "issues: write")
}
