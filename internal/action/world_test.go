package action

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-github/v60/github"

	"poolgit/internal/forge/forgetest"
	"poolgit/internal/gittest"
)

// TestMain isolates Git once for all, so that the tests can run in parallel.
func TestMain(m *testing.M) {
	home, err := os.MkdirTemp("", "poolgit-home-")
	err = errors.Join(err, gittest.WriteConfig(home))
	settings := append(gittest.Env(home), "GIT_AUTHOR_DATE=2020-01-01T00:00:00Z",
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=safe.bareRepository", "GIT_CONFIG_VALUE_0=explicit")
	for _, setting := range settings {
		key, value, _ := strings.Cut(setting, "=")
		err = errors.Join(err, os.Setenv(key, value))
	}
	if err == nil {
		m.Run()
	}
	err = errors.Join(err, os.RemoveAll(home))
	if err != nil {
		panic(err)
	}
}

const (
	warranted = "\n\nWarrant: agreed in review"
	incident  = "first line\nsecond line\n"
	tokens    = "canonical/tokens.md"
)

type files map[string]string // an empty text deletes

// settled returns an item that passes the rules on the tip.
func settled(body string, sources ...string) string {
	list := strings.Join(append(sources, "design review"), ", ")
	return fmt.Sprintf("---\nsources: [%s]\nwatch: [src/**]\n---\n%s\n", list, body)
}

// A world is a repository on the fake GitHub, with pull request 7 from its branch topic.
type world struct {
	testing.TB
	hub    *forgetest.Server
	origin *gittest.Repo
	env    map[string]string // overrides the runner's variables
}

// newWorld starts main with a policy and a log, and checks out topic.
func newWorld(t testing.TB, policy string) *world {
	if test, ok := t.(*testing.T); ok {
		test.Parallel()
	}
	origin := gittest.Init(t, t.TempDir(), "--template=")
	w := &world{TB: t, hub: forgetest.New(t), origin: origin, env: map[string]string{}}
	w.commit("Start"+warranted, files{".poolgit.yaml": "version: 1\n" + policy, "raw/incident.md": incident,
		"src/main.go": "package main\n"})
	base := w.git("rev-parse", "HEAD")
	w.git("switch", "-c", "topic")
	repo := func() *github.Repository { return &github.Repository{FullName: new("acme/pool")} }
	w.hub.Pull = &github.PullRequest{
		Number: new(7), Title: new("Settle tokens"), User: &github.User{Login: new("author")},
		Base: &github.PullRequestBranch{Ref: new("main"), SHA: &base, Repo: repo()},
		Head: &github.PullRequestBranch{Repo: repo()},
	}
	return w
}

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) git(args ...string) string {
	w.Helper()
	return w.origin.Git(args...)
}

func (w *world) commit(message string, changes files) {
	w.Helper()
	for path, text := range changes {
		w.origin.Write(path, text)
	}
	w.origin.Commit(message)
}

// onMain commits to main, and returns to topic.
func (w *world) onMain(message string, changes files) {
	w.git("switch", "main")
	w.commit(message, changes)
	w.git("switch", "topic")
}

// review adds a review of the branch as it is now.
func (w *world) review(login, state string) *github.PullRequestReview {
	review := &github.PullRequestReview{
		User: &github.User{Login: &login}, State: &state, CommitID: new(w.git("rev-parse", "HEAD")),
		SubmittedAt: &github.Timestamp{Time: time.Now().Add(time.Hour)},
	}
	w.hub.Reviews = append(w.hub.Reviews, review)
	return review
}

type payload map[string]any

// pullEvent publishes HEAD as the pull request's head, and returns its event.
func (w *world) pullEvent() payload {
	w.hub.Pull.Head.SHA = new(w.git("rev-parse", "HEAD"))
	w.git("update-ref", "refs/pull/7/head", "HEAD")
	return payload{"pull_request": w.hub.Pull}
}

func (w *world) pull() result { return w.run(onPullRequest, w.pullEvent()) }

func (w *world) run(name string, event payload) result { return w.runIn(w.checkout(), name, event) }

// checkout fetches HEAD alone, as actions/checkout does by default.
func (w *world) checkout() string {
	dir := w.TempDir()
	w.git("clone", "--template=", "--no-local", "--depth=1", "--no-checkout", ".", dir)
	return dir
}

func (w *world) runIn(dir, name string, event payload) result {
	temp := w.TempDir()
	env := map[string]string{
		"GITHUB_EVENT_NAME": name, "GITHUB_EVENT_PATH": filepath.Join(temp, "event"), "GITHUB_REPOSITORY": "acme/pool",
		"GITHUB_OUTPUT": filepath.Join(temp, "output"), "GITHUB_STEP_SUMMARY": filepath.Join(temp, "summary"),
		"GITHUB_API_URL": w.hub.URL, "INPUT_TOKEN": forgetest.Token, "GITHUB_RUN_ID": "100",
		"GITHUB_WORKFLOW": "poolgit",
	}
	data, err := json.Marshal(event)
	w.must(err)
	w.must(os.WriteFile(env["GITHUB_EVENT_PATH"], data, 0o666))
	maps.Copy(env, w.env)
	var log strings.Builder
	w.hub.Calls = nil
	status := Run(w.Context(), dir, func(key string) string { return env[key] }, &log)
	outputs, _ := os.ReadFile(env["GITHUB_OUTPUT"]) // a run that could not decide sets none
	summary, _ := os.ReadFile(env["GITHUB_STEP_SUMMARY"])
	return result{w, status, log.String(), string(outputs), string(summary)}
}

type result struct {
	t                     testing.TB
	status                int
	log, outputs, summary string
}

// want checks the status, and that the run says each text; one that begins with "!" it must not say.
func (r result) want(status int, texts ...string) result {
	r.t.Helper()
	all := r.log + r.outputs + r.summary
	if r.status != status {
		r.t.Fatalf("status %d, want %d:\n%s", r.status, status, all)
	}
	for _, text := range append(texts, "!"+forgetest.Token, "!%!") {
		if text, absent := strings.CutPrefix(text, "!"); strings.Contains(all, text) == absent {
			r.t.Fatalf("saying %q is %t:\n%s", text, absent, all)
		}
	}
	return r
}
