package claims_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"poolgit/internal/claims"
	"poolgit/internal/git"
	"poolgit/internal/gittest"
	"poolgit/internal/item"
	"poolgit/internal/proptest"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
)

// A world makes commits that exist only in memory.
type world struct{ *snapshot.Archive }

func newWorld(t *testing.T) world {
	archive := snapshot.NewArchive(gittest.New(t).Repo)
	t.Cleanup(archive.Close)
	return world{archive}
}

// commit takes paths and texts in turn. An empty text removes its file.
func (w world) commit(parent git.ID, files ...string) snapshot.Snapshot {
	edits := map[string]git.Entry{}
	for pair := range slices.Chunk(files, 2) {
		edits[pair[0]] = git.Entry{}
		if pair[1] != "" {
			edits[pair[0]] = w.DraftBlob([]byte(pair[1]), git.Entry{})
		}
	}
	commit := w.DraftCommit(w.DraftTree(w.TreeOf(parent), edits), "", parent)
	return snapshot.Snapshot{Archive: w.Archive, Commit: commit.ID, Policy: tiers.Default()}
}

func TestWhatHolds(t *testing.T) {
	tree := claims.NewTree(newWorld(t).commit("",
		"src/a.go", "const tokenTTL =\r\n\t150 // cafe\u0301\nlog.Printf(x)\n",
		"src/wide.txt", "\xff\xfeo\x00k\x00", "src/ja.md", "有効期限は15分です", "src/data.bin", "\x00secret",
		"src/b.toml", "wait = 1.5 * second\ngo 1.26.3\nIt takes 20.",
		"raw/note.go", "panic(1)", "canonical/self.md", "never say TODO",
		"canonical/twin.md", "---\nstatus: agreed\nholds_while: ['** lacks TODO', '** has gone']\n---\nA twin.\n"))
	for entry, holds := range map[string]bool{
		"src/a.go has tokenTTL = 150": true, "SRC has tokenTTL = 150": true, "src/a.go has tokenTTL = 15": false,
		"src/a.go has TTL = 150": false, "src/a.go has tokenTTL=150": false, "src/a.go has tokenttl": false,
		"src/a.go has café": true, "src/a.go has cafe": false, "src/*.txt has ok": true, "src/ja.md has 期限は15分": true,
		"src/b.toml has wait = 1": false, "src/b.toml has 5 * second": false, "src/b.toml has wait = 1.5": true,
		"src/b.toml has go 1.26": true, "src/b.toml has takes 20": true,
		"**/*.go lacks log.Printf(": false, "**/*.go lacks panic(": true,
		"** has gone": false, "canonical/twin.md has status: agreed": true, "canonical/twin.md has A twin": true,
		"** lacks TODO": true, "** lacks secret": true,
		"src exists": true, "src/data.bin exists": true, "raw/note.go exists": false, "canonical/self.md exists": false,
	} {
		verdict := tree.Judge([]claims.Question{{Item: "canonical/self.md", Entry: entry}}, nil)[0]
		if (verdict.Lapse() == nil) != holds {
			t.Errorf("%s: %+v", entry, verdict)
		}
	}
}

func TestUpdatedVerdictsAreThoseOfAFreshLook(t *testing.T) {
	w := newWorld(t)
	paths := []string{"a.go", "b.go", "src/a.go", "src/c.go", "raw/a.go", "canonical/self.md"}
	proptest.Check(t, 200, func(t *rapid.T) {
		var questions []claims.Question
		for _, glob := range []string{"**", "**/a.go", "src", "b.go", "raw/*.go"} {
			for _, rest := range []string{" has x", " lacks x", " exists"} {
				questions = append(questions, claims.Question{Item: "canonical/self.md", Entry: glob + rest})
			}
		}
		var before git.ID
		for range 8 {
			var files []string
			for _, path := range rapid.SliceOfN(rapid.SampledFrom(paths), 1, 3).Draw(t, "paths") {
				files = append(files, path, rapid.SampledFrom([]string{"", "x", "\nx", "y"}).Draw(t, "text"))
			}
			now := w.commit(before, files...)
			tree := claims.NewTree(now)
			updated := tree.Judge(questions, tree.Since(w.Diff(before, now.Commit, nil)))
			if fresh := claims.NewTree(now).Judge(questions, nil); !reflect.DeepEqual(updated, fresh) {
				t.Fatalf("updated %+v\nfresh %+v", updated, fresh)
			}
			for i := range questions {
				questions[i].Earlier = &updated[i]
			}
			before = now.Commit
		}
	})
}

