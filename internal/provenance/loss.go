package provenance

import (
	"bufio"
	"bytes"
	"io"
	"iter"
	"slices"

	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
)

// A LossKind is a way in which a change takes something from a file.
type LossKind uint8

// The kinds of loss.
const (
	NothingLost  LossKind = iota
	FileGone              // the file is no longer there
	LineGone              // a line is gone, changed or out of order
	EntryGone             // an entry of sources, replaces or caveats is gone
	LineTooLong           // the versions cannot be compared
	ContentInLFS          // Git holds only a pointer to the content, so the versions cannot be compared
)

// A Loss is the first thing that a change takes from a file. The zero Loss is none.
type Loss struct {
	Kind LossKind
	Text string // the start of the line or the entry
}

// Any reports whether anything is lost.
func (l Loss) Any() bool { return l.Kind != NothingLost }

func (l Loss) String() string {
	switch l.Kind {
	case FileGone:
		return "the file is gone"
	case LineGone:
		return `the line "` + l.Text + `" is gone, changed or out of order`
	case EntryGone:
		return `the entry "` + l.Text + `" is gone`
	case LineTooLong:
		return "it has a line over the limit of 16 MiB, so its versions cannot be compared"
	case ContentInLFS:
		return "Git LFS holds its content, so the gate cannot see whether lines were only added"
	}
	return "nothing is lost"
}

// Lost says what a change loses from a file. Of a gated file only lines of the body count.
// With several versions before, as in a merge, it loses only what all of them had.
func Lost(s snapshot.Snapshot, after git.File, before ...git.File) Loss {
	for _, f := range before {
		if !f.IsFile() || after.IsFile() && f.ID == after.ID {
			return Loss{}
		}
	}
	if !after.IsFile() {
		return Loss{Kind: FileGone}
	}
	data, size := s.Archive.Blob(after.ID)
	now := item.Parse(after.Path, data)
	remains := content{now.Body, protectedEntries(s.Policy, now)}
	gated := s.Policy.Place(before[0].Path).Gated()
	var had []content
	var loss Loss
	for _, f := range before {
		oldData, oldSize := s.Archive.Blob(f.ID)
		old := item.Parse(f.Path, oldData)
		was := content{body: old.Body}
		if !gated {
			was.entries = protectedEntries(s.Policy, old)
		}
		switch {
		case old.LFS || now.LFS:
			loss = Loss{Kind: ContentInLFS}
		case max(size, oldSize) > git.MaxRead:
			loss = lostFromLarge(s.Archive, f, after, old, now)
		case appended(old.Text, now.Text):
			return Loss{}
		default:
			loss = missingLine(plain.FilledLines(old.Body), plain.FilledLines(now.Body))
		}
		if !loss.Any() {
			loss = missingEntry(was.entries, remains.entries)
		}
		if !loss.Any() {
			return Loss{}
		}
		had = append(had, was)
	}
	if len(had) == 1 || size > git.MaxRead {
		return loss
	}
	return lostFromAll(had, remains)
}

// content is what a version of a file has that a change can lose.
type content struct {
	body    []byte
	entries []string
}

// protectedEntries returns the frontmatter entries that a change must not drop, in a form
// that does not depend on how a path is spelt.
func protectedEntries(policy *tiers.Policy, doc *item.Doc) []string {
	var entries []string
	addPaths := func(key string, list []string) {
		for _, entry := range list {
			if path, inPool := policy.Resolve(doc.Path, entry); inPool {
				entry = path
			}
			entries = append(entries, key+": "+entry)
		}
	}
	addPaths(item.KeySources, doc.Sources)
	addPaths(item.KeyReplaces, doc.Replaces)
	for _, caveat := range doc.Caveats {
		entries = append(entries, item.KeyCaveats+": "+caveat)
	}
	return entries
}

// appended reports whether whole lines were added at the end. That is asked of
// the whole text, since an added --- may turn the start of a log into frontmatter.
func appended(old, now []byte) bool {
	return grew(old, now) || bytes.HasPrefix(append(plain.BodyKey(now), '\n'), append(plain.BodyKey(old), '\n'))
}

// missingLine names the first old line that is not among the new ones in its turn.
func missingLine(old, now iter.Seq[[]byte]) Loss {
	next, stop := iter.Pull(now)
	defer stop()
	for line := range old {
		for {
			candidate, more := next()
			if !more {
				return lostLine(line)
			}
			if bytes.Equal(candidate, line) {
				break
			}
		}
	}
	return Loss{}
}

func lostLine(line []byte) Loss { return Loss{LineGone, plain.Short(string(line), 60)} }

func missingEntry(old, now []string) Loss {
	present := map[string]bool{}
	for _, entry := range now {
		present[entry] = true
	}
	for _, entry := range old {
		if !present[entry] {
			return Loss{EntryGone, plain.Short(entry, 80)}
		}
	}
	return Loss{}
}

// lostFromAll compares a merge with what all its parents had.
func lostFromAll(parents []content, now content) Loss {
	shared := countLines(parents[0].body)
	entries := parents[0].entries
	for _, parent := range parents[1:] {
		counts := countLines(parent.body)
		for line, n := range shared {
			shared[line] = min(n, counts[line])
		}
		entries = slices.DeleteFunc(entries, func(entry string) bool { return !slices.Contains(parent.entries, entry) })
	}
	var common [][]byte
	remaining := countLines(now.body)
	for line := range plain.FilledLines(parents[0].body) {
		if shared[string(line)] == 0 {
			continue
		}
		if remaining[string(line)] == 0 {
			return lostLine(line)
		}
		shared[string(line)]--
		remaining[string(line)]--
		common = append(common, line)
	}
	// Their order counts only where the parents agree on it.
	outOfOrder := func(c content) Loss { return missingLine(slices.Values(common), plain.FilledLines(c.body)) }
	disagree := slices.ContainsFunc(parents, func(parent content) bool { return outOfOrder(parent).Any() })
	if loss := outOfOrder(now); loss.Any() && !disagree {
		return loss
	}
	return missingEntry(entries, now.entries)
}

func countLines(body []byte) map[string]int {
	counts := map[string]int{}
	for line := range plain.FilledLines(body) {
		counts[string(line)]++
	}
	return counts
}

// lostFromLarge compares the bodies of files that are too large to hold in memory.
func lostFromLarge(archive snapshot.Reader, before, after git.File, old, now *item.Doc) (loss Loss) {
	tooLong := false
	body := func(r io.Reader, doc *item.Doc) iter.Seq[[]byte] {
		return func(yield func([]byte) bool) {
			_, _ = io.CopyN(io.Discard, r, int64(len(doc.Text)-len(doc.Body))) // an error shows in the scanner
			scanner := bufio.NewScanner(r)
			scanner.Buffer(nil, git.MaxRead)
			for scanner.Scan() {
				for line := range plain.FilledLines(scanner.Bytes()) {
					if !yield(line) {
						return
					}
				}
			}
			tooLong = tooLong || scanner.Err() != nil
		}
	}
	archive.Stream(before.ID, func(oldText io.Reader) {
		archive.Stream(after.ID, func(newText io.Reader) { loss = missingLine(body(oldText, old), body(newText, now)) })
	})
	if tooLong {
		return Loss{Kind: LineTooLong}
	}
	return loss
}
