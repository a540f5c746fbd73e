package compile_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tiktoken-go/tokenizer/codec"

	"poolgit/internal/compile"
	"poolgit/internal/gittest"
	"poolgit/internal/standing"
	"poolgit/internal/view"
)

var tokenizer = sync.OnceValue(codec.NewO200kBase)

func realTokens(t gittest.Failer, text string) int {
	n, err := tokenizer().Count(text)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return n
}

func open(t gittest.Failer, r *gittest.Repo) *standing.Pool {
	pool, err := standing.Open(r.Repo, standing.Options{})
	if err != nil {
		t.Fatalf("%v", err)
	}
	return pool
}

func tryCut(t gittest.Failer, r *gittest.Repo, request compile.Request) (*compile.Slice, error) {
	pool := open(t, r)
	defer pool.Close()
	return compile.Compile(pool, request)
}

func cut(t gittest.Failer, r *gittest.Repo, request compile.Request) *compile.Slice {
	t.Helper()
	slice, err := tryCut(t, r, request)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return slice
}

// poolOf commits files, given as path and text in turn, with a warrant.
func poolOf(t testing.TB, files ...string) *gittest.Repo {
	r := gittest.New(t)
	r.Commit(gittest.Warranted, append([]string{".poolgit.yaml", "version: 1\n"}, files...)...)
	return r
}

// many returns n files, whose path and text have a %d for their number.
func many(n int, path, text string) (files []string) {
	for i := range n {
		files = append(files, fmt.Sprintf(path, i), fmt.Sprintf(text, i))
	}
	return files
}

func find(slice *compile.Slice, path string) view.Item {
	for _, it := range slice.Items {
		if it.Path == path {
			return it
		}
	}
	return view.Item{}
}

var filler = strings.Repeat("Some more words about this matter. ", 40) + "\n"

func TestInvariant7PushItemIsJudgedAtEveryRecall(t *testing.T) {
	r := poolOf(t,
		"push/always.md", gittest.Item("One.\n", "scope: always"),
		"push/none.md", gittest.Item("Two.\n"),
		"push/both.md", gittest.Item("Three.\n", "scope: {paths: [src/**], tags: [api]}"),
		"push/actor.md", gittest.Item("Four.\n", "scope: {actors: [reviewer]}"),
	)
	for _, c := range []struct {
		path    string
		request compile.Request
		want    standing.Reason
	}{
		{"push/always.md", compile.Request{}, standing.InScope},
		{"push/none.md", compile.Request{Task: "two", Paths: []string{"src/a.go"}}, standing.ScopeUnknown},
		{
			"push/both.md", compile.Request{Paths: []string{"web/a.ts", "./src/a.go"}, Tags: []string{"API"}},
			standing.InScope,
		},
		{"push/both.md", compile.Request{Paths: []string{r.File("src/a.go")}, Tags: []string{"api"}}, standing.InScope},
		{"push/both.md", compile.Request{Paths: []string{"src/a.go"}}, standing.ScopeUnknown},
		{"push/both.md", compile.Request{Paths: []string{"src/../web/a.ts"}}, standing.OutOfScope},
		{"push/actor.md", compile.Request{Actor: "reviewer"}, standing.InScope},
		{"push/actor.md", compile.Request{Actor: "writer"}, standing.OutOfScope},
		{"push/actor.md", compile.Request{}, standing.ScopeUnknown},
	} {
		got := find(cut(t, r, c.request), c.path)
		if got.Reason != c.want || (got.Reliance == standing.Rely) != (c.want == standing.InScope) {
			t.Errorf("%s for %+v: %s %s, want %s", c.path, c.request, got.Reliance, got.Reason, c.want)
		}
	}
}

func TestLabelGivesTheWarrantOfTheWordsAndThenThePin(t *testing.T) {
	r := poolOf(t, "canonical/a.md", gittest.Item("Tokens last.\n"))
	r.Commit("Revise\n\nWarrant: measured today", "canonical/a.md", gittest.Item("Tokens last an hour.\n"))
	pin := r.Commit("Ratify\n\nWarrant: looked again\nRatifies: canonical/a.md")
	slice := cut(t, r, compile.Request{Task: "tokens"})
	for _, want := range []string{"- Warrant: measured today (", "; last checked in " + pin.Short() + ")"} {
		if !strings.Contains(slice.Markdown, want) {
			t.Errorf("no %q in:\n%s", want, slice.Markdown)
		}
	}
}

func TestBudgetIsFilledWithTextAndNotLabels(t *testing.T) {
	for name, files := range map[string][]string{
		"notes":         many(60, "raw/%d.md", "Tokens, note %d. "+filler),
		"decisions":     many(60, "canonical/%d.md", gittest.Item("Tokens, decision %d. "+filler)),
		"Japanese":      many(60, "raw/%d.md", "tokens %d "+strings.Repeat("アクセストークンの有効期限は十五分とする。", 30)),
		"one long log":  {"raw/log.txt", strings.Repeat("12:00:01 refreshed tokens for a client\n", 5000)},
		"one long line": {"raw/blob.txt", strings.Repeat("tokens,0123456789;", 5000)},
	} {
		r := poolOf(t, files...)
		for _, budget := range []int{1500, 8000} {
			slice := cut(t, r, compile.Request{Task: "tokens", Budget: budget})
			text := 0
			for _, it := range slice.Items {
				text += realTokens(t, it.Text)
			}
			if labels := slice.Tokens - text; slice.Tokens < budget*80/100 || labels >= budget*15/100 {
				t.Errorf("%s: %d tokens of %d, of which %d are labels", name, slice.Tokens, budget, labels)
			}
		}
	}
}

