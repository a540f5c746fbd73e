package provenance

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"iter"
	"slices"
	"unicode"

	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/plain"
)

// Lost says what a change loses from a file, or nothing. Of a gated file only
// lines of the body count. With several versions before, as in a merge, it loses
// only what all of them had.
func (v View) Lost(after git.File, before ...git.File) string {
	if slices.ContainsFunc(before, func(f git.File) bool { return !f.IsFile() || after.IsFile() && f.ID == after.ID }) {
		return ""
	}
	if !after.IsFile() {
		return "the file is gone"
	}
	data, size := v.Archive.Blob(after.ID)
	now, gated := item.Parse(after.Path, data), v.Policy.Place(before[0].Path).Gated()
	var had []content
	var lost string
	for _, f := range before {
		oldData, oldSize := v.Archive.Blob(f.ID)
		old := item.Parse(f.Path, oldData)
		c := content{body: old.Body}
		if !gated {
			c.entries = kept(v.Policy, old)
		}
		switch {
		case max(size, oldSize) > git.MaxRead:
			lost = v.lostFromLarge(f, after, old, now)
		case appended(old.Text, now.Text):
			return ""
		default:
			lost = missingLine(lines(old.Body), lines(now.Body))
		}
		if lost == "" {
			lost = missingEntry(c.entries, kept(v.Policy, now))
		}
		if lost == "" {
			return ""
		}
		had = append(had, c)
	}
	if len(had) == 1 || size > git.MaxRead {
		return lost
	}
	return lostFromAll(had, content{now.Body, kept(v.Policy, now)})
}

type content struct {
	body    []byte
	entries []string
}

// lines yields the non-blank lines of a text, without trailing space.
func lines(text []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for long := range bytes.Lines(text) {
			for line := range bytes.SplitSeq(long, []byte("\r")) {
				if line = bytes.TrimRightFunc(line, unicode.IsSpace); len(line) > 0 && !yield(line) {
					return
				}
			}
		}
	}
}

// SameBody reports whether two bodies differ only in blank lines, trailing space and line ends.
func SameBody(a, b []byte) bool { return bytes.Equal(BodyKey(a), BodyKey(b)) }

// BodyKey returns a body without its blank lines, trailing space and line ends.
func BodyKey(body []byte) []byte { return bytes.Join(slices.Collect(lines(body)), []byte("\n")) }

// appended reports whether whole lines were added at the end. That is asked of
// the whole text, since an added --- may turn the start of a log into frontmatter.
func appended(old, now []byte) bool {
	return grew(old, now) || bytes.HasPrefix(append(BodyKey(now), '\n'), append(BodyKey(old), '\n'))
}

// missingLine names the first old line that is not among the new ones in its turn.
func missingLine(old, now iter.Seq[[]byte]) string {
	next, stop := iter.Pull(now)
	defer stop()
	for line := range old {
		for {
			candidate, more := next()
			if !more {
				return lostLine(string(line))
			}
			if bytes.Equal(candidate, line) {
				break
			}
		}
	}
	return ""
}

func lostLine(line string) string {
	return fmt.Sprintf("the line \"%s\" is gone, changed or out of order", plain.Short(line, 60))
}

func missingEntry(old, now []string) string {
	present := map[string]bool{}
	for _, entry := range now {
		present[entry] = true
	}
	for _, entry := range old {
		if !present[entry] {
			return fmt.Sprintf("the entry \"%s\" is gone", plain.Short(entry, 80))
		}
	}
	return ""
}

// lostFromAll compares a merge with what all its parents had.
func lostFromAll(parents []content, now content) string {
	count := func(body []byte) map[string]int {
		counts := map[string]int{}
		for line := range lines(body) {
			counts[string(line)]++
		}
		return counts
	}
	shared, entries := count(parents[0].body), parents[0].entries
	for _, parent := range parents[1:] {
		counts := count(parent.body)
		for line, n := range shared {
			shared[line] = min(n, counts[line])
		}
		entries = slices.DeleteFunc(entries, func(entry string) bool { return !slices.Contains(parent.entries, entry) })
	}
	var common [][]byte
	remaining := count(now.body)
	for line := range lines(parents[0].body) {
		if shared[string(line)] == 0 {
			continue
		}
		shared[string(line)]--
		if remaining[string(line)]--; remaining[string(line)] < 0 {
			return lostLine(string(line))
		}
		common = append(common, line)
	}
	// Their order counts only where the parents agree on it.
	disagree := slices.ContainsFunc(parents, func(p content) bool { return missingLine(slices.Values(common), lines(p.body)) != "" })
	if lost := missingLine(slices.Values(common), lines(now.body)); lost != "" && !disagree {
		return lost
	}
	return missingEntry(entries, now.entries)
}

// lostFromLarge compares the bodies of files that are too large to hold in memory.
func (v View) lostFromLarge(before, after git.File, old, now *item.Doc) (lost string) {
	tooLong := false
	body := func(r io.Reader, doc *item.Doc) iter.Seq[[]byte] {
		return func(yield func([]byte) bool) {
			_, _ = io.CopyN(io.Discard, r, int64(len(doc.Text)-len(doc.Body))) // an error shows in the scanner
			scanner := bufio.NewScanner(r)
			scanner.Buffer(nil, git.MaxRead)
			for scanner.Scan() {
				for line := range lines(scanner.Bytes()) {
					if !yield(line) {
						return
					}
				}
			}
			tooLong = tooLong || scanner.Err() != nil
		}
	}
	v.Archive.Stream(before.ID, func(oldText io.Reader) {
		v.Archive.Stream(after.ID, func(newText io.Reader) { lost = missingLine(body(oldText, old), body(newText, now)) })
	})
	if tooLong {
		return "it has a line over the limit of 16 MiB, so its versions cannot be compared"
	}
	return lost
}
