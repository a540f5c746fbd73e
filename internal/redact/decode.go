package redact

import (
	"sort"
	"strconv"
	"strings"
)

// A decodedText is a text without a terminal's colour codes, and with JSON's escapes resolved.
// Either would hide where a name or a secret begins.
type decodedText struct {
	text  string
	edits []edit // in the order of the text
}

// An edit is one code or escape: where it stood, and where its replacement stands.
type edit struct{ original, decoded span }

var colourCode = pattern(`^(?:\x1b|\^\[|\\+(?:x1[bB]|u001[bB]|033|e))(?:\[[0-9;]*[mK]|\(B)`)

// noBreakSpace stands for an ordinary space in text that was pasted from a web page or a chat.
const noBreakSpace = "\u00a0"

// maxEscape is the length in bytes of the longest code or escape.
const maxEscape = 48

func decode(text string) decodedText {
	var out strings.Builder
	var edits []edit
	copied := 0
	for at := 0; at < len(text); at++ {
		if text[at] != '\\' && text[at] != '\x1b' && text[at] != '^' && text[at] != noBreakSpace[0] {
			continue
		}
		meaning, size := readEscape(text[at:min(len(text), at+maxEscape)])
		if size == 0 {
			continue
		}
		out.WriteString(text[copied:at])
		edits = append(edits, edit{span{at, at + size}, span{out.Len(), out.Len() + len(meaning)}})
		out.WriteString(meaning)
		copied = at + size
		at = copied - 1
	}
	if edits == nil {
		return decodedText{text: text}
	}
	out.WriteString(text[copied:])
	return decodedText{out.String(), edits}
}

// readEscape returns what the code or escape at the start of text means, and its size. The size is zero if there
// is none. JSON inside JSON doubles its backslashes, so any number of them counts as one.
func readEscape(text string) (meaning string, size int) {
	if strings.HasPrefix(text, noBreakSpace) {
		return " ", len(noBreakSpace)
	}
	rest := strings.TrimLeft(text, `\`)
	if rest == "" {
		return "", 0
	}
	backslashes := len(text) - len(rest)
	if i := strings.IndexByte(`nrt"/`, rest[0]); i >= 0 && backslashes > 0 {
		return "\n\r\t\"/"[i : i+1], backslashes + 1
	}
	if strings.ContainsAny(rest, "[(") {
		if code := colourCode.find(text); code != "" {
			return "", len(code)
		}
	}
	if rest[0] == 'u' && len(rest) >= len("u0000") {
		if code, err := strconv.ParseUint(rest[1:len("u0000")], 16, 16); err == nil {
			return string(rune(code)), backslashes + len("u0000")
		}
	}
	return "", 0
}

// original returns where a span of the decoded text came from. Colour codes at its two ends stay outside.
func (d decodedText) original(s span) span {
	beforeStart := sort.Search(len(d.edits), func(i int) bool { return d.edits[i].decoded.end > s.start })
	beforeEnd := sort.Search(len(d.edits), func(i int) bool { return d.edits[i].decoded.start >= s.end })
	return span{s.start + d.shift(beforeStart), s.end + d.shift(beforeEnd)}
}

// shift returns how many bytes the first n edits have removed.
func (d decodedText) shift(n int) int {
	if n == 0 {
		return 0
	}
	return d.edits[n-1].original.end - d.edits[n-1].decoded.end
}