// Each change is tried between a pin and the tip, and between a fingerprint and the pin, as after a squash.
func TestWatchedDefinitions(t *testing.T) {
	const parse, other = "func Parse() { a() }\n", "func other() {}\n"
	w := newWorld(t)
	start := w.commit("", "a.go", parse+other, "src/C#/a.cs", "x", "twin.go", "var x = 1\n"+other, "a.hs", "f = 1")
	for _, c := range []struct {
		watch string
		files []string
		fires claims.Kind
	}{
		{"a.go#Parse", []string{"a.go", other + "// Parse parses.\nfunc Parse() {\n\ta()\n}\n"}, 0},
		{"A.GO#Parse", []string{"a.go", parse}, 0},
		{"a.go#Parse", []string{"a.go", "", "lib/b.go", parse}, 0},
		{"a.go#Parse", []string{"a.go", "func Parse() { b() }"}, claims.DefinitionChanged},
		{"a.go#Parse", []string{"a.go", other, "b.go", "func Parse() { b() }"}, claims.DefinitionGone},
		{"a.go#Parse", []string{"a.go", other, "raw/b.go", parse}, claims.DefinitionGone},
		{"a.go#Parse", []string{"a.go", parse + "func {"}, claims.FileChanged},
		{"a.go#Absent", []string{"a.go", parse}, claims.FileChanged},
		{"a.hs#f", []string{"a.hs", "f = 1 -- one"}, claims.FileChanged},
		{"src/C#/**", []string{"src/C#/a.cs", "y"}, claims.FileChanged},
		{"src/C#/**", []string{"a.go", parse}, 0},
	} {
		watch := tiers.Globs{c.watch}
		tip := w.commit(start.Commit, c.files...)
		check := func(pin snapshot.Snapshot, checked claims.Fingerprint) *claims.Lapse {
			watcher := claims.NewWatcher(claims.NewTree(tip), []git.ID{pin.Commit}, watch)
			return watcher.Check(pin, watch, checked).Lapse
		}
		written := claims.ParseFingerprint(claims.NewTree(start).FingerprintOf(watch).String())
		for _, checked := range []claims.Fingerprint{{}, written} {
			if got := check(start, checked); (got == nil) != (c.fires == 0) || got != nil && got.Kind != c.fires {
				t.Errorf("%s after %q: %+v", c.watch, c.files, got)
			}
		}
		if got := check(tip, written); (got == nil) != (c.fires == 0) {
			t.Errorf("%s after %q and a squash: %+v", c.watch, c.files, got)
		}
	}
	tip := w.commit(start.Commit, "a.go", parse, "twin.go", other)
	if claims.Changed(start, tip, tiers.Globs{"a.go#other"}) == nil {
		t.Error("a twin that was always there passes for the moved definition")
	}
}

func TestOffers(t *testing.T) {
	tree := claims.NewTree(newWorld(t).commit("",
		"src/auth.go", "// Tokens last 15 minutes.\nconst tokenTTL = 15 * time.Minute\n\nfunc ParseToken() {}\n",
		"src/auth_test.go", "ParseToken()\n", "deploy/app.yaml", "replicas: 3\n", "raw/a.go", "log.Printf(x)\n",
		"package.json", `{"engines":{"node": ">=20"}}`, "pnpm-lock.yaml", "tokens: 2\n", "docs/a.md", "tokens: 2\n",
		"tests/a.py", "tokens = 2\n", "src/b.rs", "const MAX_TRIES: u32 = 5;\nlet step = 1;\n"))
	guide := strings.Repeat("1. Take each step in turn, and run 3 replicas.\n", 10)
	for text, want := range map[string][]string{
		"Tokens last 15 minutes.":                {"src/auth.go has tokenTTL = 15 * time.Minute"},
		"We run 3 replicas.":                     {"deploy/app.yaml has replicas: 3"},
		"Call `ParseToken()`; see app.yaml.":     {"src/auth.go has func ParseToken", "deploy/app.yaml exists"},
		"Never use `log.Printf`.":                {"**/*.go lacks log.Printf"},
		"Node 20 is needed.":                     {`package.json has "node": ">=20"`},
		"Keep 2 tokens; see docs/a.md.":          {"docs/a.md exists"},
		guide:                                    nil,
		guide + "`MAX_TRIES` is 5.\n":            {"src/b.rs has MAX_TRIES: u32 = 5"},
		"Staging has 7 `Widgets`, in `other.go`": nil,
	} {
		if got := tree.Offer(item.Parse("a.md", []byte(text))); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
