package plain

import (
	"bytes"
	"iter"
	"slices"
	"unicode"
)

// FilledLines yields the non-blank lines of a text, without trailing space.
func FilledLines(text []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for long := range bytes.Lines(text) {
			for line := range bytes.SplitSeq(long, []byte("\r")) {
				line = bytes.TrimRightFunc(line, unicode.IsSpace)
				if len(line) > 0 && !yield(line) {
					return
				}
			}
		}
	}
}

// BodyKey returns a body without its blank lines, trailing space and line ends.
func BodyKey(body []byte) []byte { return bytes.Join(slices.Collect(FilledLines(body)), []byte("\n")) }

// SameBody reports whether two bodies differ only in blank lines, trailing space and line ends.
func SameBody(a, b []byte) bool { return bytes.Equal(BodyKey(a), BodyKey(b)) }
