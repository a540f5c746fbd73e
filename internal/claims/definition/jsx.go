package definition

import (
	"slices"
	"strings"
)

// tryElement takes the JSX element that begins here. If there is none, as in <T,>(x), it takes nothing.
func (x *lexer) tryElement() bool {
	before := *x
	before.open = slices.Clone(x.open)
	if x.readElement() {
		return true
	}
	wasted := x.wasted + x.at - before.at + len(before.open)
	*x = before
	x.waste(wasted - x.wasted)
	return false
}

func (x *lexer) readElement() bool {
	x.depth++
	defer func() { x.depth-- }()
	if x.depth > maxDepth || !x.readTag() {
		return false
	}
	if x.tokens[len(x.tokens)-2].is("/") {
		return x.endElement()
	}
	for x.at < len(x.text) && !x.failed {
		switch rest := x.text[x.at:]; {
		case rest[0] <= ' ':
			x.skip(1)
		case strings.HasPrefix(rest, "</"):
			return x.readTag() && x.endElement()
		case rest[0] == '<':
			if !x.readElement() {
				return false
			}
		case rest[0] == '{':
			x.readExpression()
		case rest[0] == '}' || rest[0] == '>':
			return false
		default:
			x.take(literal, max(1, strings.IndexAny(rest, " \t\n<>{}")))
		}
	}
	return false
}

// endElement makes the element's last token a value, after which no other value begins.
func (x *lexer) endElement() bool {
	x.tokens[len(x.tokens)-1].kind = literal
	return true
}

// readTag takes the tokens from < to >.
func (x *lexer) readTag() bool {
	for level := 0; x.at < len(x.text) && !x.failed; {
		switch rest := x.text[x.at:]; {
		case rest[0] <= ' ':
			x.skip(1)
		case strings.HasPrefix(rest, "//"):
			x.at += lineLength(rest)
		case strings.HasPrefix(rest, "/*"):
			x.skipComment()
			x.broke = false
		case rest[0] == '{':
			x.readExpression()
		case rest[0] == '"' || rest[0] == '\'':
			x.takeQuoted(quote{open: rest[:1], close: rest[:1], raw: true, long: true})
		case x.inWord(rest[0]):
			x.take(word, x.wordLength(rest))
		case strings.IndexByte("<>/=.:-", rest[0]) < 0 && level < 2: // A second level holds type arguments.
			return false
		default:
			x.take(mark, 1)
			level += strings.Count(rest[:1], "<") - strings.Count(rest[:1], ">")
			if level == 0 {
				return true
			}
		}
	}
	return false
}

// readExpression takes code in braces. If that is only a comment, it leaves nothing.
func (x *lexer) readExpression() {
	start := len(x.tokens)
	x.take(mark, 1)
	x.run(len(x.open))
	if len(x.tokens) == start+2 && x.last().is("}") {
		x.tokens = x.tokens[:start]
	}
}
