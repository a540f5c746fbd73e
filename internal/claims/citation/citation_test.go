package citation

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"poolgit/internal/git"
	"poolgit/internal/gittest"
	"poolgit/internal/tiers"
)

const auth = "package auth\n\n// ParseToken reads a token.\nfunc ParseToken(text string) int {\n\treturn len(text)\n}\n"

var renamedAuth = strings.ReplaceAll(auth, "ParseToken", "ReadToken")

func openStore(t *testing.T, r *gittest.Repo) *git.Store {
	repo, err := git.Open(t.Context(), r.Dir)
	if err != nil {
		t.Fatalf("open: %v", err)
	}
	return git.NewStore(repo)
}

// found checks HEAD, and returns each finding as "name>suggestion by subject".
func found(t *testing.T, r *gittest.Repo) []string {
	t.Helper()
	store := openStore(t, r)
	defer store.Close()
	tip := store.Commit("HEAD")
	var lines []string
	for _, b := range Check(store, tiers.Default(), tip, Docs(store, tiers.Default(), tip)).Broken {
		subject := strings.TrimSpace(store.Message(b.Commit))
		lines = append(lines, fmt.Sprintf("%s>%s by %s", b.Name, b.Suggestion, subject))
	}
	if store.Err() != nil {
		t.Fatal(store.Err())
	}
	return lines
}

