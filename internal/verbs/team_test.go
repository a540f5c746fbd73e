package verbs_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"poolgit/internal/advice"
	"poolgit/internal/commit"
	"poolgit/internal/git"
	"poolgit/internal/gittest"
	"poolgit/internal/hook"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
	"poolgit/internal/verbs"
)

// A team plays a random history. Its members work on branches and land them on main.
type team struct {
	*gittest.Repo
	t      *rapid.T
	branch string
	count  int
}

var branches = []string{"ann", "bob"}

func newTeam(t *rapid.T, dir string) *team {
	m := &team{Repo: gittest.Init(t, dir), t: t, branch: branches[0]}
	m.Commit(gittest.Warranted, ".poolgit.yaml", "version: 1\n", "src/a.go", "one\n",
		"raw/log.md", m.lines(3), "provisional/draft.md", m.lines(3),
		"canonical/base.md", gittest.Item(m.lines(9), "sources: [raw/log.md]"),
		"canonical/top.md", gittest.Item(m.lines(9), "sources: [canonical/base.md]", "watch: [src/**]"))
	m.Git("branch", branches[1])
	m.Git("checkout", "-q", "-b", m.branch)
	return m
}

// lines returns text of which no line occurs anywhere else.
func (m *team) lines(n int) string {
	var b strings.Builder
	for range n {
		m.count++
		fmt.Fprintf(&b, "Fact %d.\n", m.count)
	}
	return b.String()
}

func (m *team) name(folder string) string {
	m.count++
	return fmt.Sprintf("%s/n%d.md", folder, m.count)
}

func (m *team) pick(folders ...string) string {
	files := slices.DeleteFunc(strings.Fields(m.Git(append([]string{"ls-files"}, folders...)...)),
		func(name string) bool { return strings.Contains(name, "/.") })
	if len(files) == 0 {
		m.t.Skip("nothing to pick")
	}
	return rapid.SampledFrom(files).Draw(m.t, "file")
}

func (m *team) flip(label string) bool { return rapid.Bool().Draw(m.t, label) }

func (m *team) message() string {
	if m.flip("warranted") {
		return gittest.Warranted
	}
	return "Work"
}

func (m *team) read(name string) string {
	data, err := os.ReadFile(m.File(name))
	if err != nil {
		m.t.Fatal(err)
	}
	return string(data)
}

func (m *team) rev(name string) string { return m.Git("rev-parse", name) }

// server reports whether the real hook lets the trunk move between two commits.
func (m *team) server(from, to string) (bool, string) {
	var out strings.Builder
	update := strings.NewReader(from + " " + to + " refs/heads/main\n")
	status := hook.Main(context.Background(), []string{hook.PreReceive}, update, io.Discard, &out)
	if status > 1 {
		m.t.Fatalf("the hook could not decide: %s", &out)
	}
	return status == 0, out.String()
}

// verb runs a writing command. What it writes must pass the server; a refusal must change nothing.
func (m *team) verb(run func(*verbs.Writer, verbs.Terms) (*commit.Outcome, error)) {
	terms := verbs.Terms{Warrant: "checked", ValidUntil: "90d"}
	if m.flip("watch") {
		terms.Watch = []string{"src/**"}
	}
	before := m.rev("HEAD")
	files := m.Git("status", "--porcelain")
	w, err := verbs.Begin(m.Repo.Repo, commit.Options{})
	if err != nil {
		m.t.Fatal(err)
	}
	defer w.Close()
	outcome, err := run(w, terms)
	if refusal := commit.Refusal(""); errors.As(err, &refusal) {
		if m.rev("HEAD") != before || m.Git("status", "--porcelain") != files {
			m.t.Fatalf("a refusal changed the repository: %v", err)
		}
		return
	} else if err != nil {
		m.t.Fatal(err)
	}
	if ok, why := m.server(before, string(outcome.Commit)); !ok {
		m.t.Fatalf("the server refuses what a command wrote: %s", why)
	}
	if dirty := m.Git("status", "--porcelain"); dirty != "" {
		m.t.Fatalf("the command left changes behind: %s", dirty)
	}
	unsound := func(path string) bool {
		it := outcome.After.Settled(path)
		return it != nil && !it.Sound()
	}
	verb, _, _ := strings.Cut(outcome.Message, " ")
	if (verb == "Promote" || verb == "Compact") && len(outcome.Lapsed) > 0 &&
		!slices.ContainsFunc(outcome.Shown, unsound) {
		m.t.Fatalf("%s made %s lapse: %s",
			outcome.Message, outcome.Lapsed[0].Path, advice.Explain(outcome.Lapsed[0].Cause))
	}
}

