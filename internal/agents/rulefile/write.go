package rulefile

import (
	"strconv"
	"strings"

	"poolgit/internal/agents"
	"poolgit/internal/plain"
)

// Frontmatter returns a header as the format's agent reads it. A rule with no
// globs that does not always apply is left for the agent to ask for, where it can.
func (f Format) Frontmatter(h Header) string {
	var lines []string
	description := plain.Line(strings.Join(strings.Fields(h.Description), " "))
	globs := plain.Line(strings.Join(h.Globs, ","))
	switch f.Agent {
	case agents.Cursor: // It takes quotes for a part of the glob, and cuts the list at a comma within braces.
		if !readsAsWritten("", "description: "+description) || strings.ContainsAny(description, `#[{"'>|&!`) {
			description = strconv.Quote(description)
		}
		lines = []string{
			"description: " + description,
			strings.TrimSpace("globs: " + plain.Line(strings.Join(withoutBraces(h.Globs), ","))),
			"alwaysApply: " + strconv.FormatBool(h.Always),
		}
	case agents.Copilot:
		if h.Always {
			globs = "**"
		}
		lines = []string{"description: " + strconv.Quote(description)}
		if globs != "" {
			lines = append(lines, "applyTo: "+strconv.Quote(globs))
		}
		if len(h.ExcludeAgent) == 1 {
			lines = append(lines, "excludeAgent: "+strconv.Quote(h.ExcludeAgent[0]))
		} else {
			lines = append(lines, list("excludeAgent", h.ExcludeAgent)...)
		}
	default:
		if h.Always || globs == "" {
			return ""
		}
		lines = list("paths", h.Globs)
	}
	return "---\n" + strings.Join(lines, "\n") + "\n---\n"
}

func list(key string, values []string) (lines []string) {
	for i, value := range values {
		if i == 0 {
			lines = []string{key + ":"}
		}
		lines = append(lines, "  - "+strconv.Quote(value))
	}
	return lines
}

// withoutBraces writes out each way to fill in the globs' braces: *.{js,ts} becomes *.js and *.ts.
func withoutBraces(globs []string) (expanded []string) {
	for _, glob := range globs {
		if choices := fillBraces(glob); choices != nil {
			expanded = append(expanded, withoutBraces(choices)...)
		} else {
			expanded = append(expanded, glob)
		}
	}
	return expanded
}

// fillBraces returns the glob with each choice in the place of its first pair of braces, or nil if it has none.
func fillBraces(glob string) (filled []string) {
	var marks []int // the opening brace, and the commas that belong to it
	depth := 0
	for i := 0; i < len(glob); i++ {
		switch c := glob[i]; {
		case c == '\\':
			i++
		case c == '[':
			i += max(0, strings.IndexByte(glob[i:], ']'))
		case c == '{' && depth > 0:
			depth++
		case c == '}' && depth > 1:
			depth--
		case c == '{' || c == ',' && depth == 1:
			depth = 1
			marks = append(marks, i)
		case c == '}' && depth == 1:
			for n, end := range append(marks[1:], i) {
				filled = append(filled, glob[:marks[0]]+glob[marks[n]+1:end]+glob[i+1:])
			}
			return filled
		}
	}
	return nil
}
