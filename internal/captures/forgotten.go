package captures

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"poolgit/internal/disk"
	"poolgit/internal/item"
)

// An agent's log still holds a conversation whose capture was forgotten, and the hook saves that log again
// after the next turn. So each forgotten capture leaves an empty file, named for its series and for the length and
// the digest of its body, by which those words are known when they come again.

// SeriesEnding returns how the names of all captures of one growing text end, before their extension.
func SeriesEnding(series string) string { return fmt.Sprintf("-%.2x", sha256.Sum256([]byte(series))) }

func (s Store) forgottenFolder(ending string) string {
	return filepath.Join(Dir(s.repo), "forgotten", strings.TrimPrefix(ending, "-"))
}

func traceOf(body []byte) string { return fmt.Sprintf("%d-%x", len(body), sha256.Sum256(body)) }

// Forget deletes a capture, if it is there, and keeps the trace of one that is part of a series.
func (s Store) Forget(name string) error {
	stem := strings.TrimSuffix(path.Base(name), path.Ext(name))
	ending := stem[max(strings.LastIndexByte(stem, '-'), 0):]
	data, err := s.Read(name)
	if err == nil && len(ending) == len(SeriesEnding("")) {
		trace := traceOf(bytes.TrimSpace(item.Parse(name, data).Body))
		if err := disk.Write(filepath.Join(s.forgottenFolder(ending), trace), nil, 0o600); err != nil {
			return err
		}
	}
	return s.Delete(name)
}

// Unforgotten returns what is left of a series' text after the forgotten captures with which it begins.
func (s Store) Unforgotten(series string, text []byte) []byte {
	traces, _ := os.ReadDir(s.forgottenFolder(SeriesEnding(series))) // mostly nothing was forgotten
	for _, trace := range traces {
		words := bytes.TrimLeft(text, " \t\r\n")
		digits, _, _ := strings.Cut(trace.Name(), "-")
		length, _ := strconv.Atoi(digits)
		if length > 0 && length <= len(words) && traceOf(words[:length]) == trace.Name() {
			return s.Unforgotten(series, bytes.TrimLeft(words[length:], "\r\n"))
		}
	}
	return text
}
