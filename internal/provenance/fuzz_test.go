package provenance

import (
	"io/fs"
	"slices"
	"strings"
	"testing"

	"poolgit/internal/plain"
)

func FuzzMessage(f *testing.F) {
	f.Add("Subject\n\n- **Warrant:** tested\n  twice\nRatifies: a, \"b\"\n" +
		"```\nWarrant: no\n```\n<!-- x -->\nWarant: x\n## Warrant\n")
	f.Add("Subject\n\nSquashed commit of the following:\n\n    Warrant: <why>\n")
	f.Fuzz(func(t *testing.T, message string) {
		w := ParseMessage(message)
		if w.Valid() && !strings.Contains(strings.ToLower(message), "w") || plain.Line(w.NearMiss) != w.NearMiss {
			t.Fatalf("got %+v", w)
		}
		saved := ParseMessage(strings.ReplaceAll(message, "\n", "\r\n"))
		if saved.Valid() != w.Valid() || !slices.Equal(saved.Ratifies, w.Ratifies) {
			t.Fatalf("with CRLF %+v, with LF %+v", saved, w)
		}
	})
}

// What the commands write reads back as one warrant, for the one path.
func FuzzWrittenMessage(f *testing.F) {
	f.Add("tested\nRatifies: .", "canonical/a, b <!--.md")
	f.Fuzz(func(t *testing.T, grounds, name string) {
		if !fs.ValidPath(name) {
			t.Skip()
		}
		message := "Subject\n\n" + WarrantLine(grounds) + "\n" + RatifiesLine(name) + "\n"
		w := ParseMessage(message)
		if !slices.Equal(w.Ratifies, []string{plain.NFC(name)}) || plain.Block(message) != message {
			t.Fatalf("%q reads as %+v", message, w)
		}
	})
}

func FuzzLoss(f *testing.F) {
	f.Add([]byte("one \r\n\ntwo"), []byte("---\nthree\n"))
	f.Fuzz(func(t *testing.T, old, more []byte) {
		longer := slices.Concat(old, []byte("\n"), more)
		surrounded := slices.Concat(more, []byte("\n"), longer)
		if lost := missingLine(plain.FilledLines(old), plain.FilledLines(surrounded)); lost.Any() {
			t.Fatalf("adding lines loses: %s", lost)
		}
		cut := missingLine(plain.FilledLines(longer), plain.FilledLines(old)).Any()
		if cut != (len(plain.BodyKey(more)) > 0) {
			t.Fatalf("cutting %q off counts as a loss: %v", more, cut)
		}
	})
}