// try runs a merge or a rebase. A conflict is resolved for one side or abandoned.
func (m *team) try(abort string, args ...string) bool {
	if m.flip("resolve") {
		args = append(args, "-X", "theirs")
	}
	return m.tryCleanly(abort, args...)
}

// tryCleanly runs a merge or a rebase, and abandons it if it has a conflict.
func (m *team) tryCleanly(abort string, args ...string) bool {
	if _, err := m.Run(args...); err != nil {
		_ = os.Remove(filepath.Join(m.GitDir, "index.lock")) // Git 2.39 aborts on some renames, and leaves it
		_, _ = m.Run(abort, "--abort")                       // a failed squash has nothing to abort
		m.Git("reset", "-q", "--hard")
		return false
	}
	return true
}

func (m *team) land(*rapid.T) {
	old := m.rev("main")
	switch rapid.SampledFrom([]string{"merge", "squash", "rebase"}).Draw(m.t, "landing") {
	case "merge":
		m.Git("checkout", "-q", "--detach", "main")
		m.try("merge", "merge", "--no-ff", "-m", m.message(), m.branch)
	case "squash":
		m.Git("checkout", "-q", "--detach", "main")
		if m.try("merge", "merge", "--squash", m.branch) {
			m.Git("commit", "-q", "--allow-empty", "--allow-empty-message", "--no-edit")
		}
	case "rebase":
		if !m.try("rebase", "rebase", "main") {
			return
		}
	}
	if ok, _ := m.server(old, m.rev("HEAD")); ok || m.flip("skip the hook") {
		m.Git("branch", "-f", "main", "HEAD")
		m.Git("checkout", "-q", "-B", m.branch)
	}
	m.Git("checkout", "-q", m.branch)
}

