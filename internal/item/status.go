package item

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// statusWindow is how many lines into a record a "Status: ..." line may stand.
const statusWindow = 30

var statusPatterns = sync.OnceValue(func() (p struct{ name, field, label, accepted, withdrawn, link *regexp.Regexp }) {
	const name = `(?:(?:adr|decision) )?(?:status|ステータス|状態)`
	p.name = regexp.MustCompile(`(?i)^` + name + `$`)
	p.field = regexp.MustCompile(`(?i)^(?:date|(?:last )?updated|version|(?:author|owner|decider|note|comment)s?|by|日付|更新日|作成者|決定者|備考)$`)
	p.label = regexp.MustCompile(`(?i)^(#+|=+|[-*+>|:])?\s*(?:\d+\.\s*)?[*_]*` + name + `[*_]*\s*(?:[:：|][*_]*(.*)|#*)$`)
	p.accepted = regexp.MustCompile(`(?i)^(?:(?:accepted|approved|adopted|agreed|decided|active|implemented|final|ratified|done|completed?|current|in effect|amended)\b|` +
		`(?:採択|承認|採用|受理|受諾|承諾|決定|確定|合意|可決|有効|受け入れ|実装)(?:済|され(?:た|まし)|$|\PL))`)
	p.withdrawn = regexp.MustCompile(`(?i)\b(?:super[sc]eded|deprecated|obsoleted?|withdrawn|rejected|revoked|retired|replaced by)\b|廃止|却下|非推奨|撤回|置き換えられ|置換済`)
	p.link = regexp.MustCompile(`\[[^\]]*\]\([^)]*\)`)
	return p
})

// Decision returns a decision record's status, from its frontmatter or its Status
// section, and whether that is accepted or the like. No status counts as accepted.
func (d *Doc) Decision() (status string, accepted bool) {
	if status = d.Status; status == "" {
		status = d.statusSection()
	}
	p := statusPatterns()
	word := strings.TrimLeftFunc(status, func(r rune) bool { return !unicode.IsLetter(r) && r != '~' })
	accepted = status == "" || p.accepted.MatchString(strings.ReplaceAll(word, "_", " ")) && !p.withdrawn.MatchString(p.link.ReplaceAllString(status, ""))
	return status, accepted
}

func (d *Doc) statusSection() string {
	body := []byte(strings.NewReplacer("\u00a0", " ", "\u3000", " ").Replace(string(withLF(d.Body))))
	switch {
	case Markdown(d.Path):
		body = withoutCode(body)
	case !slices.Contains([]string{".rst", ".adoc", ".asciidoc", ".txt", ".org"}, strings.ToLower(path.Ext(d.Path))):
		return ""
	}
	lines := strings.Split(string(body), "\n")
	for n, line := range lines {
		if len(line) > 400 || !strings.Contains(strings.ToLower(line), "status") && !strings.Contains(line, "ステータス") && !strings.Contains(line, "状態") {
			continue
		}
		if n < statusWindow {
			if status := statusColumn(lines[n:]); status != "" {
				return status
			}
		}
		match := statusPatterns().label.FindStringSubmatch(strings.TrimSpace(line))
		if match == nil {
			continue
		}
		heading := strings.ContainsAny(match[1], "#=") || underlined(lines, n)
		switch value := strings.Trim(match[2], " \t|"); {
		case !heading && n >= statusWindow:
		case match[1] == "|" && statusHeader(lines[n:]) != nil: // a table about other things
		case value != "":
			return value
		default:
			return section(lines[n+1:], heading)
		}
	}
	return ""
}

// statusHeader returns the cells of the first line, if that is a table's header row
// and not a row of names and values such as "| Status | Accepted |".
func statusHeader(lines []string) []string {
	if len(lines) < 3 || !strings.Contains(lines[1], "|") || !strings.Contains(lines[1], "-") || strings.Trim(lines[1], "|-: \t") != "" {
		return nil
	}
	header := cells(lines[0])
	if p := statusPatterns(); len(header) == 2 && p.name.MatchString(header[0]) && !p.field.MatchString(header[1]) {
		return nil
	}
	return header
}

// statusColumn returns the status in a table that begins at the first line and describes
// the record: it has one row, or only columns such as Date. The last row comes first.
func statusColumn(lines []string) string {
	p, header := statusPatterns(), statusHeader(lines)
	column := slices.IndexFunc(header, p.name.MatchString)
	if column < 0 {
		return ""
	}
	var values []string
	for _, line := range lines[2:] {
		row := cells(line)
		if !strings.Contains(line, "|") || column >= len(row) {
			break
		}
		values = append(values, row[column])
	}
	if len(values) > 1 && slices.ContainsFunc(header, func(cell string) bool { return !p.name.MatchString(cell) && !p.field.MatchString(cell) }) {
		return ""
	}
	slices.Reverse(values)
	return strings.Join(values, ", ")
}

func cells(row string) []string {
	cells := strings.Split(strings.Trim(row, "| \t"), "|")
	for i, cell := range cells {
		cells[i] = strings.Trim(cell, "*_ \t")
	}
	return cells
}

// section returns the text up to the next heading; below a mere label, its first line.
func section(lines []string, whole bool) string {
	var text []string
	for n, line := range lines {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "#") || strings.HasPrefix(line, "== ") || text != nil && (!whole || line != "" && underlined(lines, n)) {
			break
		}
		if strings.Trim(line, "-=~^") != "" {
			text = append(text, line)
		}
	}
	return strings.Join(text, " ")
}

func underlined(lines []string, n int) bool {
	if n+1 >= len(lines) {
		return false
	}
	next := strings.TrimSpace(lines[n+1])
	return len(next) >= 3 && strings.Trim(next, "-=~^") == ""
}
