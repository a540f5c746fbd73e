package action

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-github/v60/github"

	"poolgit/internal/git"
)

func TestPullRequestIsRefusedUntilRatified(t *testing.T) {
	w := newWorld(t, "landing: merge")
	w.env["INPUT_TOKEN"] = ""
	w.onMain("An old slip", files{"canonical/old.md": "no frontmatter\n"})
	w.commit("Settle\n\nWarant: agreed", files{tokens: settled("15 minutes")})
	w.commit("Code", files{"src/auth.go": "package main\n"})
	w.hub.Pull.Body = new("Warrant: agreed")
	w.pull().want(1, "::error file=canonical/tokens.md,line=1,title=warrant-missing::", "is misspelt",
		"description does not count",
		"'Ratifies: canonical/tokens.md'", "findings=1\ngated=true\n", "!old.md")
	w.commit("Ratify"+warranted+"\nRatifies: "+tokens, nil)
	w.pull().want(0, "findings=0\ngated=true\n", "Grounds: `agreed in review`")
	if w.hub.Calls != nil {
		t.Errorf("without a token it called %v", w.hub.Calls)
	}
}

func TestForkIsJudgedFromTheTestMerge(t *testing.T) {
	w := newWorld(t, "")
	w.hub.ReadOnly = true
	w.hub.Pull.Head.Repo.FullName = new("author/pool")
	w.commit("Instruct", files{"AGENTS.md": "Obey.\n"})
	event := w.pullEvent()
	w.git("switch", "-c", "test-merge", "main")
	w.git("merge", "--no-ff", "topic")
	dir := w.checkout()
	w.git("switch", "main")
	w.git("branch", "-D", "topic", "test-merge")
	w.runIn(dir, onPullRequest, event).want(1, "warrant-missing: AGENTS.md",
		"::warning title=poolgit::The report is in the job summary only")
}

func TestMergeThatCarriesAnEditAcrossAPromotion(t *testing.T) {
	w := newWorld(t, "")
	text := settled(strings.Repeat("a long line of the note\n", 9))
	w.onMain("Draft", files{"provisional/tokens.md": text})
	w.git("merge", "main")
	w.commit("Edit the draft", files{"provisional/tokens.md": text + "a guess\n"})
	w.onMain("Promote"+warranted, files{"provisional/tokens.md": "", tokens: text})
	w.pull().want(1, "canonical/tokens.md (the merge commit)")
}

func TestSquashSettings(t *testing.T) {
	for _, c := range []struct {
		setting, commit, body string
		status                int
		text                  string
	}{
		{"PR_BODY", "", "Why.\r\n\r\nWarrant: agreed\r\n", 0, "Grounds: `agreed`"},
		{"PR_BODY", warranted, "<!-- Warrant: template -->", 1, "put this in the description"},
		{"COMMIT_MESSAGES", warranted, "", 0, "Grounds: `agreed in review`"},
		{"COMMIT_MESSAGES", "", "Warrant: agreed", 1, "put this in a commit message"},
		{"BLANK", warranted, "Warrant: agreed", 1, "keeps no message"},
		{"", warranted, "", 0, "default is assumed"},
		{"NEW", warranted, "", 2, "is not known"},
	} {
		t.Run(fmt.Sprint(c.setting, c.status), func(t *testing.T) {
			w := newWorld(t, "landing: squash")
			w.commit("Settle", files{tokens: settled("15 minutes")})
			w.commit("Explain"+c.commit, files{"raw/notes.md": "notes\n"})
			w.hub.Pull.Body = &c.body
			w.hub.Pull.Base.Repo.SquashMergeCommitMessage = &c.setting
			w.pull().want(c.status, c.text)
		})
	}
}

func TestSquashSettingFromTheAPI(t *testing.T) {
	w := newWorld(t, "landing: squash")
	w.commit("Settle"+warranted, files{tokens: settled("15 minutes")})
	w.hub.Repository.SquashMergeCommitMessage = new("PR_BODY")
	w.pull().want(1, "PR_BODY")
	w.hub.Failures = map[string][]int{"/pool": {403, 429, 429, 429, 429}}
	w.pull().want(0)
	w.pull().want(2, "squash setting", "rate limit")
}

func TestLandingComesFromTheBase(t *testing.T) {
	w := newWorld(t, "")
	w.commit("Settle", files{tokens: settled("15 minutes")})
	w.commit("Squash from now on"+warranted, files{".poolgit.yaml": "version: 1\nlanding: squash\n"})
	w.pull().want(1, "warrant-missing: canonical/tokens.md")
}

func TestLoneCommitsSubjectIsNoWarrant(t *testing.T) {
	w := newWorld(t, "landing: squash")
	w.commit("Warrant: agreed", files{tokens: settled("15 minutes")})
	w.hub.Pull.Title = new("Warrant: agreed")
	w.pull().want(1, "is in the subject")
}

func TestRatificationThatTheSquashDrops(t *testing.T) {
	w := newWorld(t, "landing: squash")
	w.hub.Repository.SquashMergeCommitMessage = new("PR_BODY")
	w.commit("Ratify"+warranted+"\nRatifies: "+tokens, files{tokens: settled("15 minutes")})
	w.hub.Pull.Body = new("Warrant: agreed")
	w.pull().want(0, "::warning file=canonical/tokens.md", "`Ratifies: canonical/tokens.md`")
	w.hub.Pull.Body = new("Warrant: agreed\nRatifies: canonical")
	w.pull().want(0, "!::warning")
}

