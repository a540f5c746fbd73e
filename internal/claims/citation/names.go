package citation

import (
	"bytes"
	"iter"
	"path"
	"slices"
	"strings"
)

const (
	minName = 3
	maxCode = 1 << 20   // A larger file is generated or recorded.
	maxData = 128 << 10 // The same holds for data, far sooner.
)

func inName(c byte) bool {
	return c|0x20 >= 'a' && c|0x20 <= 'z' || c == '_' || c >= '0' && c <= '9' || c >= 0x80
}

// names yields the identifiers of a line, each with its offset.
func names(line []byte) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		for end := 0; end < len(line); end++ {
			start := end
			for end < len(line) && inName(line[end]) {
				end++
			}
			if end-start >= minName && line[start] > '9' && !yield(start, line[start:end]) {
				return
			}
		}
	}
}

// codeLines yields the lines of a file that are not comments, each with its number from 1.
func codeLines(data []byte) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		if bytes.IndexByte(data[:min(len(data), 8000)], 0) >= 0 {
			return
		}
		number := 0
		for line := range bytes.Lines(data) {
			number++
			line = bytes.TrimSpace(line)
			if len(line) > 0 && !isComment(line) && !yield(number, line) {
				return
			}
		}
	}
}

// isComment knows a comment by how its line begins, which serves for nearly every language.
func isComment(line []byte) bool {
	switch line[0] {
	case '/':
		block := bytes.HasPrefix(line, []byte("/*")) && !bytes.Contains(line, []byte("*/ "))
		return block || bytes.HasPrefix(line, []byte("//"))
	case '#', '*':
		return len(line) > 1 && line[1] == ' '
	case '-':
		return bytes.HasPrefix(line, []byte("-- "))
	}
	return false
}

// A role is how far an occurrence shows that a name is the project's own.
type role uint8

const (
	absent role = iota
	used
	set      // It begins a line as a field, a key, a parameter or a variable does.
	declared // It follows a word such as "func" or "class".
)

// roleOf judges an occurrence by the rest of its line.
func roleOf(before, after []byte) role {
	switch {
	case declares(before, after):
		return declared
	case len(before) == 0 && len(after) > 0 && strings.IndexByte(" \t:=?", after[0]) >= 0:
		return set
	}
	return used
}

// declares reports whether the name that follows the start of a line is being defined there.
func declares(before, after []byte) bool {
	words := bytes.Fields(before)
	if len(words) == 0 {
		return false
	}
	if string(words[0]) == "func" && bytes.HasSuffix(before, []byte(") ")) {
		return bytes.HasPrefix(after, []byte("("))
	}
	switch string(words[len(words)-1]) {
	case "func", "def", "fn", "fun", "function", "#define",
		"class", "struct", "enum", "interface", "trait", "type", "module":
		return len(words) <= 4 && !bytes.ContainsAny(before, "\"'`=,")
	case "const", "var", "static":
		return len(words) == 1 || string(words[0]) == "export" || string(words[0]) == "pub"
	}
	return bytes.HasPrefix(after, []byte("(")) && slices.ContainsFunc([]string{"public", "private", "protected"},
		func(modifier string) bool { return string(words[0]) == modifier && !bytes.ContainsAny(before, "=(") })
}

// sizeLimit returns how large a file may be and still count as code. It is 0 for prose, pictures,
// lock files, recordings and other projects' code, none of which keeps a name alive.
func sizeLimit(name string) int {
	name = strings.ToLower(name)
	base := path.Base(name)
	limit := maxCode
	switch path.Ext(base) {
	case ".rst", ".adoc", ".org", ".tex", ".pdf", ".lock", ".sum", ".snap", ".map", ".patch", ".diff", ".log", ".har",
		".png", ".jpg", ".jpeg", ".gif", ".svg", ".ico", ".webp", ".mp3", ".mp4", ".wav", ".woff", ".woff2", ".ttf",
		".zip", ".gz", ".jar", ".wasm", ".csv", ".tsv", ".jsonl", ".ipynb", ".po":
		return 0
	case ".txt":
		if !hasAnyPrefix(base, "cmakelists", "requirements") {
			return 0
		}
	case "":
		if IsChangelog(base) || hasAnyPrefix(base, "readme", "licen") {
			return 0
		}
	case ".json", ".yaml", ".yml", ".xml", ".html":
		limit = maxData
	}
	if IsText(base) || strings.Contains(base, "-lock.") || strings.Contains(base, ".min.") {
		return 0
	}
	for dir := range strings.SplitSeq(path.Dir(name), "/") {
		if dir == "node_modules" || dir == "vendor" || dir == ".poolgit" {
			return 0
		}
	}
	if limit == maxData && isFixture(name) {
		return 0
	}
	return limit
}

// isFixture reports whether a file is a test's data.
func isFixture(name string) bool {
	for dir := range strings.SplitSeq(path.Dir(name), "/") {
		switch strings.Trim(dir, "_") {
		case "cassettes", "fixtures", "testdata", "snapshots", "recordings":
			return true
		}
	}
	return false
}

// IsChangelog reports whether a file's name says that it tells of the past.
func IsChangelog(name string) bool {
	base := strings.ToLower(path.Base(name))
	stem, _, _ := strings.Cut(base, ".")
	return hasAnyPrefix(stem, "changelog", "release-notes", "release_notes", "whats-new", "whatsnew") ||
		slices.Contains([]string{"changes", "history", "news", "releases", "migration", "upgrading"}, stem)
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}
