package fields

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"poolgit/internal/plain"
)

// explain turns the parser's error into a line and a fix. The parser's own line
// is often missing or one off, so the usual accidents are looked for first.
func explain(text []byte, err error) (line int, message string) {
	cause := strings.TrimPrefix(err.Error(), "yaml: ")
	line = 1
	if _, scanErr := fmt.Sscanf(cause, "line %d:", &line); scanErr == nil {
		_, cause, _ = strings.Cut(cause, ": ")
	}
	if strings.Contains(cause, "max depth") {
		return line, tooDeep
	}
	lines := Lines(string(text))
	from := max(0, min(line, len(lines))-2)
	for n, content := range lines[from:min(len(lines), from+500)] {
		if fix := accident(strings.TrimRight(content, " \r\n")); fix != "" {
			return from + n + 1, fix
		}
	}
	return line, "the YAML does not parse (" + plain.Short(cause, 120) +
		"); check the indentation, close each bracket and quote, and write `key: value` with a space after the colon"
}

// accident returns the fix for a line that cannot be YAML, or nothing.
func accident(line string) string {
	content := strings.TrimLeft(line, " ")
	switch {
	case !utf8.ValidString(line):
		return "the text is not UTF-8; save the file as UTF-8"
	case strings.HasPrefix(content, "\t"):
		return "YAML cannot be indented with tabs; use spaces"
	case strings.HasPrefix(line, "```"):
		return "a Markdown code fence is no YAML; remove it"
	case standsForSpace(content, "\u00a0") || standsForSpace(content, "\u3000"):
		return "YAML does not take a no-break or full-width space for a space; type a plain one"
	case strings.HasPrefix(line, "<<<<<<<"):
		return "a merge conflict is still marked here; resolve it"
	case strings.Contains(content, "：") && !strings.Contains(content, ": ") && !strings.HasPrefix(content, "-"):
		return "the colon is a full-width one; write `key: value` with an ASCII colon and a space"
	}
	lead := "- "
	value := strings.TrimPrefix(content, lead)
	if value == content {
		key, rest, found := strings.Cut(content, ": ")
		if !found || strings.HasPrefix(content, "#") {
			return ""
		}
		lead = key + ": "
		value = strings.TrimSpace(rest)
	}
	opened := strings.Count(value, "[") + strings.Count(value, "{")
	closed := strings.Count(value, "]") + strings.Count(value, "}")
	if len(value) > 2000 || opened > closed || yaml.Unmarshal([]byte(lead+value), new(yaml.Node)) == nil {
		return ""
	}
	return "this value needs quotes; write " + plain.Short(lead+quoted(value), 300)
}

// standsForSpace reports whether a character indents the line or follows a colon in it.
func standsForSpace(line, character string) bool {
	return strings.HasPrefix(line, character) || strings.Contains(line, ":"+character)
}

// quoted quotes a value, or each entry of a bracketed list or mapping.
func quoted(value string) string {
	last := len(value) - 1
	if last < 1 || value[:1]+value[last:] != "[]" && value[:1]+value[last:] != "{}" {
		return strconv.Quote(strings.Trim(value, `"`))
	}
	entries := Split(value[1:last])
	for i, entry := range entries {
		if key, rest, found := strings.Cut(entry, ": "); found && value[0] == '{' {
			entries[i] = key + ": " + quoted(rest)
		} else {
			entries[i] = quoted(entry)
		}
	}
	return value[:1] + strings.Join(entries, ", ") + value[last:]
}

// Split cuts a list at the commas that lie outside braces and brackets.
func Split(list string) []string {
	var entries []string
	depth := 0
	start := 0
	add := func(entry string) {
		entry = strings.TrimSpace(entry)
		if entry != "" {
			entries = append(entries, entry)
		}
	}
	for i, c := range list {
		switch {
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			depth--
		case c == ',' && depth <= 0:
			add(list[start:i])
			start = i + 1
		}
	}
	add(list[start:])
	return entries
}
