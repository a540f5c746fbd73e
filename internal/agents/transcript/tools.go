package transcript

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"poolgit/internal/plain"
)

// How much of a tool's input and of its output is kept, in bytes.
const (
	inputLimit  = 300
	outputLimit = 1000
)

// A purpose says what becomes of a tool call's result.
type purpose int

const (
	working   purpose = iota // its beginning is kept
	recalling                // it comes from the pool, and is left out
	asking                   // it is the user's answer to a question, and is kept whole
)

// askingTools are the tools through which the agents put a question to the user.
var askingTools = []string{"AskUserQuestion", "request_user_input", "ask_user", "question"}

// call adds a tool call: its name and what it was aimed at.
func (t *Transcript) call(id, name string, input []byte) {
	t.run(assistant, id, "Tool "+plain.Line(name)+":", name, aimOf(input))
}

// aimOf returns the command, the path or the question in a tool's input, or else the whole input.
func aimOf(input []byte) string {
	var text string
	if json.Unmarshal(input, &text) == nil {
		return text
	}
	var known struct {
		Command, Cmd                        content
		File                                string `json:"file_path"`
		FilePath, Pattern, Path, Query, URL string
	}
	_ = json.Unmarshal(input, &known) // An input of another shape has none of these.
	return cmp.Or(known.Command.join(" "), known.Cmd.join(" "), known.File, known.FilePath, known.Pattern,
		known.Path, known.Query, known.URL, string(input))
}

// run adds something that was run, under a label, and notes what its result will be.
func (t *Transcript) run(who speaker, id, label, tool, aim string) {
	switch {
	case id == "":
	case readsPool(tool + " " + aim):
		t.calls[id] = recalling
	case slices.Contains(askingTools, tool):
		t.calls[id] = asking
	default:
		delete(t.calls, id)
	}
	aim = strings.Join(strings.Fields(clip(WithoutRecalls(aim), inputLimit)), " ")
	t.entries = append(t.entries, entry{who, label + "\n\n" + indent(aim)})
}

// result adds the result of a tool call.
func (t *Transcript) result(id, output string) {
	if t.calls[id] == asking {
		t.say(user, output)
		return
	}
	t.output(assistant, id, output)
}

// output adds the beginning of what something printed, unless that came from the pool.
func (t *Transcript) output(who speaker, id, text string) {
	if t.calls[id] == recalling {
		return
	}
	text = WithoutRecalls(text)
	if isRecall(text) {
		return
	}
	text = strings.Trim(clip(text, outputLimit), "\r\n")
	if text != "" {
		t.entries = append(t.entries, entry{who, "Result:\n\n" + indent(text)})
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
