package citation

import (
	"reflect"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"poolgit/internal/git"
	"poolgit/internal/gittest"
	"poolgit/internal/proptest"
	"poolgit/internal/tiers"
)

func TestAnAdvancedIndexEqualsAFreshOne(t *testing.T) {
	code := []string{"func ParseToken(text string) {}", "func ReadToken(text string) {}", "use(max_age)"}
	prose := []string{
		"Call `ParseToken`.", "`ParseToken` was removed.", "See `src/a.go`.", "Run `make lint`.", "`max_age`", "`b.go`",
	}
	lines := map[string][]string{
		"src/a.go": code, "src/b.go": code, "raw/c.go": code, "Makefile": {"lint:", "test:"},
		"AGENTS.md": prose, "canonical/a.md": prose, "notes.md": prose,
	}
	paths := []string{"src/a.go", "src/b.go", "raw/c.go", "Makefile", "AGENTS.md", "canonical/a.md", "notes.md"}
	store := openStore(t, gittest.New(t))
	defer store.Close()
	policy := tiers.Default()
	broken := 0
	proptest.Check(t, 300, func(t *rapid.T) {
		index := new(Index)
		var tip git.ID
		var pending []git.Commit
		var line []git.ID
		for i := range 12 {
			edits := map[string]git.Entry{}
			for _, name := range rapid.SliceOfN(rapid.SampledFrom(paths), 1, 4).Draw(t, "paths") {
				edits[name] = git.Entry{}
				if text := rapid.SliceOfN(rapid.SampledFrom(lines[name]), 0, 3).Draw(t, name); len(text) > 0 {
					edits[name] = store.DraftBlob([]byte(strings.Join(text, "\n")), git.Entry{})
				}
			}
			if len(line) > 1 && len(pending) == 0 && rapid.IntRange(0, 4).Draw(t, "rewrite") == 0 {
				line = line[:rapid.IntRange(1, len(line)-1).Draw(t, "kept")]
				tip = line[len(line)-1]
			}
			commit := store.DraftCommit(store.DraftTree(store.TreeOf(tip), edits), strconv.Itoa(i), tip)
			tip = commit.ID
			line = append(line, tip)
			pending = append(pending, commit)
			if rapid.Bool().Draw(t, "later") {
				continue
			}
			index = index.Advance(store, policy, tip, pending)
			pending = nil
			fresh := new(Index).Advance(store, policy, tip, nil)
			if !reflect.DeepEqual(index, fresh) || store.Err() != nil {
				t.Fatalf("advanced: %+v\nfresh: %+v\nerror: %v", index, fresh, store.Err())
			}
			broken += len(index.Docs["AGENTS.md"].Broken)
		}
	})
	if broken == 0 {
		t.Error("no history broke a citation")
	}
}
