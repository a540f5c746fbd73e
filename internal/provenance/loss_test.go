package provenance_test

import (
	"strings"
	"testing"

	"poolgit/internal/git"
	"poolgit/internal/gittest"
	"poolgit/internal/provenance"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
)

func TestLoss(t *testing.T) {
	archive := snapshot.NewArchive(gittest.New(t).Repo)
	defer archive.Close()
	pool := snapshot.Snapshot{Archive: archive, Policy: tiers.Default()}
	large := strings.Repeat(strings.Repeat("log ", 250)+"\n", git.MaxRead/1000)
	for _, c := range []struct {
		name, path string
		before     []string
		after      string
		loses      bool
	}{
		{"appended", "raw/a.md", []string{"a\nb"}, "a\nb\nc\n", false},
		{"inserted", "raw/a.md", []string{"a\nb\n"}, "---\ntags: [x]\n---\na\nx\n\nb\n", false},
		{"other line ends", "raw/a.md", []string{"a\n\nb\n"}, "\ufeffa \r\nb\t\r\n", false},
		{"closed into frontmatter", "raw/a.md", []string{"---\nk: v\n"}, "---\nk: v\n---\n", false},
		{"last line lengthened", "raw/a.md", []string{"a\nb"}, "a\nb, or not\n", true},
		{"indented", "raw/a.md", []string{"a\n"}, " a\n", true},
		{"reordered", "raw/a.md", []string{"a\nb\n"}, "b\na\n", true},
		{"one of two equal lines", "raw/a.md", []string{"a\na\n"}, "a\n", true},
		{"hidden in frontmatter", "raw/a.md", []string{"k: v\n"}, "---\nk: v\n---\n", true},
		{"frontmatter broken", "raw/a.md", []string{"---\ncaveats: [x]\n---\na\n"}, "---\ncaveats: [x\n---\na\n", true},
		{"another key dropped", "raw/a.md", []string{"---\ntitle: x\n---\na\n"}, "a\n", false},
		{"a gated item's caveat", "canonical/a.md", []string{"---\ncaveats: [x]\n---\na\n"}, "a\n", false},
		{"no frontmatter in a text file", "raw/a.txt", []string{"---\ntitle: x\n---\na\n"}, "a\n", true},
		{"merge drops what one parent had", "raw/a.md", []string{"a\nx\n", "a\ny\n"}, "a\n", false},
		{"merge drops what both had", "raw/a.md", []string{"a\nx\n", "a\ny\n"}, "x\ny\n", true},
		{"merge reorders what both had", "raw/a.md", []string{"a\nb\nx\n", "a\nb\ny\n"}, "b\na\n", true},
		{"merge of parents in other orders", "raw/a.md", []string{"a\nb\nx\n", "b\na\ny\n"}, "b\na\n", false},
		{"large, appended", "raw/a.log", []string{large + "a\n"}, large + "a\nb\n", false},
		{"large, cut at its end", "raw/a.log", []string{large + "a\n"}, large + "b\n", true},
	} {
		file := func(text string) git.File {
			return git.File{Path: c.path, Entry: archive.DraftBlob([]byte(text), git.Entry{})}
		}
		var before []git.File
		for _, text := range c.before {
			before = append(before, file(text))
		}
		if lost := provenance.Lost(pool, file(c.after), before...); lost.Any() != c.loses {
			t.Errorf("%s: lost %q, want a loss: %v", c.name, lost, c.loses)
		}
	}
}
