package redact

import "strings"

var tableRule = pattern(`^[ \t]*\|?(?:[ \t]*:?-+:?[ \t]*[|+])+(?:[ \t]*:?-+:?)?\s*$`)

// findInColumn returns the secrets below a name that heads a column, as Markdown and SQL clients draw it.
func findInColumn(text string, n name) []finding {
	if !strings.HasPrefix(strings.TrimLeft(lineFrom(text, n.end), " *`"), "|") && !followsBar(text, n) {
		return nil
	}
	before := text[max(0, n.start-judgedLength):n.start]
	column := strings.Count(before[strings.LastIndexByte(before, '\n')+1:], "|")

	at := n.end + len(lineFrom(text, n.end)) + 1
	if at >= len(text) || !tableRule.matches(strings.TrimPrefix(lineFrom(text, at), "+")) {
		return nil
	}
	var found []finding
	at += len(lineFrom(text, at)) + 1
	for row := range strings.Lines(text[min(at, len(text)):]) {
		cells := strings.SplitAfter(row, "|")
		if len(cells) <= max(column, 1) || tableRule.matches(row) {
			break
		}
		indent := len(cells[column]) - len(strings.TrimLeft(cells[column], " "))
		start := at + len(strings.Join(cells[:column], "")) + indent
		v := readValue(text, start)
		if isSecret(text, n, link{mention, start}, v) {
			found = append(found, finding{v.span, n.rule})
		}
		at += len(row)
	}
	return found
}

func followsBar(text string, n name) bool {
	return strings.HasSuffix(strings.TrimRight(text[max(0, n.start-maxName):n.start], " *`"), "|")
}
