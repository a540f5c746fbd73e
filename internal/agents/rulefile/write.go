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
	case agents.Cursor: // it would take quotes around globs for a part of them
		if !readsAsWritten("", "description: "+description) || strings.ContainsAny(description, `#[{"'>|&!`) {
			description = strconv.Quote(description)
		}
		lines = []string{"description: " + description, strings.TrimSpace("globs: " + globs), "alwaysApply: " + strconv.FormatBool(h.Always)}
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
