package claims

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A setting is a part of a line of code that gives a name a number.
type setting struct{ text, name, number string }

// settingPattern matches "ttl = 15 * time.Minute", `"node": ">=20"`, "MAX: u32 = 5" and "#define MAX 5".
var settingPattern = sync.OnceValue(func() *regexp.Regexp {
	const (
		name   = `([A-Za-z_][\w-]*)`
		assign = `["']?(?:\s*:\s*\w+\s*=|\s*:?=|:)\s*`
		value  = `(?:[\w:.]+\()?["']?[<>=^~v]*(\d(?:[\d._]*\d)?)\w*["']?\)?(?:\s*\*\s*[\w.]+)*`
	)
	return regexp.MustCompile(`(?:#define\s+` + name + `\s+|["']?` + name + assign + `)` + value)
})

func settingsIn(line string) []setting {
	var settings []setting
	for _, match := range settingPattern().FindAllStringSubmatch(line, -1) {
		text := strings.Join(strings.Fields(match[0]), " ")
		if !strings.Contains(text, "(") {
			text = strings.TrimSuffix(text, ")")
		}
		settings = append(settings, setting{text, match[1] + match[2], strings.ReplaceAll(match[3], "_", "")})
	}
	return settings
}

// defines returns the words by which a line defines a name, such as "func Parse", or nothing.
func defines(line, name string) string {
	keywords := strings.Fields("func def fn class type function const struct interface enum trait")
	words := strings.Fields(line)
	for i := 1; i < len(words); i++ {
		named := strings.HasPrefix(words[i], name) && !insideWord([]byte(words[i]), len(name))
		if named && slices.Contains(keywords, words[i-1]) {
			return words[i-1] + " " + name
		}
	}
	return ""
}

func isComment(line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, "/") || strings.HasPrefix(line, "*") || strings.HasPrefix(line, "# ")
}
