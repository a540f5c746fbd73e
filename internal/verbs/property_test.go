package verbs_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"poolgit/internal/gittest"
	"poolgit/internal/proptest"
	"poolgit/internal/standing"
)

// TestTeamHistories plays random histories of captures, every verb, branches, merges,
// squashes, rebases and commits that skip the hook. For a longer run:
//
//	go test ./internal/verbs -run TeamHistories -rapid.checks=300 -rapid.seed=0 -timeout=0
func TestTeamHistories(t *testing.T) {
	gittest.Isolate(t)
	t.Chdir(t.TempDir())
	proptest.Check(t, 8, func(rt *rapid.T) {
		dir := filepath.Join(t.TempDir(), "work")
		m := newTeam(rt, dir)
		if err := os.Chdir(dir); err != nil { // the hook works where it is started
			rt.Fatal(err)
		}
		actions := m.actions()
		gated := map[string][]string{}
		actions[""] = func(*rapid.T) {
			pool := m.open(true)
			defer pool.Close()
			m.checkCache(pool)
			m.checkWarranted(pool, gated)
		}
		rt.Repeat(actions)
	})
}

// checkCache shows that the cached answer equals the uncached one.
func (m *team) checkCache(cached *standing.Pool) {
	fresh := m.open(false)
	defer fresh.Close()
	var answers [2]string
	for i, pool := range []*standing.Pool{cached, fresh} {
		data, err := json.MarshalIndent([]any{pool.Items, pool.Surfaces, pool.Strays()}, "", " ")
		if err != nil {
			m.t.Fatal(err)
		}
		answers[i] = strings.ReplaceAll(string(data), "[]", "null")
	}
	if answers[0] != answers[1] {
		m.t.Fatalf("with the cache:\n%s\nwithout:\n%s", answers[0], answers[1])
	}
}

// checkWarranted shows, by asking Git alone, that no line of a relied-on item entered
// the gated folders without a warrant, unless a ratification of its own file has covered it since.
func (m *team) checkWarranted(pool *standing.Pool, gated map[string][]string) {
	linesOf := func(commit string) []string {
		if _, known := gated[commit]; !known {
			// Git fails where nothing matches.
			out, _ := m.Run("grep", "-h", "^Fact", commit, "--", "canonical", "push")
			gated[commit] = strings.Split(out, "\n")
		}
		return gated[commit]
	}
	vouched := map[string]bool{}
	for entry := range strings.SplitSeq(m.Git("log", "-z", "--grep=Warrant:", "--format=%H %P%n%B", "main"), "\x00") {
		ids, message, _ := strings.Cut(entry, "\n")
		commits := strings.Fields(ids)
		if len(commits) == 0 {
			continue
		}
		for _, line := range linesOf(commits[0]) {
			inherited := slices.ContainsFunc(commits[1:], func(parent string) bool {
				return slices.Contains(linesOf(parent), line)
			})
			vouched[line] = vouched[line] || !inherited
		}
		for line := range strings.Lines(message) {
			if path, ratifies := strings.CutPrefix(strings.TrimSpace(line), "Ratifies: "); ratifies {
				out, _ := m.Run("grep", "-h", "^Fact", commits[0], "--", path) // it fails where nothing matches
				for ratified := range strings.SplitSeq(out, "\n") {
					vouched[ratified] = true
				}
			}
		}
	}
	for _, it := range pool.Items {
		if it.Reason.Reliance() != standing.Rely {
			continue
		}
		doc, err := pool.Doc(it)
		if err != nil {
			m.t.Fatal(err)
		}
		for line := range strings.SplitSeq(string(doc.Body), "\n") {
			if strings.HasPrefix(line, "Fact") && !vouched[line] {
				m.t.Fatalf("%s is relied on, but nobody warranted its line %q", it.Path, line)
			}
		}
	}
}

// addToFreeTiers shows that a commit which only adds to free tiers is accepted, and lowers no reliance.
func (m *team) addToFreeTiers(t *rapid.T) {
	relied := func() (paths []string) {
		pool := m.open(true)
		defer pool.Close()
		for _, it := range pool.Items {
			if it.Reason.Reliance() == standing.Rely {
				paths = append(paths, it.Path)
			}
		}
		return paths
	}
	m.Git("checkout", "-q", "--detach", "main")
	defer m.Git("checkout", "-q", m.branch)
	text := rapid.SampledFrom([]string{
		"---\n", "---\nsources: [raw/gone.md]\n", "---\n: not: [yaml\n---\n", "\x00\x01\n",
		"@raw/log.md\n", "More.\r\n",
		"---\ntier: canonical\ncontradicts: [" + m.pick("canonical", "push") + "]\n---\nNo.\n",
	}).Draw(t, "text")
	old := m.rev("main")
	before := relied()
	log := m.pick("raw", "provisional")
	tip := m.Commit("Add", m.name("raw"), text, log, m.read(log)+text)
	if ok, why := m.server(old, string(tip)); !ok {
		t.Fatalf("an addition to free tiers was refused: %s", why)
	}
	m.Git("branch", "-f", "main", "HEAD")
	if after := relied(); !slices.Equal(before, after) {
		t.Fatalf("relied on before: %v; after: %v", before, after)
	}
}