func (m *team) actions() map[string]func(*rapid.T) {
	type outcome = *commit.Outcome
	verb := func(run func(*verbs.Writer, verbs.Terms) (outcome, error)) func(*rapid.T) {
		return func(*rapid.T) { m.verb(run) }
	}
	anything := []string{"raw", "provisional", "canonical", "push"}
	return map[string]func(*rapid.T){
		"capture": verb(func(w *verbs.Writer, _ verbs.Terms) (outcome, error) {
			text := "---\nsources: [" + m.pick(anything...) + "]\ncaveats: [small sample]\n---\n" + m.lines(3)
			return w.Record([]verbs.Note{{Path: m.name("raw"), Data: []byte(text)}})
		}),
		"promote": verb(func(w *verbs.Writer, terms verbs.Terms) (outcome, error) {
			terms.Sources = []string{m.pick(anything...)}
			return w.Promote(verbs.Promotion{
				Items: []string{m.pick("raw", "provisional")}, To: tiers.Canonical, Terms: terms,
			})
		}),
		"promote freely": verb(func(w *verbs.Writer, _ verbs.Terms) (outcome, error) {
			return w.Promote(verbs.Promotion{Items: []string{m.pick("raw")}, To: tiers.Provisional})
		}),
		"promote to push": verb(func(w *verbs.Writer, terms verbs.Terms) (outcome, error) {
			terms = verbs.Terms{Warrant: terms.Warrant, Scope: []string{"always"}}
			return w.Promote(verbs.Promotion{Items: []string{m.pick("canonical")}, To: tiers.Push, Terms: terms})
		}),
		"revise": verb(func(w *verbs.Writer, terms verbs.Terms) (outcome, error) {
			return w.Promote(verbs.Promotion{Text: m.lines(9), Into: m.pick("canonical"), Terms: terms})
		}),
		"compact": verb(func(w *verbs.Writer, terms verbs.Terms) (outcome, error) {
			if m.flip("no warrant") {
				terms = verbs.Terms{}
			}
			into := m.name(rapid.SampledFrom([]string{"provisional", "canonical"}).Draw(m.t, "into"))
			return w.Compact(verbs.Compaction{
				Items: []string{m.pick(anything...), m.pick("raw", "provisional")},
				Into:  into, Summary: []byte(m.lines(2)), Keep: m.flip("keep"), Terms: terms,
			})
		}),
		"retract": verb(func(w *verbs.Writer, terms verbs.Terms) (outcome, error) {
			return w.Retract([]string{m.pick("canonical", "push")}, terms.Warrant)
		}),
		"ratify": verb(func(w *verbs.Writer, terms verbs.Terms) (outcome, error) {
			return w.Ratify([]string{m.pick("canonical", "push")}, terms)
		}),
		"edit by hand": func(t *rapid.T) {
			name := m.pick(anything...)
			lines := strings.SplitAfter(m.read(name), "\n")
			if at := rapid.IntRange(0, len(lines)-1).Draw(t, "line"); strings.HasPrefix(lines[at], "Fact") {
				lines[at] = m.lines(1)
			}
			m.Commit(m.message(), name, strings.Join(lines, "")+m.lines(1))
		},
		"move by hand": func(*rapid.T) {
			name := m.pick("canonical", "provisional")
			m.Commit(m.message(), m.name("canonical"), m.read(name), name, "")
		},
		"move over another": func(*rapid.T) {
			from, to := m.pick("canonical"), m.pick("canonical")
			m.Commit(m.message(), from, "", to, m.read(from))
		},
		"policy":  m.changePolicy,
		"surface": m.writeSurface,
		"code":    func(*rapid.T) { m.Commit("Code", "src/a.go", m.lines(1)) },
		"switch": func(t *rapid.T) {
			m.branch = rapid.SampledFrom(branches).Draw(t, "branch")
			m.Git("checkout", "-q", m.branch)
		},
		"catch up":   func(*rapid.T) { m.try("merge", "merge", "-m", m.message(), "main") },
		"land":       m.land,
		"land again": m.land,
		"rewind": func(t *rapid.T) {
			if _, err := m.Run("branch", "-f", "main", "main~"); err != nil {
				t.Skip("at the root")
			}
		},
		"add to free tiers": m.addToFreeTiers,
	}
}

func (m *team) changePolicy(t *rapid.T) {
	policy := rapid.SampledFrom([]string{
		"version: 1\n", "version: 2\n", "surfaces: [docs/**]\n", "tiers: {raw: [docs/**]}\n",
		"agents_may_warrant: true\n",
	}).Draw(t, "policy")
	m.Commit(m.message(), tiers.PolicyFile, policy)
}

// writeSurface makes a file that agents load, or one that such a file may import, lead to another.
func (m *team) writeSurface(t *rapid.T) {
	name := rapid.SampledFrom([]string{"AGENTS.md", "CLAUDE.md", "docs/style.txt"}).Draw(t, "surface")
	target := rapid.SampledFrom([]string{m.pick("canonical", "raw"), "AGENTS.md", "docs/style.txt"}).Draw(t, "target")
	_ = os.Remove(m.File(name)) // it may not be there yet
	if name == "CLAUDE.md" && m.flip("link") {
		_ = os.Symlink(target, m.File(name)) // without links the commit only removes the file
		m.Commit(m.message())
		return
	}
	m.Commit(m.message(), name, "Follow @"+target+"\n")
}

// open reads the pool, with its cache or without.
func (m *team) open(cached bool) *standing.Pool {
	repo := git.At(context.Background(), m.Dir)
	repo.IDLength = m.IDLength
	if cached {
		repo = m.Repo.Repo
	}
	pool, err := standing.Open(repo, standing.Options{})
	if err != nil {
		m.t.Fatal(err)
	}
	return pool
}