func expect(t *testing.T, r *gittest.Repo, want ...string) {
	t.Helper()
	if got := found(t, r); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// Each story is a list of commits, whose subjects are their numbers. An empty text removes its file.
func TestStories(t *testing.T) {
	const rule = "Call `ParseToken` first.\n"
	written := []string{"a.go", auth, "AGENTS.md", rule}
	renamed := []string{"a.go", renamedAuth}
	const byOne = "ParseToken>ReadToken by 1"
	type commits = [][]string
	for name, story := range map[string]struct {
		commits commits
		want    []string
	}{
		"renamed":        {commits{written, renamed}, []string{byOne}},
		"never there":    {commits{{"AGENTS.md", rule}, {"a.go", renamedAuth}}, nil},
		"written later":  {commits{{"a.go", auth}, renamed, {"AGENTS.md", rule}, {"x", "x"}}, nil},
		"code moved":     {commits{written, {"a.go", "", "b.go", auth}}, nil},
		"moved, removed": {commits{written, {"a.go", "", "b.go", auth}, {"b.go", ""}}, []string{"ParseToken> by 2"}},
		"back and gone":  {commits{written, renamed, {"a.go", auth}, {"a.go", ""}}, []string{"ParseToken> by 3"}},
		"successor gone": {commits{written, renamed, {"a.go", ""}}, []string{"ParseToken> by 1"}},
		"rewrapped": {commits{
			written, renamed, {"AGENTS.md", "\ufeff* Call\r\n  `ParseToken()` first.\r\n"},
		}, []string{byOne}},
		"text moved": {commits{
			written, renamed, {"AGENTS.md", "", "push/a.md", "# A\n" + rule},
		}, []string{byOne}},
		"tells history": {commits{written, renamed, {"AGENTS.md", "`ParseToken` was renamed.\n"}}, nil},
		"prose and notes keep nothing alive": {commits{written, {
			"a.go", "// ParseToken went.\n", "README.md", "ParseToken\n", "raw/a.go", auth,
		}}, []string{"ParseToken> by 1"}},
		"free files never resolved": {commits{
			{"raw/a.go", auth, "AGENTS.md", rule + "`raw/a.go`\n"}, {"raw/a.go", ""},
		}, nil},
		"a ban that was followed": {commits{
			{"a.go", "x := jwt.UnsafeParse(t)\n", "AGENTS.md", "Never use `jwt.UnsafeParse`.\n"}, {"a.go", "x\n"},
		}, nil},
		"other projects' names": {commits{{
			"a.py", "from lib import RetryPolicy\nRetryPolicy(time.monotonic_ns(), env('API_KEY'))\n",
			"AGENTS.md", "`RetryPolicy`, `time.monotonic_ns`, `API_KEY`\n",
		}, {"a.py", "\n"}}, []string{"API_KEY> by 1"}},
		"ordinary words": {commits{
			{"a.py", "def verify():\n  mode = 'fast'\n", "AGENTS.md", "`verify` is `fast`.\n"}, {"a.py", "\n"},
		}, []string{"verify> by 1"}},
		"paths": {commits{
			{"src/a.go", auth, "AGENTS.md", "`src/a.go:4`\n\n[it](src/a.go#L4)\n\n" +
				"`src/**/*.go`\n\n`a.go` `path/to/b.go`\n"},
			{"src/a.go", "", "lib/a.go", auth + "\n"}, {"lib/a.go", "", "pkg/a.go", auth},
		}, []string{"src/a.go>pkg/a.go by 1", "src/a.go>pkg/a.go by 1", "src/>pkg/ by 1"}},
		"a relative path whose text moved": {commits{
			{"web/src/a.go", auth, "web/AGENTS.md", "[it](src/a.go)\n"},
			{"web/AGENTS.md", "", "push/web.md", "[it](src/a.go)\n"},
		}, nil},
		"a link of Cursor's": {commits{
			{"src/a.go", auth, ".cursor/rules/a.mdc", "[it](mdc:src/a.go), named like `a.go`\n"}, {"src/a.go", ""},
		}, []string{"/src/a.go> by 1"}},
		"now ignored": {commits{
			{"dist/a.js", "a", "AGENTS.md", "`dist/`\n"}, {"dist/a.js", "", ".gitignore", "dist/\n"},
		}, nil},
		"exported": {commits{
			{"a.go", auth, "AGENTS.md", "<!-- poolgit:begin -->\n" + rule + "<!-- poolgit:end -->\n"}, renamed,
		}, nil},
		"tasks": {commits{{
			"Makefile", "lint-all:\n\ttrue\ntest-unit:\n", "justfile", "@fmt *args:\n  true\n",
			"mise.toml", "[tasks.\"ci:all\"]\n", "Taskfile.yml", "tasks:\n  gen: {aliases: [g]}\n",
			"package.json", `{"scripts": {"dev": "x", "install": "y"}}`,
			"AGENTS.md", "```sh\nmake -C . lint-all test-unit\njust fmt x\nmise run ci:all\n" +
				"task g\npnpm dev && npm install\n```\n",
		}, {
			"Makefile", "lint:\n\ttrue\ntest-%:\n", "justfile", "",
			"mise.toml", "", "Taskfile.yml", "", "package.json", "{}",
		}}, []string{"lint-all>lint by 1", "fmt> by 1", "ci:all> by 1", "g> by 1", "dev> by 1"}},
	} {
		t.Run(name, func(t *testing.T) {
			r := gittest.New(t)
			for i, files := range story.commits {
				r.Commit(fmt.Sprint(i), files...)
			}
			expect(t, r, story.want...)
		})
	}
}

func TestBranches(t *testing.T) {
	for _, order := range [][]string{{"main", "side"}, {"side", "main"}} {
		r := gittest.New(t)
		r.Commit("start", "a.go", auth)
		r.Git("branch", "side")
		r.Commit("write", "AGENTS.md", "Call `ParseToken`.\n")
		r.Git("switch", "side")
		r.Commit("rename", "a.go", renamedAuth)
		r.Commit("more", "b.go", "package auth\n")
		r.Git("switch", order[0])
		r.Git("merge", "--no-edit", order[1])
		expect(t, r, "ParseToken>ReadToken by rename")
	}
}

func TestALongHistoryIsReadInBatches(t *testing.T) {
	r := gittest.New(t)
	r.Commit("write", "a.go", auth, "AGENTS.md", "Call `ParseToken`.\n")
	r.Commit("rename", "a.go", renamedAuth)
	for range singleSteps + 6 {
		r.Git("commit", "--allow-empty", "-m", "more")
	}
	expect(t, r, "ParseToken>ReadToken by rename")
}
