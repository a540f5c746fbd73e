package provenance

import (
	"slices"
	"testing"
)

func TestWrappedLinesAreJoined(t *testing.T) {
	const (
		full = "the load test of March showed that tokens which last for longer"
		long = "canonical/payments/refunds/partial-refunds-are-settled-by-the-ledger.md"
	)
	for _, c := range []struct {
		body, grounds string
		ratifies      []string
	}{
		{"Warrant: " + full + "\r\nleak", full + " leak", nil},
		{"Warrant: " + full + "\nleak\nAnother paragraph", full + " leak", nil},
		{"Warrant:\nhttps://example.com/" + long + "\nsays so", "https://example.com/" + long + " says so", nil},
		{"Warrant: " + full + "\n\nleak", full, nil},
		{"Warrant: " + full + "\nSigned-off-by: A <a@example.com>", full, nil},
		{"Warrant: " + full + "\nFixes #12", full, nil},
		{"Warrant: " + full + " and longer\nleak", full + " and longer", nil},
		{"Warrant:\nshort", "", nil},
		{"Warrant: " + full + "\nRatifies:\n" + long + "\nThanks", full, []string{long}},
		{"Warrant: ok\nRatifies:\n`" + long + "`", "ok", []string{long}},
		{"Warrant: ok\nRatifies:\ncanonical", "ok", nil},
	} {
		got := ParseMessage("Subject (#7)\n\n" + c.body)
		if got.Grounds != c.grounds || !slices.Equal(got.Ratifies, c.ratifies) {
			t.Errorf("%q gives %+v", c.body, got)
		}
	}
}
