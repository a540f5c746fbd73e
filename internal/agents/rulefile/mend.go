package rulefile

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"poolgit/internal/fields"
	"poolgit/internal/item"
	"poolgit/internal/plain"
)

// Mend returns a Markdown text whose frontmatter parses. Cursor reads a key to
// the end of its line, so each value that is not YAML gets quotes. Comments that
// stand above a rule's frontmatter move below it. An opening that is no
// frontmatter even then stays in the body, below an empty block.
func Mend(data []byte) []byte {
	text := plain.Decode(data)
	if !bytes.Contains(text, []byte("\n")) {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	comments, rest := cutComments(text)
	if len(comments) > 0 && bytes.HasPrefix(rest, []byte("---")) {
		doc := item.Parse("rule.md", mendBlock(rest))
		h := ReadHeader(doc)
		if h.Description != "" || h.Globs != nil || h.Always || h.Conditional || doc.Scope.Declared() {
			front := bytes.TrimSuffix(doc.Text[:len(doc.Text)-len(doc.Body)], []byte("\n"))
			return slices.Concat(front, []byte("\n"), comments, doc.Body)
		}
	}
	return mendBlock(text)
}

// cutComments parts a text after its leading comments: those of HTML, and lines that begin with # or //.
func cutComments(text []byte) (comments, rest []byte) {
	rest = text
	for {
		line := bytes.TrimLeft(rest, " \t\r\n")
		switch {
		case bytes.HasPrefix(line, []byte("<!--")):
			_, line, _ = bytes.Cut(line, []byte("-->"))
		case !bytes.HasPrefix(line, []byte("#")) && !bytes.HasPrefix(line, []byte("//")):
			return text[:len(text)-len(rest)], line
		}
		_, rest, _ = bytes.Cut(line, []byte("\n"))
	}
}

func mendBlock(text []byte) []byte {
	doc := item.Parse("rule.md", text)
	if _, sound := readHeader(doc); sound && !doc.Broken() {
		return text
	}
	lines := slices.Collect(strings.Lines(string(text)))
	isFence := func(line string) bool { return strings.TrimRight(line, " \t\r\n") == "---" }
	// The text is not blank, since it has frontmatter with a mistake in it.
	start := 1 + slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) != "" })
	length := slices.IndexFunc(lines[start:], isFence)
	if isFence(lines[start-1]) && length >= 0 {
		end := start + length
		mended := []byte(strings.Join(slices.Concat(lines[:start], mendKeys(lines[start:end]), lines[end:]), ""))
		if !item.Parse("rule.md", mended).Broken() {
			return mended
		}
	}
	return slices.Concat([]byte("---\n---\n"), text)
}

// mendKeys returns the entries of a block, each a key with the lines below it.
// Of a key that is given twice the last counts, and the others become comments.
func mendKeys(lines []string) (entries []string) {
	for _, line := range lines {
		if len(entries) == 0 || !strings.ContainsAny(line[:1], " \t\r\n-]") {
			entries = append(entries, "")
		}
		entries[len(entries)-1] += line
	}
	seen := map[string]bool{}
	for i, entry := range slices.Backward(entries) {
		key, value, found := strings.Cut(entry, ":")
		switch name := fields.Name(key); {
		case !found || strings.ContainsAny(key, "#\n"):
		case seen[name]:
			entries[i] = "# " + strings.ReplaceAll(strings.TrimSuffix(entry, "\n"), "\n", "\n# ") + "\n"
		default:
			seen[name] = true
			if !readsAsWritten(name, entry) {
				entries[i] = key + ": " + quote(value) + entry[len(strings.TrimRight(entry, "\r\n")):]
			}
		}
	}
	return entries
}

// readsAsWritten reports whether an entry is YAML in which no glob is taken for a tag or a mapping,
// and no part of a description for a comment.
func readsAsWritten(name, entry string) bool {
	var r fields.Reader
	keys := r.Fields(r.Parse([]byte(entry)), nil)
	if len(keys) == 0 {
		return false
	}
	if slices.Contains(GlobKeys, name) {
		r.List(keys[0])
	}
	return r.Problems == nil && !cutByComment(keys[0])
}

func cutByComment(f fields.Field) bool {
	return f.Name == item.KeyDescription && f.Value.Style == 0 && f.Value.LineComment != ""
}

// quote returns a value as a YAML string, or as a list of strings if each line is an entry.
func quote(value string) string {
	var lines, entries []string
	for line := range strings.Lines(value) {
		line = strings.TrimSpace(line)
		if line == "" {
			continue
		}
		lines = append(lines, line)
		if entry, listed := strings.CutPrefix(line, "- "); listed {
			entries = append(entries, strconv.Quote(strings.Trim(entry, `"' `)))
		}
	}
	if len(entries) == len(lines) {
		return "[" + strings.Join(entries, ", ") + "]"
	}
	return strconv.Quote(strings.Join(lines, " "))
}
