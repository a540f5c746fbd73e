package gate_test

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/go-git/go-git/v5/plumbing/filemode"
	"pgregory.net/rapid"

	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/gittest"
	"poolgit/internal/history"
	"poolgit/internal/proptest"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
)

// TestIncrementalFindingsAreThoseOfEveryFile judges random commits of surfaces, links, imports, sources and
// policies. The gate looks at few files, and must find the faults that looking at all of them finds.
func TestIncrementalFindingsAreThoseOfEveryFile(t *testing.T) {
	r := gittest.New(t)
	archive := snapshot.NewArchive(r.Repo)
	defer archive.Close()
	proptest.Check(t, 150, func(t *rapid.T) {
		var parent git.ID
		for range 12 {
			edits := map[string]git.Entry{}
			if parent == "" || rapid.IntRange(0, 9).Draw(t, "policy") == 0 {
				edits[tiers.PolicyFile] = archive.DraftBlob([]byte(policies.Draw(t, "text")), git.Entry{})
			}
			for range rapid.IntRange(1, 3).Draw(t, "files") {
				name := paths.Draw(t, "path")
				edits[name] = drawEntry(t, archive, name)
			}
			commit := archive.DraftCommit(archive.DraftTree(archive.TreeOf(parent), edits), gittest.Warranted, parent)
			in := gate.Input{Tip: commit.ID, Commits: []git.Commit{commit}, Trunk: parent, Approvals: gate.NotYet}
			verdict, err := history.Judge(archive, in)
			if err != nil {
				t.Fatal(err)
			}
			if got, want := describe(verdict.Findings), describe(newFaults(archive, parent, commit.ID)); got != want {
				t.Fatalf("the gate finds:\n%s\nin all files there is:\n%s", got, want)
			}
			parent = commit.ID
		}
	})
}

var (
	policies = rapid.SampledFrom([]string{
		"version: 1\n", "version: 2\n", "surfaces: [docs/a.md]\n", "surfaces: ['!docs/a.md']\n",
		"tiers: {canonical: [docs/**]}\n", "tiers: {raw: ['*.txt']}\n",
	})
	paths = rapid.SampledFrom([]string{
		"AGENTS.md", "docs/CLAUDE.md", ".claude/skills/a", ".claude/commands/a.md",
		"a.md", "b.txt", "c.json", "docs/a.md",
		"canonical/a.md", "canonical/b.md", "push/a.md", "push/b.md", "raw/a.md", "raw/AGENTS.md", "provisional/a.md",
	})
)

// drawEntry returns a removal, a link, or a text that may import another file and have another as its source.
func drawEntry(t *rapid.T, archive *snapshot.Archive, name string) git.Entry {
	target := paths.Draw(t, "target")
	relative := strings.Repeat("../", strings.Count(name, "/")) + target
	body := rapid.SampledFrom([]string{"Text.", "@" + target, "@" + relative, "@" + path.Base(target)}).Draw(t, "body")
	switch rapid.IntRange(0, 7).Draw(t, "kind") {
	case 0, 1:
		return git.Entry{}
	case 2:
		return git.Entry{Mode: filemode.Symlink, ID: archive.DraftBlob([]byte(relative), git.Entry{}).ID}
	case 3:
		return archive.DraftBlob([]byte(gittest.Item(body, "sources: ["+target+"]")), git.Entry{})
	}
	return archive.DraftBlob([]byte(gittest.Item(body)), git.Entry{})
}

// newFaults judges every file of a commit, and leaves out the faults that its parent had.
func newFaults(archive *snapshot.Archive, parent, commit git.ID) []gate.Finding {
	pools := archive.Pools(commit, parent)
	before, after := pools.At(parent), pools.At(commit)
	var faults []gate.Finding
	for _, f := range archive.Files(commit, nil) {
		for _, fault := range gate.Faults(after, f) {
			if !slices.ContainsFunc(gate.Faults(before, before.File(f.Path)), fault.SameFault) {
				faults = append(faults, fault)
			}
		}
	}
	return faults
}

func describe(findings []gate.Finding) string {
	var lines []string
	for _, f := range findings {
		lines = append(lines, fmt.Sprintf("%s %s: %s", f.Rule, f.Path, f.Message))
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}
