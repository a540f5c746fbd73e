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

// KeyAlways is Cursor's key for a rule that every request gets, as fields.Name spells it.
const KeyAlways = "alwaysapply"

// GlobKeys are the keys under which Cursor, Copilot and Claude Code list paths.
var GlobKeys = []string{"globs", "applyto", "paths"}

// A Header is what the agents read in a rule's frontmatter.
type Header struct {
	Description  string
	Globs        []string
	Always       bool
	ExcludeAgent []string // Copilot's
}

// ReadHeader returns the header of a file whose frontmatter parses.
func ReadHeader(doc *item.Doc) Header {
	h, _ := readHeader(doc)
	return h
}

// readHeader also reports whether YAML gave every value as text.
func readHeader(doc *item.Doc) (h Header, sound bool) {
	var r fields.Reader
	front := bytes.TrimSpace(doc.Text[:len(doc.Text)-len(doc.Body)])
	for _, f := range r.Fields(r.Parse(bytes.TrimSuffix(front, []byte("---"))), nil) {
		switch {
		case f.Name == "description":
			h.Description = strings.Join(r.List(f), ", ")
		case f.Name == "excludeagent":
			h.ExcludeAgent = r.List(f)
		case f.Name == KeyAlways || f.Name == "always_apply":
			h.Always = strings.EqualFold(r.Text(f), "true")
		case slices.Contains(GlobKeys, f.Name):
			for _, list := range r.List(f) {
				h.Globs = append(h.Globs, splitGlobs(list)...)
			}
		}
	}
	return h, r.Problems == nil
}

// splitGlobs reads globs that commas separate, each perhaps in quotes and all perhaps in brackets.
func splitGlobs(list string) (globs []string) {
	if inner, ok := strings.CutPrefix(list, "["); ok && strings.HasSuffix(list, "]") &&
		(!strings.Contains(inner, "[") || strings.Index(inner, "[") < strings.Index(inner, "]")) { // not [ab]*.[ch]
		list = strings.TrimSuffix(inner, "]")
	}
	for _, glob := range fields.Split(list) {
		if glob = strings.Trim(glob, `"' `); glob != "" {
			globs = append(globs, glob)
		}
	}
	return globs
}

// Mend returns a Markdown text whose frontmatter parses. Cursor reads a key to
// the end of its line, so each value that is not YAML gets quotes. An opening
// that is no frontmatter even then stays in the body, below an empty block.
func Mend(data []byte) []byte {
	text := plain.Decode(data)
	if !bytes.Contains(text, []byte("\n")) {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	doc := item.Parse("rule.md", text)
	if _, sound := readHeader(doc); sound && !doc.Broken() {
		return text
	}
	lines := slices.Collect(strings.Lines(string(text)))
	fence := func(line string) bool { return strings.TrimRight(line, " \t\r\n") == "---" }
	if open := slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) != "" }); open >= 0 && fence(lines[open]) {
		if length := slices.IndexFunc(lines[open+1:], fence); length >= 0 {
			end := open + 1 + length
			mended := []byte(strings.Join(slices.Concat(lines[:open+1], mendKeys(lines[open+1:end]), lines[end:]), ""))
			if !item.Parse("rule.md", mended).Broken() {
				return mended
			}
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
			if seen[name] = true; !readsAsWritten(name, entry) {
				entries[i] = key + ": " + quote(value) + entry[len(strings.TrimRight(entry, "\r\n")):]
			}
		}
	}
	return entries
}

// readsAsWritten reports whether an entry is YAML, and YAML takes no glob in it for a tag or a mapping.
func readsAsWritten(name, entry string) bool {
	var r fields.Reader
	top := r.Parse([]byte(entry))
	if top != nil && slices.Contains(GlobKeys, name) {
		r.List(r.Fields(top, nil)[0])
	}
	return top != nil && r.Problems == nil
}

// quote returns a value as a YAML string, or as a list of strings if each line is an entry.
func quote(value string) string {
	var lines, entries []string
	for line := range strings.Lines(value) {
		if line = strings.TrimSpace(line); line == "" {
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
