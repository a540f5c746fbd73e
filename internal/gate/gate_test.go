package gate_test

import (
	"slices"
	"strings"
	"testing"

	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/gittest"
	"poolgit/internal/history"
	"poolgit/internal/snapshot"
)

// A trunk is a repository whose HEAD is judged against the last commit that passed.
type trunk struct {
	*gittest.Repo
	t   *testing.T
	tip git.ID
}

func newTrunk(t *testing.T, files ...string) *trunk {
	r := &trunk{Repo: gittest.New(t), t: t}
	r.tip = r.Commit(gittest.Warranted, append(files, ".poolgit.yaml", "version: 1\n")...)
	return r
}

// expect judges HEAD. If it is refused, it is dropped.
func (r *trunk) expect(want ...gate.Rule) {
	r.t.Helper()
	archive := snapshot.NewArchive(r.Repo.Repo)
	defer archive.Close()
	head := archive.Commit("HEAD")
	commits := archive.History(git.Selection{Tip: head, Not: []git.ID{r.tip}})
	verdict, err := history.Judge(archive, gate.Input{Tip: head, Trunk: r.tip, Lands: true, Commits: commits})
	if err != nil {
		r.t.Fatal(err)
	}
	var got []gate.Rule
	for _, f := range verdict.Findings {
		got = append(got, f.Rule)
	}
	if !slices.Equal(got, want) {
		r.t.Fatalf("got %+v, want %v", verdict.Findings, want)
	}
	if got == nil {
		r.tip = head
	}
	r.Git("reset", "-q", "--hard", string(r.tip))
}

func TestInvariant1CaptureNeverNeedsAWarrant(t *testing.T) {
	r := newTrunk(t, "raw/log.md", "one\n", "canonical/a.md", gittest.Item("Text.", "sources: [raw/log.md]"))
	r.Commit("Note",
		"raw/log.md", "one\n---\n",
		"raw/b.md", "---\n: [\n",
		"raw/c.bin", "\x00",
		"provisional/d.md", gittest.Item("@raw/log.md", "sources: [raw/gone.md]"))
	r.expect()
}

func TestInvariant3EnteringOrChangingTheCanonicalTierNeedsAWarrant(t *testing.T) {
	r := newTrunk(t)
	r.Commit("Add", "canonical/a.md", gittest.Item("Text."))
	r.expect(gate.WarrantMissing)
	r.Commit(gittest.Warranted, "canonical/a.md", "Text.\n")
	r.expect(gate.ProvenanceMissing, gate.InvalidationMissing)
	r.Commit(gittest.Warranted, "canonical/a.md", gittest.Item("Text."))
	r.expect()
	r.Commit("Edit", "canonical/a.md", gittest.Item("Other."))
	r.expect(gate.WarrantMissing)
}

func TestInvariant4ACompactionThatIsReliedOnIsACanonicalChange(t *testing.T) {
	r := newTrunk(t, "raw/log.md", "one\ntwo\n", "raw/spare.md", "one\ntwo\n",
		"canonical/a.md", gittest.Item("Text.", "sources: [raw/log.md]"))
	r.Commit("Compact", "raw/spare.md", "Summary.\n")
	r.expect()
	r.Commit("Compact", "raw/log.md", "Summary.\n")
	r.expect(gate.CompactionUnwarranted)
	r.Commit(gittest.Warranted, "raw/log.md", "Summary.\n")
	r.expect()
}

func TestInvariant6OnlyCanonicalItemsSitOnAHighReachSurface(t *testing.T) {
	r := newTrunk(t, "raw/log.md", "one\n")
	r.Commit("Add", "AGENTS.md", "Deploy on Fridays.\n")
	r.expect(gate.WarrantMissing)
	for _, files := range [][]string{
		{"AGENTS.md", "Follow @raw/log.md\n"},
		{"push/a.md", gittest.Item("Follow @raw/log.md", "scope: always")},
		{"provisional/CLAUDE.md", "A guess.\n"},
	} {
		r.Commit(gittest.Warranted, files...)
		r.expect(gate.Contamination)
	}
}

func TestRelianceIsJudgedAtEachCommitsParent(t *testing.T) {
	r := newTrunk(t, "raw/log.md", "one\n", "raw/s.md", "Summary.\n",
		"canonical/a.md", gittest.Item("Text.", "sources: [raw/s.md]"))
	r.Commit("Cut while nothing relies on it", "raw/log.md", "two\n")
	r.Commit("Cite", "raw/s.md", "---\nsources: [raw/log.md]\n---\nSummary.\n")
	r.Commit("Cut", "raw/log.md", "three\n")
	r.Commit(gittest.Warranted, "raw/s.md", "Summary.\n")
	r.Commit("Cut once more", "raw/log.md", "four\n")
	r.expect(gate.CompactionUnwarranted)
}

func TestARefusalMovesWithItsItem(t *testing.T) {
	r := newTrunk(t)
	r.Commit("Slip", "canonical/a.md", gittest.Item("Text."))
	r.Commit(gittest.Warranted, "canonical/a.md", "", "push/b.md", gittest.Item("Text.", "scope: always"))
	r.Commit(gittest.Warranted + "\nRatifies: push/b.md")
	r.expect()
}

// Git's merge and its merge-file line up these texts differently, and only the first finds no conflict.
func TestWhatGitMergesCleanlyNeedsNoWarrant(t *testing.T) {
	text := func(letters string) string { return strings.Join(strings.Split(letters, ""), "\n") + "\n" }
	r := newTrunk(t, "canonical/a.txt", text("dbdddcdbbd"))
	r.Git("checkout", "-q", "-b", "side")
	r.Commit(gittest.Warranted, "canonical/a.txt", text("dbbdddcdbbd"))
	r.Git("checkout", "-q", "main")
	r.Commit(gittest.Warranted, "canonical/a.txt", text("ddbddcdbbd"))
	r.Git("merge", "-q", "-m", "Merge", "side")
	r.expect()
}
