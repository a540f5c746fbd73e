package search

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"poolgit/internal/proptest"

	"pgregory.net/rapid"
)

// nowhere is a folder that can be neither read nor made.
func nowhere(t *testing.T) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(file, "index")
}

func segmentFiles(dir string) []string {
	files, _ := filepath.Glob(filepath.Join(dir, "*"+segmentExt))
	return files
}

func TestKeptIndexAnswersLikeAFreshOne(t *testing.T) {
	root := t.TempDir()
	unwritable := nowhere(t)
	key := rapid.StringMatching(`[a-l]`)
	text := rapid.StringMatching(`((token|cache|thread|pool|期限) ){1,12}`)
	proptest.Check(t, 100, func(t *rapid.T) {
		dir, err := os.MkdirTemp(root, "")
		if err != nil {
			t.Fatal(err)
		}
		docs := map[string]Document{}
		write := func(t *rapid.T) { docs[key.Draw(t, "key")] = Document{Body: text.Draw(t, "body")} }
		t.Repeat(map[string]func(*rapid.T){
			"write":       write,
			"write again": write,
			"delete":      func(t *rapid.T) { delete(docs, key.Draw(t, "key")) },
			"damage":      func(t *rapid.T) { damage(t, dir) },
			"": func(t *rapid.T) {
				q := NewQuery(text.Draw(t, "query"), "thread pool")
				got := ask(t, dir, corpusOf(docs), q).Hits
				want := ask(t, unwritable, corpusOf(docs), q).Hits
				if !slices.Equal(got, want) {
					t.Fatalf("kept: %v\nfresh: %v", got, want)
				}
			},
		})
	})
}

// damage flips one bit of a segment, or cuts it short.
func damage(t *rapid.T, dir string) {
	files := segmentFiles(dir)
	which := rapid.IntRange(0, 99).Draw(t, "file")
	where := rapid.IntRange(0, 9999).Draw(t, "bit")
	cut := rapid.Bool().Draw(t, "cut")
	if len(files) == 0 {
		return
	}
	file := files[which%len(files)]
	data, err := os.ReadFile(file)
	if err != nil || len(data) == 0 {
		return
	}
	at := where / 8 % len(data)
	if cut {
		data = data[:at]
	} else {
		data[at] ^= 1 << (where % 8)
	}
	if err := os.WriteFile(file, data, 0o666); err != nil {
		t.Fatal(err)
	}
}

// notes returns n documents of the given length, with words as skewed as prose's.
func notes(n, words int) map[string]Document {
	zipf := rand.NewZipf(rand.New(rand.NewPCG(1, 2)), 1.01, 1, 40_000)
	docs := map[string]Document{}
	for i := range n {
		var body strings.Builder
		for range words {
			fmt.Fprintf(&body, "w%x ", zipf.Uint64())
		}
		docs[fmt.Sprint(i)] = Document{Body: body.String(), Markdown: true}
	}
	return docs
}

func TestWorkFollowsTheChange(t *testing.T) {
	dir := t.TempDir()
	docs := notes(500, 10)
	loads := func() int64 {
		c := corpusOf(docs)
		ask(t, dir, c, NewQuery("w1"))
		return c.loads.Load()
	}
	first := loads()
	again := loads()
	if first != 500 || again != 0 {
		t.Fatalf("loaded %d documents and then %d", first, again)
	}
	var total int64
	for i := range 100 {
		docs[fmt.Sprint("new", i)] = Document{Body: "A new note."}
		total += loads()
	}
	if files := segmentFiles(dir); total > 700 || len(files) > 2*smallSegments {
		t.Errorf("100 notes took %d loads and left %d segments", total, len(files))
	}
}

func TestManyAtOnceIndexOnce(t *testing.T) {
	dir := t.TempDir()
	c := corpusOf(notes(300, 20))
	q := NewQuery("w1 w2")
	want := ask(t, nowhere(t), c, q).Hits
	c.loads.Store(0)
	var group sync.WaitGroup
	for range 32 {
		group.Go(func() {
			if got := ask(t, dir, c, q).Hits; !slices.Equal(got, want) {
				t.Errorf("got %v, want %v", got, want)
			}
		})
	}
	group.Wait()
	if loads := c.loads.Load(); loads != 300 {
		t.Errorf("%d loads for 300 documents", loads)
	}
}

func benchmarkCorpus(n int) *corpus {
	c := corpusOf(notes(n, 600))
	for i := range c.hashes {
		c.hashes[i] = fmt.Sprintf("%040x", i)
	}
	return c
}

func BenchmarkFirstOpen(b *testing.B) {
	for _, n := range []int{1_000, 10_000} {
		c := benchmarkCorpus(n)
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				ask(b, b.TempDir(), c, NewQuery(""))
			}
		})
	}
}

func BenchmarkWarm(b *testing.B) {
	dir := b.TempDir()
	c := benchmarkCorpus(10_000)
	ask(b, dir, c, NewQuery(""))
	for name, text := range map[string]string{"open": "", "search": "w5 wc8 w190 w384 w2000"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				ask(b, dir, c, NewQuery(text))
			}
		})
	}
}
