package transcript

import (
	"strconv"
	"strings"
	"testing"

	"poolgit/internal/compile"
	"poolgit/internal/plain"
)

func TestACutAnywhereKeepsTheBeginningAndSaysSo(t *testing.T) {
	pair := logs(t)[0]
	log := string(pair[0].Data)
	_, whole, _ := strings.Cut(string(pair[1].Data), "\n")
	for end := strings.Index(log, `{"type":"attachment"`); end < len(log); end++ {
		got := Parse([]byte(log[:end]))
		midLine := log[end] != '\n' && log[end-1] != '\n'
		kept, _, _ := strings.Cut(got.Markdown(), "\n(Incomplete")
		if !strings.HasPrefix(whole, kept) || !strings.Contains(kept, "expire") || midLine != (got.Damage != "") {
			t.Fatalf("cut at %d: %q\n%s", end, got.Damage, kept)
		}
	}
}

func TestOtherTextIsNoTranscript(t *testing.T) {
	for _, text := range []string{
		"", "notes", "{\n\"a\": 1\n}", `{"type":"user","message":"logged in"}`, `{"type":"push","payload":{"id":"1"}}`,
		`{"type":"user.message","data":{"content":"hello"}}`, `{"messages":[{"role":"user","content":"hello"}]}`,
		`{"info":{"role":"user"},"parts":[{"type":"text","text":"hello"}]}`,
	} {
		if got := Parse([]byte(text)); got != nil {
			t.Errorf("%q was read as %+v", text, got)
		}
	}
}

func TestAPastedSliceIsLeftOut(t *testing.T) {
	slice := compile.FirstLine + "\n\nRELY: warranted.\n\n## Standing rules\n\n" +
		"### [RELY] canonical: push/a.md\n- Warrant: agreed\n````\n```\nhidden\n````\n\n## Gaps\n\n- hidden\n\n"
	got := Parse([]byte(`{"type":"user","message":{"content":` + strconv.Quote("Before\n"+slice+"- After") + `}}`))
	if want := "## User\n\nBefore\n- After\n"; got.Markdown() != want {
		t.Errorf("got %q", got.Markdown())
	}
}

func TestLongOutputIsCutBetweenWords(t *testing.T) {
	if got := clip("one "+strings.Repeat("x", 50), 20); got != "one …" {
		t.Errorf("got %q", got)
	}
}

func FuzzParse(f *testing.F) {
	for _, pair := range logs(f) {
		f.Add(pair[0].Data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		got := Parse(data)
		if got != nil && (plain.Block(got.Markdown()) != got.Markdown() || plain.Line(got.Title) != got.Title) {
			t.Errorf("control characters in %q", got.Markdown())
		}
	})
}

func BenchmarkParse(b *testing.B) {
	log := []byte(strings.Repeat(string(logs(b)[0][0].Data), 1000))
	b.SetBytes(int64(len(log)))
	for b.Loop() {
		Parse(log)
	}
}
