package tiers

import (
	"regexp"
	"strings"
)

// settingLine matches a top-level key of the policy and its value, or the same as a comment.
func settingLine(key string, commented bool) *regexp.Regexp {
	lead := ""
	if commented {
		lead = "# ?"
	}
	return regexp.MustCompile(`(?mi)^` + lead + key + ` *: *["']?\w*["']?`)
}

// HasSetting reports whether a policy file gives a top-level key.
func HasSetting(data []byte, key string) bool { return settingLine(key, false).Match(data) }

// WithSetting returns a policy file in which a top-level key has a value of one word. The line goes
// where the key is, or is shown in a comment, or else at the end. It reports false if it cannot do that.
func WithSetting(data []byte, key, value string) ([]byte, bool) {
	text := string(data)
	line := key + ": " + value
	at := settingLine(key, false).FindStringIndex(text)
	if at == nil {
		at = settingLine(key, true).FindStringIndex(text)
	}
	lineEnd := "\n"
	if strings.Contains(text, "\r\n") {
		lineEnd = "\r\n"
	}
	switch {
	case at != nil:
		text = text[:at[0]] + line + text[at[1]:]
	case text == "" || strings.HasSuffix(text, "\n"):
		text += line + lineEnd
	default:
		text += lineEnd + line + lineEnd
	}
	_, problems := Parse([]byte(text))
	return []byte(text), problems == nil
}
