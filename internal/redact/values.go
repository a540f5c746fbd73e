package redact

import (
	"strings"
	"unicode"
)

// A value is what a link leads to.
type value struct {
	span
	text  string
	quote byte   // the quotation mark around it, or zero
	after string // what follows it on its line
}

// judgedLength is how many bytes of a value are read to judge it, which keeps the time linear.
const judgedLength = 256

var (
	// valueLead is what may precede a value: the start of a list, a string's prefix, or a scheme.
	valueLead = pattern(`^(?:(?:\[\s*|\[\]byte\(|[bruN@]|<<< ?)["']|base64:|pass:|!!\w+ .|(?:Bearer|Basic|[Tt]oken) .)`)
	// nextSetting is the start of the next pair in a query or a connection string.
	nextSetting = pattern(`[;&,](?:amp;)?(?:[A-Za-z][a-z]+[_-]?|X-|SSL|UID){1,4}=`)
	// phrase matches passwords of several words, which have no quotes in a .env file or in YAML.
	phrase = pattern(`^[a-z]+(?: [a-z]+){3,23}[ \t\r]*$`)
)

// readValue reads the value that begins at an offset.
func readValue(text string, at int) value {
	line := lineFrom(text, at)
	if lead := valueLead.find(line); lead != "" {
		skipped := len(strings.TrimSuffix(lead, ":")) - 1
		if strings.HasSuffix(lead, ":") {
			skipped = len(lead)
		}
		at += skipped
		line = lineFrom(text, at)
	}
	var v value
	if size := quotedLength(line); size > 0 {
		v.quote = line[0]
		v.span = span{at + 1, at + size - 1}
		v.after = line[size:]
		if _, credentials, found := strings.Cut(v.in(text), " "); found && valueLead.matches(v.in(text)) {
			v.start = v.end - len(credentials)
		}
	} else {
		opening := len(line) - len(strings.TrimLeft(line, "\"'`"))
		size = bareLength(line[opening:], text[max(0, at-judgedLength):at+opening])
		v.span = span{at + opening, at + opening + size}
		v.after = line[opening+size:]
	}
	v.text = v.in(text)
	return v
}

// lineFrom returns the rest of the line at an offset, as far as it is judged.
func lineFrom(text string, at int) string {
	line, _, _ := strings.Cut(text[at:min(len(text), at+judgedLength)], "\n")
	return line
}

// quotedLength returns the length of the quoted string that line begins with, or zero. A quotation
// mark in the middle of a word is taken as a part of the string.
func quotedLength(line string) int {
	if line == "" || !strings.ContainsAny(line[:1], "\"'`") {
		return 0
	}
	for i := 1; i < len(line); i++ {
		if line[i] != line[0] {
			continue
		}
		if i+1 == len(line) || line[i+1] >= 0x80 || strings.IndexByte(" \t\r,;.:)]}/>|*\"'`", line[i+1]) >= 0 {
			return i + 1
		}
	}
	return 0
}

// bareLength returns the length of a value without quotes. It ends at white space, at the next setting,
// or at the end of a string that began in the text before it. Closing punctuation is left out.
func bareLength(line, before string) int {
	if phrase.matches(line) {
		return len(strings.TrimSpace(line))
	}
	if end := strings.IndexFunc(line, endsWord); end >= 0 {
		line = line[:end]
	}
	if next := nextSetting.get().FindStringIndex(line); next != nil {
		line = line[:next[0]]
	}
	before = before[strings.LastIndexByte(before, '\n')+1:]
	for _, quote := range []string{`"`, `'`, "`"} {
		if strings.Contains(before, quote) {
			line, _, _ = strings.Cut(line, quote)
		}
	}
	for line != "" && isClosing(line) {
		line = line[:len(line)-1]
	}
	return len(line)
}

// endsWord reports whether r is white space, or of a script in which text runs on without spaces.
func endsWord(r rune) bool { return unicode.IsSpace(r) || r >= 0x2000 }

// isClosing reports whether the last byte of a word belongs to the text around it.
func isClosing(word string) bool {
	last := word[len(word)-1:]
	if i := strings.Index(")]}", last); i >= 0 {
		return strings.Count(word, last) > strings.Count(word, "([{"[i:i+1])
	}
	return strings.ContainsAny(last, ".,;:\"'`") || strings.HasSuffix(word, "**")
}

// wrappedLine matches a further line of base64 that was wrapped.
var wrappedLine = pattern(`^\r?\n[ \t]*([A-Za-z0-9+/]{16,}=*)\r?(?:\n|$)`)

// whole returns the span of a value, with the part that lay beyond what was judged, or on further lines.
func (v value) whole(text string) span {
	all := v.span
	if v.after != "" && v.after != "\r" || len(v.text) < minKeyLine {
		return all
	}
	all.end += runLength(text[all.end:], inToken)
	for {
		match := wrappedLine.get().FindStringSubmatchIndex(text[all.end:min(len(text), all.end+judgedLength)])
		if match == nil {
			return all
		}
		all.end += match[3]
	}
}
