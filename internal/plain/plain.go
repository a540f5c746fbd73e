// Package plain keeps users' text as text: what it returns holds no control
// characters, and means nothing to a terminal or a shell.
package plain

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"al.essio.dev/pkg/shellescape"
	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns a file's text, following and dropping a byte order mark.
func Decode(data []byte) []byte {
	if len(data) == 0 || data[0] < 0xEF {
		return data // It has no byte order mark, so no copy is needed.
	}
	text, _, _ := transform.Bytes(encoding.BOMOverride(transform.Nop), data) // these decoders never fail
	return text
}

// Binary reports whether decoded content is not text, by Git's own test.
func Binary(text []byte) bool {
	return bytes.IndexByte(text[:min(len(text), 8000)], 0) >= 0
}

// Line spells out every control character in s, line breaks included.
func Line(s string) string { return escape(s, "") }

// Block spells out every control character in s but line feeds and tabs.
func Block(s string) string { return escape(strings.ReplaceAll(s, "\r\n", "\n"), "\n\t") }

// Error returns an error as a Block. Libraries quote paths and arguments as they
// are, so a line break in its path, or in one of the arguments, is spelt out too.
func Error(err error, arguments ...string) string {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		arguments = append([]string{failed.Path}, arguments...)
	}
	message := err.Error()
	for _, argument := range arguments {
		argument = strings.TrimSpace(argument)
		if strings.Contains(argument, "\n") {
			message = strings.ReplaceAll(message, argument, Line(argument))
		}
	}
	return Block(message)
}

// Short returns s as a Line of at most limit characters.
func Short(s string, limit int) string {
	if runes := []rune(s[:min(len(s), 4*limit+4)]); len(runes) > limit {
		s = string(runes[:limit-1]) + "…"
	}
	return Line(s)
}

// Arg quotes s as one word of a shell command.
func Arg(s string) string {
	if Line(s) == s {
		return shellescape.Quote(s)
	}
	var b strings.Builder
	for _, c := range []byte(s) {
		if c < ' ' || c > '~' || c == '\'' || c == '\\' {
			fmt.Fprintf(&b, `\%03o`, c)
		} else {
			b.WriteByte(c)
		}
	}
	return "$'" + b.String() + "'"
}

// Count returns n with its noun, as in "1 item" and "2 items".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// FirstFew lists the first three names and counts the others, as in "a, b, c and 2 more".
func FirstFew(names []string) string {
	const shown = 3
	if len(names) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
	}
	return strings.Join(names, ", ")
}

// Control reports whether r can break a line, drive a terminal or reorder text.
func Control(r rune) bool {
	return unicode.IsControl(r) || r >= 0x2028 && r <= 0x202E || r >= 0x2066 && r <= 0x2069
}

func escape(s, keep string) string {
	unsafe := func(r rune) bool { return Control(r) && !strings.ContainsRune(keep, r) }
	if utf8.ValidString(s) && !strings.ContainsFunc(s, unsafe) {
		return s
	}
	var b strings.Builder
	for _, r := range s {
		if unsafe(r) {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}