func TestLeastBudgetIsNamedExactly(t *testing.T) {
	r := poolOf(t, many(10, "push/%d.md", gittest.Item("Rule %d. "+filler, "scope: always"))...)
	var least *compile.BudgetError
	if _, err := tryCut(t, r, compile.Request{Budget: 20}); !errors.As(err, &least) {
		t.Fatalf("got %v", err)
	}
	if _, err := tryCut(t, r, compile.Request{Budget: least.Budget - 1}); err == nil {
		t.Errorf("%d is not the least budget", least.Budget)
	}
	if slice := cut(t, r, compile.Request{Budget: least.Budget}); len(slice.Items) != 10 {
		t.Errorf("not every rule is named:\n%s", slice.Markdown)
	}
}

func TestConsultOnlyPushItemsShrink(t *testing.T) {
	files := many(60, "push/%d.md", gittest.Item("Rule %d. "+filler, "scope: {tags: [web]}"))
	r := poolOf(t, append(files, "push/wanted.md", gittest.Item("Rotate tokens.\n", "scope: {tags: [web]}"))...)
	slice := cut(t, r, compile.Request{Task: "tokens", Budget: 3000})
	_, rules, _ := strings.Cut(slice.Markdown, "## Standing rules")
	rules, gaps, _ := strings.Cut(rules, "## Gaps")
	if n := realTokens(t, rules); n > 3000/5 {
		t.Errorf("they take %d tokens", n)
	}
	if slice.Items[0].Text != "Rotate tokens." || slice.Items[len(slice.Items)-1].Text != "" ||
		!strings.Contains(gaps, fmt.Sprint(61-len(slice.Items), " push items")) {
		t.Errorf("got:\n%s", slice.Markdown)
	}
}

func TestExcerptKeepsItsBestSectionAndAllCaveats(t *testing.T) {
	sections := strings.Repeat("## Other\n\n"+filler+"\n", 30)
	body := sections + "## Expiry\n\n" + filler + "Tokens last 15 minutes.\n\n" + sections
	r := poolOf(t, "canonical/guide.md", gittest.Item(body, "caveats: [Staging only]"))
	for _, budget := range []int{200, 1000, 8000} {
		slice := cut(t, r, compile.Request{Task: "tokens", Budget: budget})
		for _, want := range []string{
			"excerpt: canonical/guide.md", "Expiry", "Tokens last 15 minutes.",
			"Caveat: Staging only", "Invalidated by: ", "poolgit show",
		} {
			if !strings.Contains(slice.Markdown, want) {
				t.Errorf("budget %d: no %q in:\n%s", budget, want, slice.Markdown)
			}
		}
	}
}

func TestExcerptOfARecordKeepsItsDecision(t *testing.T) {
	options := strings.Repeat("## Option\n\nTokens could last a day. "+filler+"\n", 30)
	for _, heading := range []string{"## Decision", "## 3. Decision Outcome", "## 決定"} {
		decision := heading + "\n\nWe chose fifteen minutes, since that is what our provider allows.\n\n"
		r := poolOf(t, "canonical/record.md", gittest.Item(options+decision+options))
		slice := cut(t, r, compile.Request{Task: "tokens", Budget: 1000})
		if !strings.Contains(slice.Markdown, "We chose fifteen minutes") ||
			!strings.Contains(slice.Markdown, "Tokens could last") {
			t.Errorf("under %s:\n%s", heading, slice.Markdown)
		}
	}
}

func TestARuleThatIsTooLongFillsTheBudget(t *testing.T) {
	body := strings.Repeat("- Always do the careful thing when you edit code.\n", 300)
	r := poolOf(t, "push/rules.md", gittest.Item(body, "scope: always"))
	if slice := cut(t, r, compile.Request{Task: "hello", MaxBytes: 10_000}); len(slice.Markdown) < 9000 {
		t.Errorf("%d bytes:\n%s", len(slice.Markdown), slice.Markdown)
	}
}

func TestOfEqualTwinsTheOneWithCaveatsIsShown(t *testing.T) {
	r := poolOf(t,
		"canonical/a.md", gittest.Item("Tokens last."),
		"canonical/b.md", gittest.Item("Tokens last.", "caveats: [Staging only]"),
	)
	slice := cut(t, r, compile.Request{Task: "tokens"})
	if len(slice.Items) != 1 || !strings.Contains(slice.Markdown, "Staging only") {
		t.Errorf("got:\n%s", slice.Markdown)
	}
}

func TestNotesCannotCrowdOutAReliableMatch(t *testing.T) {
	notes := many(100, "raw/%d.md", "# Token lifetime %d\n\nThe token lifetime is endless. "+filler)
	r := poolOf(t, append(notes, "canonical/a.md", gittest.Item(filler+"A token lasts 15 minutes.\n"))...)
	slice := cut(t, r, compile.Request{Task: "token lifetime", Budget: 2000})
	if slice.Items[0].Path != "canonical/a.md" || slices.Contains(slice.Gaps, "No reliable item matches the task.") {
		t.Errorf("got:\n%s", slice.Markdown)
	}
}

func BenchmarkCompile(b *testing.B) {
	pool := open(b, poolOf(b, slices.Concat(
		many(2000, "raw/%d.md", "# Note %d\n\nThe cache is warmed. "+filler),
		many(300, "canonical/%d.md", gittest.Item("# Decision %d\n\nThe thread pool is bounded. "+filler)),
		many(20, "push/%d.md", gittest.Item("Rule %d.\n", "scope: {paths: [web/**]}")),
	)...))
	defer pool.Close()
	request := compile.Request{Task: "why does the thread pool stall when the cache is warmed"}
	for b.Loop() {
		if _, err := compile.Compile(pool, request); err != nil {
			b.Fatal(err)
		}
	}
}
