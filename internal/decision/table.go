package decision

import (
	"slices"
	"strings"
)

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
	for _, line := range lines[2:min(len(lines), maxHead)] {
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
