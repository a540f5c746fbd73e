package transcript

import (
	"cmp"
	"encoding/json"
	"regexp"
	"strings"
	"sync"

	"poolgit/internal/plain"
)

// How much of a tool's input and of its output is kept, in bytes.
const (
	inputLimit  = 300
	outputLimit = 1000
)

// recalling matches a call of one of poolgit's reading commands or tools.
var recalling = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`poolgit\b[^;&|]*\s(?:compile|search|show|why)\b|poolgit[_./]+(?:compile|search|show|why)\b`)
})

// call adds one line for a tool call: its name and what it was aimed at.
func (t *Transcript) call(id, name string, input []byte) {
	var known struct {
		Command, Cmd        content
		FilePath            string `json:"file_path"`
		Pattern, Query, URL string
	}
	_ = json.Unmarshal(input, &known) // any other input is shown as it is
	aim := cmp.Or(known.Command.join(" "), known.Cmd.join(" "), known.FilePath, known.Pattern, known.Query, known.URL, string(input))
	if whole := name + " " + aim; strings.Contains(whole, "poolgit") && recalling().MatchString(whole) {
		t.recalls[id] = true
	}
	aim = strings.Join(strings.Fields(clip(WithoutRecalls(aim), inputLimit)), " ")
	t.entries = append(t.entries, entry{assistant, "Tool " + plain.Line(name) + ":\n\n" + indent(aim)})
}

// result adds the beginning of a tool's output.
func (t *Transcript) result(id, output string) {
	if output = strings.Trim(clip(WithoutRecalls(output), outputLimit), "\r\n"); output != "" && !t.recalls[id] {
		t.entries = append(t.entries, entry{assistant, "Result:\n\n" + indent(output)})
	}
}

// indent makes text a code block, which nothing in it can end.
func indent(text string) string { return "    " + strings.ReplaceAll(text, "\n", "\n    ") }

// clip shortens a text between two words. Half of a secret would not be recognised as one.
func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	end := strings.LastIndexFunc(text[:limit], func(c rune) bool { return c <= ' ' || c == '"' || c > '~' })
	return strings.ToValidUTF8(text[:max(0, end)], "") + " …"
}
