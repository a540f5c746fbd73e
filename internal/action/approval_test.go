package action

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-github/v60/github"

	"poolgit/internal/forge"
)

// reviewed returns a world whose pull request lacks only an approval.
func reviewed(t testing.TB, policy string) *world {
	w := newWorld(t, "approvers: [Lead, author, '@acme/platform']\n"+policy)
	w.hub.Teams = map[string][]string{"platform": {"member"}}
	w.commit("Settle"+warranted, files{tokens: settled("15 minutes", "raw/incident.md")})
	return w
}

func TestWhoseApprovalCounts(t *testing.T) {
	w := reviewed(t, "")
	w.pull().want(1, "::error file=canonical/tokens.md,line=1,title=approval-missing::", "`@acme/platform`", "!re-run")
	w.review("author", "APPROVED")
	w.review("outsider", "APPROVED")
	w.review("deleted", "APPROVED").User = nil
	w.review("lead", "APPROVED")
	w.review("lead", "CHANGES_REQUESTED")
	w.review("member", "DISMISSED")
	w.pull().want(1, "author is the author's own", "outsider is not an approver's")
	w.review("member", "APPROVED")
	w.pull().want(0, "Approved by `member`")
	w.hub.Teams = nil
	w.pull().want(1, "cannot read the team @acme/platform")
	w.review("lead", "APPROVED")
	w.pull().want(0, "Approved by `lead`")
}

func TestApproversComeFromTheBase(t *testing.T) {
	w := newWorld(t, "approvers: [lead]")
	w.commit("Capture", files{"raw/notes.md": "notes\n"})
	w.pull().want(0)
	w.commit("Let a friend approve"+warranted, files{".poolgit.yaml": "version: 1\napprovers: [friend]\n"})
	w.review("friend", "APPROVED")
	w.pull().want(1, "approval-missing")
}

func TestCompactionsAndRatificationsNeedApproval(t *testing.T) {
	w := newWorld(t, "approvers: [lead]")
	w.onMain("Settle"+warranted, files{tokens: settled("15 minutes", "raw/incident.md")})
	w.git("merge", "main")
	w.commit("Cut"+warranted, files{"raw/incident.md": "first line\n"})
	w.pull().want(1, "approval-missing: raw/incident.md", "gated=false")
	w.git("reset", "--hard", "main")
	w.commit("Renew"+warranted+"\nRatifies: "+tokens, nil)
	w.pull().want(1, "approval-missing: canonical/tokens.md")
}

func TestPagedReviews(t *testing.T) {
	w := reviewed(t, "")
	w.review("lead", "APPROVED")
	comments := slices.Repeat([]*github.PullRequestReview{w.review("lead", "COMMENTED")}, 70)
	w.hub.Reviews = append(w.hub.Reviews, comments...)
	w.pull().want(0)
	w.review("lead", "CHANGES_REQUESTED")
	w.pull().want(1, "approval-missing")
}

func TestPushAfterApproval(t *testing.T) {
	for name, c := range map[string]struct {
		status int
		push   func(*world)
	}{
		"code and captures": {0, func(w *world) {
			w.commit("More", files{"README": "text\n", "raw/incident.md": incident + "third\n"})
		}},
		"merge of the base": {0, func(w *world) {
			w.onMain("Rule"+warranted, files{"AGENTS.md": "Obey.\n"})
			w.git("merge", "main")
		}},
		"rebase": {0, func(w *world) {
			w.onMain("Rule"+warranted, files{"AGENTS.md": "Obey.\n"})
			w.git("rebase", "main")
		}},
		"edit": {1, func(w *world) {
			w.commit("Edit"+warranted, files{tokens: settled("a year", "raw/incident.md")})
		}},
		"ratification": {1, func(w *world) { w.commit("Renew"+warranted+"\nRatifies: .", nil) }},
		"cut": {1,
			func(w *world) { w.commit("Cut"+warranted, files{"raw/incident.md": "first line\n"}) }},
		"forced edit": {1, func(w *world) {
			w.git("reset", "--hard", "main")
			w.commit("Settle"+warranted, files{tokens: settled("a year", "raw/incident.md")})
		}},
		"review of no commit": {1, func(w *world) { w.hub.Reviews[0].CommitID = nil }},
		"review moved to a rebased commit": {1, func(w *world) {
			w.hub.Reviews[0].SubmittedAt.Time = time.Now().Add(-time.Hour)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			w := reviewed(t, "landing: squash")
			w.review("lead", "APPROVED")
			c.push(w)
			w.pull().want(c.status, []string{"Approved by", "has lapsed"}[c.status])
		})
	}
}

func TestRatificationAddedToTheDescriptionAfterApproval(t *testing.T) {
	w := reviewed(t, "landing: squash")
	w.hub.Repository.SquashMergeCommitMessage = new("PR_BODY")
	w.hub.Pull.Body = new("Warrant: agreed\nRatifies: .")
	given := w.review("lead", "APPROVED").SubmittedAt.Time
	w.pull().want(0)
	w.hub.EditedAt = new(given.Add(time.Minute))
	w.pull().want(1, "was edited after it")
}

