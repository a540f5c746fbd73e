// Package console adds colour and progress to output that goes to a terminal, and to no other.
package console

import (
	"fmt"
	"io"
	"os"
	"time"

	"golang.org/x/term"
)

// A Style colours text. The zero Style leaves it plain.
type Style struct{ colour bool }

// StyleFor returns the style for w: colour on a terminal, unless NO_COLOR is set.
func StyleFor(w io.Writer) Style { return Style{Terminal(w) && os.Getenv("NO_COLOR") == ""} }

// Interactive reports whether a person can type into a stream, or read it as it is written.
func Interactive(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// Terminal reports whether a stream is a terminal that understands escape codes.
func Terminal(stream any) bool {
	return Interactive(stream) && os.Getenv("TERM") != "dumb"
}

// Bold marks a heading or a command.
func (s Style) Bold(text string) string { return s.paint("1", text) }

// Bad marks a refusal.
func (s Style) Bad(text string) string { return s.paint("1;31", text) }

// Good marks what may be relied on.
func (s Style) Good(text string) string { return s.paint("32", text) }

// Warn marks what needs attention.
func (s Style) Warn(text string) string { return s.paint("33", text) }

func (s Style) paint(code, text string) string {
	if !s.colour {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}

// Progress returns a reporter that stays silent for work that ends within a
// second. A terminal gets one line that is redrawn; a log gets a line every few seconds.
func Progress(w io.Writer, what string) func(done, total int) {
	redraw := Terminal(w)
	next := time.Now().Add(time.Second)
	shown := false
	return func(done, total int) {
		switch now := time.Now(); {
		case done == total && shown && redraw:
			fmt.Fprint(w, "\r\x1b[K")
		case done == total || now.Before(next):
		case redraw:
			fmt.Fprintf(w, "\rpoolgit: %s: %d of %d", what, done, total)
			next = now.Add(100 * time.Millisecond)
			shown = true
		default:
			fmt.Fprintf(w, "poolgit: %s: %d of %d\n", what, done, total)
			next = now.Add(3 * time.Second)
		}
	}
}
