package fields

import (
	"bytes"
	"strings"

	"go.yaml.in/yaml/v3"
)

// KeepHashes gives a field of prose back what YAML took for a comment, as in `until PR #88 lands`.
// A # is text when one space comes before it and none after it. Any other begins a real comment.
// Where only is not nil, a value is mended only if only reports true for what YAML left of it.
func (r *Reader) KeepHashes(f Field, only func(cut string) bool) {
	if !bytes.Contains(r.text, []byte(" #")) {
		return
	}
	nodes := []*yaml.Node{f.Value}
	if f.Value.Kind == yaml.SequenceNode {
		nodes = f.Value.Content
	}
	lines := Lines(string(r.text))
	restored := map[string]bool{}
	for _, node := range nodes {
		if node.Kind != yaml.ScalarNode || node.Style != 0 || only != nil && !only(node.Value) {
			continue
		}
		rest := strings.TrimRight(afterValue(node, lines), " \t\r\n")
		word, found := strings.CutPrefix(rest, " #")
		if !found || word == "" || strings.ContainsAny(word[:1], " \t#") {
			// A comment is written back one space from its value, where it must not turn into text.
			if comment, found := strings.CutPrefix(node.LineComment, "#"); found && !strings.HasPrefix(comment, " ") {
				node.LineComment = "# " + comment
			}
			continue
		}
		restored["#"+word] = true
		node.Value = strings.TrimSpace(node.Value + rest)
		node.Tag = "!!str"
		node.LineComment = ""
	}
	// YAML hands the comment of an entry that is otherwise empty, as in `- #88 is open`, to the next one.
	for _, node := range nodes {
		if restored[node.HeadComment] {
			node.HeadComment = ""
		}
	}
}

// afterValue returns what follows an unquoted value on the line where it ends.
func afterValue(node *yaml.Node, lines []string) string {
	if node.Line > len(lines) {
		return ""
	}
	first := []rune(lines[node.Line-1])
	line := string(first[min(node.Column-1, len(first)):])
	value := node.Value
	// YAML folds the lines of a long value into one, so they are taken off it one at a time.
	for next := node.Line; ; next++ {
		if rest, ends := strings.CutPrefix(line, value); ends {
			return rest
		}
		remaining, continues := strings.CutPrefix(value, strings.TrimSpace(line))
		if !continues || next == len(lines) {
			return ""
		}
		value = strings.TrimSpace(remaining)
		line = strings.TrimLeft(lines[next], " \t")
	}
}