func TestApprovalInAMergeQueue(t *testing.T) {
	w := reviewed(t, "landing: squash")
	event := w.queue("Settle (#7)" + warranted)
	w.run(onMergeGroup, event).want(1, "approval-missing")
	w.review("lead", "APPROVED")
	w.run(onMergeGroup, event).want(0)
}

func TestReviewsThatCannotBeRead(t *testing.T) {
	w := reviewed(t, "")
	w.review("lead", "APPROVED")
	w.hub.Failures = map[string][]int{"/reviews": {403, 404, 429, 429, 429, 429, 429, 500}}
	w.pull().want(1, "approval-missing", "403")
	w.pull().want(1, "approval-missing", "404")
	w.pull().want(2, "rate limit")
	w.pull().want(0)
	w.env["INPUT_TOKEN"] = ""
	w.pull().want(1, "approval-missing", "no token")
}

func workflowRun(id, workflow int64, event, conclusion string) *github.WorkflowRun {
	return &github.WorkflowRun{ID: &id, WorkflowID: &workflow, Event: &event, Conclusion: &conclusion}
}

func TestApprovalRerunsEveryFailedCheck(t *testing.T) {
	w := reviewed(t, "")
	w.hub.Runs = []*github.WorkflowRun{
		workflowRun(100, 1, onReview, ""),
		workflowRun(99, 2, onPullRequest, "failure"),
		workflowRun(98, 1, onPullRequest, "failure"),
		workflowRun(97, 1, onReview, "failure"),
		workflowRun(96, 1, onPullRequest, "success"),
		workflowRun(95, 1, onPush, "failure"),
		workflowRun(94, 1, onPullRequest, "cancelled"),
	}
	w.run(onReview, w.pullEvent()).want(1)
	w.review("lead", "APPROVED")
	w.run(onReview, w.pullEvent()).want(0, "!re-run")
	if !slices.Equal(w.hub.Reruns, []int64{98, 97, 94}) {
		t.Errorf("re-ran %v, want each of this workflow's failures on the pull request", w.hub.Reruns)
	}

	w.hub.ReadOnly = true
	w.hub.Pull.Head.Repo.FullName = new("author/pool")
	w.run(onReview, w.pullEvent()).want(0, "re-run it by hand")
	w.hub.Reviews = nil
	w.pull().want(1, "re-run this check by hand")
}

func TestApprovalThatArrivesDuringARun(t *testing.T) {
	w := reviewed(t, "")
	approval := w.review("lead", "APPROVED")
	w.hub.Reviews = nil
	w.hub.Answered = func(path string) {
		if strings.HasSuffix(path, "/reviews") {
			w.hub.Reviews = []*github.PullRequestReview{approval}
		}
	}
	w.pull().want(0, "Approved by `lead`")

	// The run that the approval starts waits for one that read the reviews too early.
	early := workflowRun(99, 1, onPullRequest, "")
	early.Status = new("in_progress")
	w.hub.Runs = []*github.WorkflowRun{workflowRun(100, 1, onReview, ""), early}
	w.hub.Answered = func(path string) {
		if strings.HasSuffix(path, "/runs") {
			early.Status = new("completed")
			early.Conclusion = new("failure")
		}
	}
	w.run(onReview, w.pullEvent()).want(0)
	if !slices.Equal(w.hub.Reruns, []int64{99}) {
		t.Errorf("re-ran %v, want the run that was under way", w.hub.Reruns)
	}
}

func TestRatificationThatCameByAForcedPush(t *testing.T) {
	w := reviewed(t, "landing: squash")
	review := w.review("lead", "APPROVED")
	w.hub.Timeline = []forge.Event{{Kind: "head_ref_force_pushed", At: review.SubmittedAt.Add(time.Minute)}}
	w.git("commit", "--amend", "-m", "Settle tokens"+warranted)
	review.CommitID = new(w.git("rev-parse", "HEAD")) // GitHub moves a review when the diff stays the same.
	w.pull().want(0)
	w.git("commit", "--amend", "-m", "Settle tokens"+warranted+"\nRatifies: .")
	review.CommitID = new(w.git("rev-parse", "HEAD"))
	w.pull().want(1, "replaced by a forced push after it")
	review.SubmittedAt.Time = review.SubmittedAt.Add(time.Hour)
	w.pull().want(0)
}

func TestRatificationInTheAutoMergeMessage(t *testing.T) {
	w := reviewed(t, "landing: squash")
	given := w.review("lead", "APPROVED").SubmittedAt.Time
	w.autoSquash("Warrant: agreed\nRatifies: .")
	w.hub.Timeline = []forge.Event{{Kind: "auto_squash_enabled", At: given.Add(-time.Minute)}}
	w.pull().want(0)
	w.hub.Timeline[0].At = given.Add(time.Minute)
	w.pull().want(1, "auto-merge message, which ratifies")
}
