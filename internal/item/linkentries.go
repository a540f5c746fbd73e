package item

import (
	"regexp"
	"strings"
	"sync"

	"poolgit/internal/tiers"
)

var (
	linkListKey = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^(?:` + KeySources + `|` + KeyReplaces + `|` + KeyContradicts + `) *:\s*`)
	})
	// linkOrQuoted matches quoted texts too, so that a link inside one is passed over.
	linkOrQuoted = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'[^']*'|` + tiers.LinkPattern)
	})
)

// quoteLinks puts quotes around the links in the lists that name other items, since YAML
// takes their brackets for its own. Every line keeps its number.
func quoteLinks(frontmatter []byte) []byte {
	quote := func(match string) string {
		if match[0] != '[' {
			return match
		}
		return "'" + strings.ReplaceAll(match, "'", "''") + "'"
	}
	var quoted []byte
	inList := false
	for line := range strings.Lines(string(frontmatter)) {
		key := linkListKey().FindString(line)
		inList = key != "" || inList && strings.ContainsRune(" \t-#]\r\n", rune(line[0]))
		value := line[len(key):]
		if inList {
			value = linkOrQuoted().ReplaceAllStringFunc(value, quote)
		}
		// Several links after the key, with only commas between them, are a list.
		if key != "" && value != line[len(key):] && value[0] == '\'' && strings.Contains(value, "',") {
			value = "[" + strings.TrimSpace(value) + "]\n"
		}
		quoted = append(quoted, key+value...)
	}
	return quoted
}
