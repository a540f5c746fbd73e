package action

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-github/v60/github"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

func TestOneCommentEditedInPlace(t *testing.T) {
	w := newWorld(t, "")
	copied := marker + "not ours"
	for i := range 35 {
		author := &github.User{Login: new("author")}
		comment := &github.IssueComment{ID: new(int64(i + 1)), Body: new(copied), User: author}
		w.hub.Comments = append(w.hub.Comments, comment)
	}
	want := func(count int, text string) {
		t.Helper()
		all := w.hub.Comments
		last := all[len(all)-1].GetBody()
		if len(all) != 35+count || all[0].GetBody() != copied || !strings.Contains(last, text) {
			t.Fatalf("%d comments, the last being %q; want %d of ours, saying %q", len(all), last, count, text)
		}
	}
	w.commit("Capture", files{"raw/notes.md": "notes\n"})
	w.pull().want(0)
	want(0, copied)
	w.commit("Slip", files{tokens: "15 minutes\n"})
	w.env["INPUT_COMMENT"] = "false"
	w.pull().want(1)
	want(0, copied)
	w.env = nil
	w.pull().want(1, "findings=3\n", "valid_until: YYYY-MM-DD")
	want(1, "provenance-missing")
	w.git("reset", "--hard", "HEAD~")
	w.pull().want(0)
	want(1, "changes nothing")
}

func TestReportListsTheTierAndWhatIsDropped(t *testing.T) {
	w := newWorld(t, "")
	w.onMain("Settle"+warranted, files{
		tokens: settled("15 minutes", "raw/incident.md"), "canonical/old.md": settled("old"),
		"canonical/moved.md":   settled("moved"),
		"provisional/draft.md": "---\ncaveats: [staging only]\n---\nkept\nleft out\n",
	})
	w.git("merge", "main")
	w.commit("Tidy\n\nWarrant: the March review", files{
		tokens: settled("10 minutes", "raw/incident.md"), "canonical/old.md": "", "canonical/moved.md": "",
		"canonical/auth/moved.md": settled("moved"),
		"raw/incident.md":         "first line\n", "provisional/draft.md": "",
		"push/summary.md": "---\nreplaces: [provisional/draft.md]\nvalid_until: 2999-01-01\nscope: always\n---\nkept\n",
	})
	w.pull().want(0,
		"### Enters the canonical tier\n\n- `push/summary.md` (agents get it without asking)\n"+
			"  - Grounds: `the March review`\n"+
			"  - Replaces: `provisional/draft.md`\n  - Valid until: `2999-01-01`\n  - Scope: `always`\n",
		"- `canonical/auth/moved.md`, moved from `canonical/moved.md`\n",
		"  - Sources: `raw/incident.md`, `design review`\n  - Stale once these change: `src/**`\n",
		"### Leaves the canonical tier\n\n- `canonical/old.md`\n",
		"  - Lost: `caveat: staging only`\n\n```diff\n- left out\n```\n",
		"- `raw/incident.md`, which `canonical/tokens.md` relies on: 1 line\n\n```diff\n- second line\n```\n")
}

func TestUsersTextStaysText(t *testing.T) {
	const hostile = "EVIL ` @everyone <img src=x> [a](https://example.com) ``` ##[error]x %0A \x1b[2J"
	w := newWorld(t, "")
	w.onMain("Capture", files{"raw/incident.md": "::error::EVIL\n```\n" + hostile + "\n"})
	w.onMain("Settle"+warranted, files{tokens: settled("15 minutes", "raw/incident.md")})
	w.git("merge", "main")
	w.commit("Cut\n\nWarant: "+hostile,
		files{"raw/incident.md": "gone\n", "canonical/EVIL,%0A##[error]`@x.md": "text\n"})
	w.commit("Add\n\nWarrant: "+hostile,
		files{"canonical/new.md": settled("text", fmt.Sprintf("%q", "\n::warning::"+hostile))})
	r := w.pull().want(1, "::error file=canonical/EVIL%2C%250A## [error]`@x.md,", "!\x1b")
	for line := range strings.Lines(r.log) {
		isCommand := strings.HasPrefix(strings.TrimSpace(line), "::")
		if strings.Contains(line, "##[") || isCommand && !strings.Contains(line, " file=") {
			t.Errorf("the runner would obey %q", line)
		}
	}
	source := []byte(r.summary)
	document := goldmark.New(goldmark.WithExtensions(extension.GFM)).Parser().Parse(text.NewReader(source))
	w.must(ast.Walk(document, func(node ast.Node, _ bool) (ast.WalkStatus, error) {
		switch node := node.(type) {
		case *ast.CodeSpan:
			return ast.WalkSkipChildren, nil
		case *ast.RawHTML, *ast.HTMLBlock, *ast.Link, *ast.AutoLink:
			return ast.WalkStop, fmt.Errorf("a %s in:\n%s", node.Kind(), source)
		case *ast.Text:
			if words := string(node.Value(source)); strings.Contains(words, "EVIL") || strings.Contains(words, "@") {
				return ast.WalkStop, fmt.Errorf("%q is outside code in:\n%s", words, source)
			}
		}
		return ast.WalkContinue, nil
	}))
}

