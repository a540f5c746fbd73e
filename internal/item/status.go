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

var statusPatterns = sync.OnceValue(func() (p struct{ label, accepted, withdrawn, link *regexp.Regexp }) {
	p.label = regexp.MustCompile(`(?i)^(#+|=+|[-*+>|:])?\s*(?:\d+\.\s*)?[*_]*(?:(?:adr|decision) )?(?:status|ステータス|状態)[*_]*\s*(?:[:：|][*_]*(.*)|#*)$`)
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
		match := statusPatterns().label.FindStringSubmatch(strings.TrimSpace(line))
		if match == nil {
			continue
		}
		heading := strings.ContainsAny(match[1], "#=") || underlined(lines, n)
		switch value := strings.Trim(match[2], " \t|"); {
		case !heading && n >= statusWindow:
		case match[1] == "|" && n+2 < len(lines) && strings.Contains(lines[n+1], "--") && strings.EqualFold(value, "date"):
			return strings.Trim(lines[n+2], " \t|") // a table's header row
		case value != "":
			return value
		default:
			return section(lines[n+1:], heading)
		}
	}
	return ""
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
