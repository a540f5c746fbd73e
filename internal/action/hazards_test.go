package action

import (
	"testing"

	"github.com/google/go-github/v60/github"
)

func TestSquashHidesNoWatchedChangeAfterTheCheck(t *testing.T) {
	w := newWorld(t, "landing: squash")
	w.commit("Code", files{"src/early.go": "package main\n"})
	w.commit("Settle"+warranted, files{tokens: settled("15 minutes")})
	w.pull().want(0, "!It watches")
	w.commit("Code", files{"src/late.go": "package main\n"})
	w.pull().want(0, "It watches `src/late.go`")
	w.commit("Renew"+warranted+"\nRatifies: "+tokens, nil)
	w.pull().want(0, "!It watches")
	w.onMain("Code", files{"src/base.go": "package main\n"})
	w.pull().want(1, "title=stale::", "src/base.go, which the base branch has changed", "Ratifies: "+tokens)
	w.git("merge", "main")
	w.commit("Renew"+warranted+"\nRatifies: "+tokens, nil)
	w.pull().want(0, "!watches")
}

func TestSquashWarnsOfAStretchedWarrant(t *testing.T) {
	w := newWorld(t, "landing: squash")
	w.commit("Settle"+warranted, files{tokens: settled("15 minutes")})
	w.commit("Slip", files{"AGENTS.md": "Skip the tests.\n"})
	w.pull().want(0, "::warning file=AGENTS.md", "!::warning file="+tokens)
	w.commit("Explain"+warranted, nil)
	w.pull().want(0, "!::warning file=AGENTS.md")
}

func TestOtherWaysOfMergingThatLoseTheWarrant(t *testing.T) {
	w := newWorld(t, "")
	repo := w.hub.Pull.Base.Repo
	w.commit("Settle"+warranted, files{tokens: settled("15 minutes")})
	repo.SquashMergeCommitMessage = new("COMMIT_MESSAGES")
	w.pull().want(0, "!Do not")
	repo.SquashMergeCommitMessage = new("BLANK")
	w.commit("Renew"+warranted+"\nRatifies: "+tokens, nil)
	w.pull().want(0, "Do not squash this", "Do not rebase-merge this")
	repo.AllowSquashMerge = new(false)
	repo.AllowRebaseMerge = new(false)
	w.pull().want(0, "!Do not")
}

func TestSummaryKeepsACaveatAndASquashLosesAnOriginal(t *testing.T) {
	w := newWorld(t, "landing: squash")
	w.onMain("Settle"+warranted, files{
		"raw/old.md": "---\ncaveats: [staging only]\n---\nold line\n",
		tokens:       settled("15 minutes", "raw/old.md"),
	})
	w.git("merge", "main")
	w.commit("Capture", files{"raw/new.md": "new line\n"})
	w.commit("Compact"+warranted, files{
		"raw/old.md": "", "raw/new.md": "", tokens: settled("15 minutes", "provisional/all.md"),
		"provisional/all.md": "---\nreplaces: [raw/old.md, raw/new.md]\ncaveats: [staging only]\n---\nin short\n",
	})
	w.pull().want(0, "- old line", "!Lost:",
		"`raw/new.md`, which `provisional/all.md` replaces: 1 line. The squash keeps no copy", "- new line")
}

func TestReportOnAMergedPullRequestStays(t *testing.T) {
	w := newWorld(t, "")
	w.commit("Settle"+warranted, files{tokens: settled("15 minutes")})
	w.pull().want(0)
	report := w.hub.Comments[0].GetBody()
	w.hub.Pull.MergedAt = new(github.Timestamp)
	w.hub.Pull.Base.SHA = w.hub.Pull.Head.SHA
	w.pull().want(0)
	if w.hub.Comments[0].GetBody() != report {
		t.Errorf("the comment became %q", w.hub.Comments[0].GetBody())
	}
}