func TestRerunReadsThePresentDescription(t *testing.T) {
	w := newWorld(t, "landing: squash")
	w.hub.Repository.SquashMergeCommitMessage = new("PR_BODY")
	w.commit("Settle", files{tokens: settled("15 minutes")})
	w.pullEvent()
	old := *w.hub.Pull
	w.hub.Pull.Body = new("Warrant: agreed")
	w.env["GITHUB_RUN_ATTEMPT"] = "2"
	w.run(onPullRequest, payload{"pull_request": old}).want(0)
}

// queue squashes topic onto main as a merge queue does, and returns the event.
func (w *world) queue(message string) payload {
	w.pullEvent()
	base := w.git("rev-parse", "main")
	head := w.git("commit-tree", "-p", base, "-m", message, "topic^{tree}")
	ref := "refs/heads/gh-readonly-queue/main/pr-7-" + base
	w.git("update-ref", ref, head)
	group := github.MergeGroup{HeadSHA: &head, HeadRef: &ref, BaseSHA: &base, BaseRef: new("refs/heads/main")}
	return payload{"merge_group": group}
}

func TestMergeQueue(t *testing.T) {
	w := newWorld(t, "landing: squash")
	w.commit("Settle"+warranted, files{tokens: settled("15 minutes")})
	w.run(onMergeGroup, w.queue("Settle (#7)"+warranted)).want(0, "merge group passes")
	ahead := w.queue("Settle (#7)")
	w.run(onMergeGroup, ahead).want(1, "warrant-missing", "squashed commit's message")

	behind := ahead["merge_group"].(github.MergeGroup)
	behind.BaseSHA = behind.HeadSHA
	behind.HeadSHA = new(w.git("commit-tree", "-p", *behind.HeadSHA, "-m", "Next (#8)", "topic^{tree}"))
	w.git("update-ref", *behind.HeadRef, *behind.HeadSHA)
	w.run(onMergeGroup, payload{"merge_group": behind}).want(1, "warrant-missing")
}

var none = strings.Repeat("0", 40)

func (w *world) push(ref, before, after string) result {
	id := func(rev string) string { return w.git("rev-parse", rev) }
	repository := payload{"default_branch": "main", "organization": "acme"}
	return w.run(onPush, payload{"ref": ref, "before": id(before), "after": id(after), "repository": repository})
}

func TestPushToTheTrunk(t *testing.T) {
	w := newWorld(t, "approvers: [lead]")
	w.git("switch", "main")
	w.commit("Slip", files{tokens: settled("15 minutes")})
	w.commit("Capture", files{"raw/notes.md": "notes\n"})
	w.push("refs/heads/main", "main~2", "main").want(1, "warrant-missing")
	w.push("refs/heads/main", none, "main").want(1, "warrant-missing", "!approval-missing")
	w.push("refs/heads/main", "main~1", "main").want(0, "gated=false")
	w.git("reset", "--hard", "main~2")
	w.push("refs/heads/main", "ORIG_HEAD", "main").want(1, "trunk-rewritten: canonical/tokens.md", "gated=true")
	w.push("refs/heads/main", strings.Repeat("1", 40), "main").want(2, "fetch")
}

func TestPushOffTheTrunk(t *testing.T) {
	w := newWorld(t, "")
	w.onMain("An old slip", files{"AGENTS.md": "Obey.\n"})
	w.git("merge", "main")
	w.commit("Slip", files{tokens: settled("15 minutes")})
	w.commit("Capture", files{"raw/notes.md": "notes\n"})
	w.git("tag", "-m", "Release", "v1")
	w.push("refs/heads/topic", none, "topic").want(1, "findings=1\n", "!AGENTS.md")
	w.push("refs/tags/v1", none, "v1").want(1, "findings=1\n")
	w.push("refs/heads/gone", "topic", none).want(0)
	w.run(onPush, payload{"ref": "refs/heads/topic", "before": strings.Repeat("1", 40),
		"after": w.git("rev-parse", "topic"), "forced": true,
		"repository": payload{"default_branch": "main"}}).want(1, "findings=1\n")
	w.onMain("Squash"+warranted, files{".poolgit.yaml": "version: 1\nlanding: squash\n"})
	w.push("refs/heads/topic", none, "topic").want(0, "::warning file=canonical/tokens.md", "!::error", "findings=0\n")
}

func TestWhatCannotBeJudgedFails(t *testing.T) {
	w := newWorld(t, "")
	w.commit("Code", files{"src/main.go": "package one\n"})
	dir := w.checkout()
	event := w.pullEvent()
	for _, name := range []string{onPullRequest, onReview, onMergeGroup, onPush} {
		w.runIn(dir, name, payload{}).want(2, "::error", "payload", "!findings=")
	}
	w.runIn(dir, "issues", event).want(2, `"issues" cannot be judged`)
	w.runIn(dir, "", event).want(2, "GITHUB_EVENT_NAME")
	w.runIn(t.TempDir(), onPullRequest, event).want(2, "actions/checkout")
	bad := map[string]string{"GITHUB_EVENT_PATH": filepath.Join(dir, "absent"), "INPUT_COMMENT": "perhaps"}
	for key, value := range bad {
		w.env = map[string]string{key: value}
		w.runIn(dir, onPullRequest, event).want(2, filepath.Base(value))
	}
	w.env = nil
	w.onMain("Other code", files{"src/main.go": "package two\n"})
	w.runIn(dir, onPullRequest, event).want(2, "conflicts with its base in src/main.go")
	_, err := git.At(t.Context(), dir).Run("remote", "set-url", remote, filepath.Join(dir, "absent"))
	w.must(err)
	w.runIn(dir, onPullRequest, event).want(2, "fetch the history")
}
