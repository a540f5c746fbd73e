package citation

import (
	"bytes"
	"iter"
	"slices"
	"strings"
)

const minName = 3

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
	absent  role = iota
	alluded      // It follows a backtick, as in prose that code embeds, or a dot, as a member of something else does.
	used
	imported // It stands in an import, so it is another project's unless it is also set or declared.
	set      // It is assigned, or begins a line as a field, a key or a parameter does.
	declared // It follows a word such as "func" or "class".
)

// roleOf judges an occurrence by the rest of its line.
func roleOf(before, after []byte) role {
	inString := bytes.Count(before, []byte(`"`))%2 == 1 || bytes.Count(before, []byte("'"))%2 == 1
	switch {
	case declares(before, after):
		return declared
	case len(before) == 0 && len(after) > 0 && strings.IndexByte(" \t:=?", after[0]) >= 0,
		bytes.HasPrefix(after, []byte(" = ")), string(before) == "self." && bytes.HasPrefix(after, []byte(":")):
		return set
	case hasAnyPrefix(string(before), "import ", "from ", "use ", "using "):
		return imported
	case bytes.HasSuffix(before, []byte("`")), bytes.HasSuffix(before, []byte(".")) && !inString:
		return alluded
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
