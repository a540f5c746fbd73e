package decision

import (
	"strings"

	"poolgit/internal/item"
)

const (
	// headLines is how many lines, blank ones aside, may come before a line such as "Status: Accepted".
	headLines = 30
	// maxHead bounds that head, whatever its lines are, and the rows of a table.
	maxHead = 200
	// maxLabels is how many labels of one file are looked at.
	maxLabels = 50
	// longestLine bounds the work on one line.
	longestLine = 1000
)

var (
	cellEnd = lazy(`(?i)</t[dh]>`)
	htmlTag = lazy(`</?[a-z][a-z0-9]*(?: [^<>]*)?/?>`)
	// labelEnd parts a label from its value.
	labelEnd = lazy(`[:：=|]| [-–—] |\*\* |(?:Super[sc]eded|SUPER[SC]EDED|Replaced) (?i:by) `)
)

// textStatements returns the statements in a file's lines, sections and tables, in order.
func textStatements(doc *item.Doc) []statement {
	lines := linesOf(doc.WithoutCodeBlocks())
	head := headOf(lines)
	var statements []statement
	labels := 0
	for n, line := range lines {
		if n >= head && !isHeading(lines, n) && !linksToSuccessor(line) || !mayHoldLabel(line) {
			continue
		}
		s := statementAt(lines, n)
		if s.label == noLabel {
			continue
		}
		labels++
		if labels > maxLabels {
			break
		}
		if judge(s.value).Stage == Unstated && s.label != successorLabel {
			continue
		}
		// Far into a text, a heading such as "Status" mostly belongs to an option or to a part of a design.
		if n >= head && s.label != successorLabel {
			if s.label == looseLabel || weigh(statements).Stage != Unstated {
				continue
			}
			if len(strings.Fields(s.value)) > 5 {
				s.label = looseLabel
			}
		}
		statements = append(statements, s)
	}
	return statements
}

// headOf returns how many lines make up the head of a text, where any line may state its status.
// Past the head only a heading is a label.
func headOf(lines []string) int {
	counted := 0
	// The first paragraph may be a long list of authors, so it counts as one line.
	inFirstParagraph := true
	for n, line := range lines {
		switch {
		case counted == headLines || n == maxHead:
			return n
		case line == "":
			inFirstParagraph = inFirstParagraph && counted == 0
		case counted == 0 || !inFirstParagraph:
			counted++
		}
	}
	return len(lines)
}

// linksToSuccessor recognises an entry of the list of links with which some records end.
func linksToSuccessor(line string) bool {
	return strings.HasPrefix(strings.TrimLeft(line, "-* "), "Superseded by [") && line[0] != 'S'
}

// statementAt reads the table, the section or the line that begins at line n.
func statementAt(lines []string, n int) statement {
	if value, isTable := statusColumn(lines[n:]); isTable {
		return statement{statusLabel, value}
	}
	s := lineStatement(lines[n])
	heading := isHeading(lines, n)
	if s.label != noLabel && s.value == "" && (heading || s.label != successorLabel) {
		s.value = section(lines[n+1:], heading)
	}
	return s
}

// linesOf cuts a text into trimmed lines, in which an HTML table reads as a Markdown one.
func linesOf(text []byte) []string {
	spaced := strings.NewReplacer("\u00a0", " ", "\u3000", " ").Replace(string(text))
	lines := strings.Split(spaced, "\n")
	for n, line := range lines {
		line = line[:min(len(line), longestLine)]
		if strings.Contains(line, "<") {
			line = htmlTag().ReplaceAllString(cellEnd().ReplaceAllString(line, "|"), "")
		}
		lines[n] = strings.TrimSpace(line)
	}
	return lines
}

// lineStatement reads a line such as "* **Status:** Accepted" or "Date: 9 May | Status: Accepted".
// The value is empty where the line is a label alone.
func lineStatement(line string) statement {
	for line != "" {
		line = strings.TrimLeft(line, "#=:|>-+* \t")
		name, value := line, ""
		if at := labelEnd().FindStringIndex(line); at != nil {
			name, value = line[:at[1]], line[at[1]:]
		}
		if kind := labelOf(name); kind != noLabel {
			return statement{kind, strings.Trim(value, "*_|: \t")}
		}
		_, line, _ = strings.Cut(strings.ReplaceAll(line, " · ", " | "), " | ")
		if !strings.ContainsAny(line, ":：") {
			break
		}
	}
	return statement{}
}

// section returns the lines up to the next heading. Below a mere label it returns one line, or one list.
func section(lines []string, whole bool) string {
	var text []string
	for n, line := range lines {
		if isRule(line) || line == "" {
			continue
		}
		listed := strings.HasPrefix(line, "- ") || strings.HasPrefix(line, "* ")
		pastValue := !whole && !listed
		// A first line with a rule below it is the value, and no heading.
		if isMarkedHeading(line) || text != nil && (isHeading(lines, n) || pastValue) {
			break
		}
		if text == nil && tableHeader(lines[n:]) != nil {
			value, _ := statusColumn(lines[n:])
			return value
		}
		// A section may hold a line of its own, such as "Status: Accepted", among others.
		if s := lineStatement(line); s.label == statusLabel && s.value != "" {
			line = s.value
			text = nil
		}
		text = append(text, line)
		if len(text) == headLines {
			break
		}
	}
	return strings.Join(text, "\n")
}

func isHeading(lines []string, n int) bool {
	return isMarkedHeading(lines[n]) || n+1 < len(lines) && isRule(lines[n+1])
}

func isMarkedHeading(line string) bool {
	return strings.HasPrefix(line, "#") || strings.HasPrefix(line, "== ")
}

func isRule(line string) bool { return len(line) >= 3 && strings.Trim(line, "-=~^") == "" }
