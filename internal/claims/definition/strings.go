package definition

import "strings"

// readString takes a string that the language's table describes, if one begins here.
func (x *lexer) readString() bool {
	for _, q := range x.quotes {
		if strings.HasPrefix(x.text[x.at:], q.open) {
			return x.takeQuoted(q)
		}
	}
	return false
}

// takeQuoted takes the string that begins here, and reports false if it does not end.
func (x *lexer) takeQuoted(q quote) bool {
	end := x.stringEnd(x.at+len(q.open), q)
	if end < 0 {
		x.failed = x.failed || q.long
		return false
	}
	x.take(literal, end-x.at)
	return true
}

// stringEnd returns the offset after the string whose content begins at from, or -1.
func (x *lexer) stringEnd(from int, q quote) int {
	// Ruby's %w(a (b) c) may hold pairs of its own brackets.
	opener := q.open[len(q.open)-1]
	nests := strings.IndexByte("([{<", opener) >= 0 && len(q.close) == 1
	level := 0
	at := from
	for at < len(x.text) && !x.failed && (q.long || x.text[at] != '\n') {
		switch rest := x.text[at:]; {
		case rest[0] == '\\' && !q.raw, q.hole == "{" && strings.HasPrefix(rest, "{{"):
			at += 2
		case q.hole != "" && strings.HasPrefix(rest, q.hole):
			at = x.codeEnd(at + len(q.hole) - 1)
		case nests && rest[0] == opener:
			level++
			at++
		case !strings.HasPrefix(rest, q.close):
			at++
		case level > 0:
			level--
			at++
		case q.raw && q.close == `"` && q.open[0] != 'r' && strings.HasPrefix(rest, `""`): // C# doubles a quote.
			at += 2
		default:
			return at + len(q.close)
		}
	}
	x.waste(at - from)
	return -1
}

// codeEnd returns the offset after the bracket that closes the one at from.
func (x *lexer) codeEnd(from int) int {
	inner := lexer{language: x.language, text: x.text, at: from, depth: x.depth + 1, wasted: x.wasted}
	inner.failed = inner.depth > maxDepth
	inner.take(mark, 1)
	inner.run(1)
	x.wasted = inner.wasted
	x.failed = x.failed || inner.failed || len(inner.open) > 0
	return inner.at
}

// waste notes a search that came to nothing. Giving up after many keeps the time in step with the text's length.
func (x *lexer) waste(n int) {
	x.wasted += n
	x.failed = x.failed || x.wasted > 8*len(x.text)+1<<16
}

// readRegex takes the regular expression that begins here, if it ends on this line.
func (x *lexer) readRegex() bool {
	rest := x.text[x.at:]
	inClass := false
	n := 1
	for ; n < len(rest) && rest[n] != '\n'; n++ {
		switch c := rest[n]; {
		case c == '\\':
			n++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			x.take(literal, n+1)
			return true
		}
	}
	x.waste(n)
	return false
}

// rustLiteral takes a raw string or a character. Any other apostrophe begins a lifetime.
func rustLiteral(x *lexer) bool {
	rest := x.text[x.at:]
	if rest[0] == '\'' && len(rest) > 2 {
		name := x.wordLength(rest[1:])
		if name > 0 && !strings.HasPrefix(rest[1+name:], "'") {
			x.take(literal, 1+name)
			return true
		}
		return x.takeQuoted(quote{open: "'", close: "'"})
	}
	afterR, raw := strings.CutPrefix(strings.TrimPrefix(strings.TrimPrefix(rest, "b"), "c"), "r")
	content := strings.TrimLeft(afterR, "#")
	if !raw || !strings.HasPrefix(content, `"`) {
		return false
	}
	x.at += len(rest) - len(afterR) - 1
	hashes := afterR[:len(afterR)-len(content)]
	return x.takeQuoted(quote{open: "r" + hashes + `"`, close: `"` + hashes, raw: true, long: true})
}

// sharpLiteral takes a verbatim or a raw string of C#.
func sharpLiteral(x *lexer) bool {
	rest := x.text[x.at:]
	content := strings.TrimLeft(rest[:min(len(rest), 32)], "$@")
	prefix := rest[:min(len(rest), 32)-len(content)]
	quotes := content[:len(content)-len(strings.TrimLeft(content, `"`))]
	switch {
	case quotes == "":
		return false
	case strings.Contains(prefix, "@"):
		return x.takeQuoted(quote{open: prefix + `"`, close: `"`, raw: true, long: true})
	case len(quotes) >= 3:
		return x.takeQuoted(quote{open: prefix + quotes, close: quotes, raw: true, long: true})
	}
	return false
}

// cRawString takes a string of the form R"label(text)label".
func cRawString(x *lexer) bool {
	start := x.text[x.at:min(len(x.text), x.at+24)]
	prefix, after, found := strings.Cut(start, `R"`)
	label, _, opened := strings.Cut(after, "(")
	if !found || !opened || prefix != "" && !oneOf(prefix, "u8 u U L") {
		return false
	}
	return x.takeQuoted(quote{open: prefix + `R"` + label + "(", close: ")" + label + `"`, raw: true, long: true})
}