func TestLargeReportFitsGitHubsLimits(t *testing.T) {
	w := newWorld(t, "")
	many := files{}
	for i := range 300 {
		many[fmt.Sprintf("canonical/%d.md", i)] = settled("text", strings.Repeat("long ", 100))
	}
	w.commit("Slip", many)
	r := w.pull().want(1, "findings=300\n", "- and 44 more")
	size := len(w.hub.Comments[0].GetBody())
	errors := strings.Count(r.log, "::error ")
	if size > maxComment || errors != maxAnnotations {
		t.Errorf("a comment of %d bytes and %d annotations", size, errors)
	}
}

func TestStaleIsANoticeOnly(t *testing.T) {
	w := newWorld(t, "")
	w.onMain("Settle"+warranted, files{"canonical/earlier.md": settled("old")})
	w.onMain("Code", files{"src/old.go": "package main\n"})
	w.onMain("Settle"+warranted, files{tokens: settled("15 minutes")})
	w.commit("Code", files{"src/auth.go": "package main\n"})
	w.pull().want(0, "::notice file=src/auth.go,line=1,", "canonical/tokens.md", "stale", "!earlier.md",
		"findings=0\ngated=false\n")
}

func TestSourceCutMeanwhile(t *testing.T) {
	cut := func(t *testing.T, policy string) *world {
		w := newWorld(t, policy)
		w.commit("Settle"+warranted, files{tokens: settled("15 minutes", "raw/incident.md")})
		w.onMain("Trim a log that nothing relies on", files{"raw/incident.md": "first line\n"})
		return w
	}
	t.Run("merge", func(t *testing.T) {
		w := cut(t, "landing: merge")
		w.pull().want(1, "::error file=canonical/tokens.md,line=1,title=source-lapsed::", "raw/incident.md")
		w.git("merge", "main")
		w.pull().want(1, "source-lapsed")
		w.commit("Renew"+warranted+"\nRatifies: "+tokens, nil)
		w.pull().want(0)
	})
	t.Run("source added by an edit", func(t *testing.T) {
		w := newWorld(t, "")
		w.onMain("Settle"+warranted, files{tokens: settled("15 minutes")})
		w.git("merge", "main")
		w.commit("Cite the log"+warranted, files{tokens: settled("15 minutes", "raw/incident.md")})
		w.onMain("Trim it", files{"raw/incident.md": "first line\n"})
		w.pull().want(1, "source-lapsed: canonical/tokens.md")
	})
	t.Run("squash", func(t *testing.T) {
		w := cut(t, "landing: squash")
		w.pull().want(1, "title=source-lapsed::", "raw/incident.md was cut")
		w.git("merge", "main")
		w.pull().want(1, "raw/incident.md was cut")
		w.commit("Renew"+warranted+"\nRatifies: "+tokens, nil)
		w.pull().want(0, "!was cut")
	})
}

func TestOwnWarrantedCutIsANoticeOnly(t *testing.T) {
	w := newWorld(t, "")
	w.onMain("Settle"+warranted, files{tokens: settled("15 minutes", "raw/incident.md")})
	w.git("merge", "main")
	w.commit("Cut"+warranted, files{"raw/incident.md": "first line\n",
		tokens: settled("10 minutes", "raw/incident.md")})
	w.pull().want(0, "::notice file=canonical/tokens.md", "source-lapsed")
}

// tenCommits returns an approved pull request that captures, promotes and changes code in a pool of many items.
func tenCommits(t testing.TB, items int) (*world, payload) {
	w := reviewed(t, "landing: merge")
	pool := files{}
	for i := range items {
		log := fmt.Sprintf("raw/%d/%d.md", i/100, i)
		pool[log] = incident + log
		pool[fmt.Sprintf("canonical/%d/%d.md", i/100, i)] = settled(log, log)
	}
	w.onMain("Fill"+warranted, pool)
	for i := range 9 {
		path := fmt.Sprintf([]string{"raw/%d.md", "canonical/%d.md", "src/%d.go"}[i%3], i)
		w.commit("Work"+warranted, files{path: settled("text")})
	}
	w.review("member", "APPROVED")
	w.hub.Runs = []*github.WorkflowRun{workflowRun(1, 1, onPullRequest, "failure")}
	w.hub.Runs[0].Name = new("poolgit")
	return w, w.pullEvent()
}

func TestTenCommitsTakeFewCalls(t *testing.T) {
	w, event := tenCommits(t, 1)
	w.run(onReview, event).want(0)
	if len(w.hub.Calls) > 10 || len(w.hub.Reruns) != 1 {
		t.Errorf("called %v", w.hub.Calls)
	}
}

func BenchmarkTenCommitPullRequest(b *testing.B) {
	w, event := tenCommits(b, 1500)
	for b.Loop() {
		b.StopTimer()
		dir := b.TempDir()
		w.git("clone", "--no-checkout", ".", dir)
		b.StartTimer()
		w.runIn(dir, onReview, event).want(0)
	}
	b.ReportMetric(float64(len(w.hub.Calls)), "calls/op")
}
