package tokens

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"poolgit/internal/proptest"

	"pgregory.net/rapid"
)

// The tokenizer's generated matcher departs from o200k_base's pattern in two
// places: it skips DEL, and splits at a line of white space. A slice holds
// neither, and so these texts do not.
var blankLine = regexp.MustCompile(`[\r\n][\s\pZ\x{85}\v]*[\pZ\x{85}\t\v\f][\r\n]`)

// texts draws from fragments that sit on the edges of the splitting pattern.
func texts() *rapid.Generator[string] {
	fragment := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{
		" ", "  ", "\t", "\n", "\r\n", "\n\n", "\u00a0", "\u3000", "\u0085",
		"/", "//", ".", "```", "###", "'", "'s", "'LL", "'ſ",
		"token", "Token", "HTTPServer", "ǅ", "e\u0301", "\u0301", "1", "2027", "½",
		"有効期限", "アクセス", "は", "토큰", "ภาษา", "🙂", "<|endoftext|>",
	}))
	return rapid.Map(rapid.SliceOfN(fragment, 0, 40), func(parts []string) string {
		return blankLine.ReplaceAllString(strings.ReplaceAll(strings.Join(parts, ""), "\x7f", ""), "\n\n")
	})
}

func TestCountEqualsTheTokenizer(t *testing.T) {
	counter := Load(t.TempDir())
	proptest.Check(t, 100, func(t *rapid.T) {
		text := texts().Draw(t, "text")
		if got, want := counter.Count(text), countSlowly(text); got != want {
			t.Fatalf("counted %d, the tokenizer %d", got, want)
		}
	})
	longPieces := []string{strings.Repeat("=", 5000), strings.Repeat("有効期限", 40), strings.Repeat("ab", 2000)}
	for _, text := range longPieces {
		if got, want := counter.Count(text), countSlowly(text); got != want {
			t.Errorf("%.12s…: counted %d, the tokenizer %d", text, got, want)
		}
	}
}

func TestCountsAddUpAcrossLines(t *testing.T) {
	counter := Load(t.TempDir())
	proptest.Check(t, 100, func(t *rapid.T) {
		a := texts().Draw(t, "a") + "\n"
		b := "#" + texts().Draw(t, "b")
		if got, want := counter.Count(a)+counter.Count(b), counter.Count(a+b); got != want {
			t.Fatalf("the parts count %d, the whole %d", got, want)
		}
	})
}

func TestTableHoldsEveryToken(t *testing.T) {
	table := deriveVocabulary()
	for rank := range uint(tokenCount) {
		token, err := tokenizer().Decode([]uint{rank})
		if err != nil || table.rank(token) != int32(rank) {
			t.Fatalf("token %d (%q) has rank %d: %v", rank, token, table.rank(token), err)
		}
	}
	if _, err := tokenizer().Decode([]uint{tokenCount}); err == nil {
		t.Error("the vocabulary goes on past tokenCount")
	}
}

func TestDamagedTableChangesNoCount(t *testing.T) {
	const text = "Access tokens last 15 minutes. 有効期限は十五分。"
	dir := t.TempDir()
	want := Load(dir).Count(text)
	path := filepath.Join(dir, tableName)
	table, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, damaged := range [][]byte{table[:len(table)/2], make([]byte, len(table))} {
		if err := os.WriteFile(path, damaged, 0o666); err != nil {
			t.Fatal(err)
		}
		if got := Load(dir).Count(text); got != want {
			t.Errorf("counted %d, want %d", got, want)
		}
	}
	if got := Load(filepath.Join(path, "not a folder")).Count(text); got != want {
		t.Errorf("without a cache: counted %d, want %d", got, want)
	}
}

func BenchmarkLoad(b *testing.B) {
	dir := b.TempDir()
	Load(dir)
	for b.Loop() {
		Load(dir)
	}
}

func BenchmarkCount(b *testing.B) {
	text, err := os.ReadFile("pieces.go")
	if err != nil {
		b.Fatal(err)
	}
	counter := Load(b.TempDir())
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		clear(counter.merged)
		counter.Count(string(text))
	}
}
