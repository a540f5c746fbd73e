package decision

import (
	"slices"
	"strings"

	"poolgit/internal/item"
)

const (
	// headLines is how far into a text a line such as "Status: Accepted" may stand. Past that only
	// a heading is a label. Blank lines and the lines of the first paragraph are not counted.
	headLines = 30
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
	var statements []statement
	seen := 0
	inFirstParagraph := true
	for n, line := range lines {
		if line == "" {
			inFirstParagraph = inFirstParagraph && seen == 0
			continue
		}
		if !inFirstParagraph || seen == 0 {
			seen++
		}
		inHead := seen <= headLines
		heading := isHeading(lines, n)
		if !inHead && !heading || !mayHoldLabel(line) {
			continue
		}
		if value, isTable := statusColumn(lines[n:]); isTable {
			statements = append(statements, statement{statusLabel, value})
			continue
		}
		s := lineStatement(line)
		if s.label == noLabel {
			continue
		}
		if s.value == "" && (heading || s.label != successorLabel) {
			s.value = section(lines[n+1:], heading)
		}
		// Far into a text, a heading such as "Status" mostly belongs to an option or to a part of a design.
		if !inHead && (s.label != statusLabel || len(statements) > 0) {
			continue
		}
		if !inHead && len(strings.Fields(s.value)) > 5 {
			s.label = looseLabel
		}
		statements = append(statements, s)
	}
	return statements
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
		// A first line with a rule below it is the value, and no heading.
		if isMarkedHeading(line) || text != nil && (isHeading(lines, n) || !whole && !listed) {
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

// tableHeader returns the cells of the first line, if that is a table's header row
// and not a row of a name and its value such as "| Status | Accepted |".
func tableHeader(lines []string) []string {
	if len(lines) < 3 || !strings.Contains(lines[1], "|") || !strings.Contains(lines[1], "-") ||
		strings.Trim(lines[1], "|-: \t") != "" {
		return nil
	}
	header := cells(lines[0])
	if len(header) == 2 && labelOf(header[0]) != noLabel && judge(header[1]).understood() {
		return nil
	}
	return header
}

// statusColumn reports whether a table begins at the first line. If the table describes the record,
// since it has one row or only columns such as Date, it also returns each row's status and date.
func statusColumn(lines []string) (value string, isTable bool) {
	header := tableHeader(lines)
	column := slices.IndexFunc(header, func(name string) bool { return labelOf(name) == statusLabel })
	if column < 0 {
		return "", header != nil
	}
	var rows []string
	for _, line := range lines[2:] {
		row := cells(line)
		if !strings.Contains(line, "|") || column >= len(row) {
			break
		}
		rows = append(rows, row[column]+" "+isoDate().FindString(line))
	}
	const ofTheRecord = " date updated lastupdated version author authors owner owners decider deciders " +
		"note notes comment comments reason by 日付 更新日 作成者 決定者 備考 "
	for i, name := range header {
		if len(rows) > 1 && i != column && !among(ofTheRecord, strings.Join(wordsOf(name), "")) {
			return "", true
		}
	}
	return strings.Join(rows, "\n"), true
}

func cells(row string) []string {
	cells := strings.Split(strings.Trim(row, "| \t"), "|")
	for i, cell := range cells {
		cells[i] = strings.Trim(cell, "*_ \t")
	}
	return cells
}
