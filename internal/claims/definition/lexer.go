package definition

import (
	"strings"
	"unicode/utf8"
)

type kind uint8

const (
	mark      kind = iota // punctuation
	word                  // a name, a keyword or a number
	literal               // a string, or the like
	directive             // a line for the preprocessor
)

// A token is the smallest piece of code that has a meaning.
type token struct {
	kind      kind
	implied   bool // a line break or indentation stands for it
	text      string
	line, end int
	pair      int // of an opening bracket, the index of the closing one; otherwise zero
}

func (t token) is(text string) bool { return t.text == text && t.kind != literal }

// A lexer cuts a text into tokens, and pairs its brackets.
type lexer struct {
	*language
	text   string
	at     int
	line   int
	tokens []token
	open   []int // the indexes of the brackets that are not closed yet
	failed bool

	broke     bool   // a line break has passed since the last token
	depth     int    // of strings and elements within each other
	wasted    int    // the bytes that were read in vain
	indents   []int  // the columns of the open blocks
	branches  []fork // the open #if directives
	documents []hereDocument
}

// run reads tokens up to the end of the text. With a floor of one or more, it stops once fewer brackets are open.
func (x *lexer) run(floor int) {
	for x.at < len(x.text) && len(x.open) >= floor && !x.failed {
		rest := x.text[x.at:]
		switch {
		case rest[0] == '\n':
			x.skip(1)
			x.broke = true
			x.readDocuments()
		case strings.HasPrefix(rest, "\\\n"):
			x.skip(2)
		case rest[0] <= ' ':
			x.at++
		case strings.HasPrefix(rest, x.comment), x.at == 0 && strings.HasPrefix(rest, "#!/"):
			x.at += lineLength(rest)
		case x.is(blockComments) && strings.HasPrefix(rest, "/*"):
			x.skipComment()
		default:
			x.readToken(rest)
		}
	}
}

func (x *lexer) readToken(rest string) {
	switch {
	case x.special != nil && x.special(x):
	case x.is(directives) && rest[0] == '#':
		x.readDirective()
	case x.readString():
	case x.is(regexes) && rest[0] == '/' && x.wantsValue() && x.readRegex():
	case x.is(elements) && rest[0] == '<' && x.wantsValue() && x.tryElement():
	case x.inWord(rest[0]):
		x.take(word, x.wordLength(rest))
	default:
		x.take(mark, markLength(rest))
	}
}

func (x *lexer) inWord(c byte) bool { return isLetter(c) || strings.IndexByte(x.letters, c) >= 0 }

func isLetter(c byte) bool {
	return c|0x20 >= 'a' && c|0x20 <= 'z' || isDigit(c) || c == '_' || c >= utf8.RuneSelf
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func (x *lexer) wordLength(rest string) int {
	n := 0
	for n < len(rest) && (x.inWord(rest[n]) || rest[n] == '\'' && isDigit(rest[0]) && x.is(prototypes)) { // 1'000
		n++
	}
	return n
}

// markLength keeps together the operators that would mean something else with a space inside.
func markLength(rest string) int {
	if len(rest) > 1 && oneOf(rest[:2], "++ -- && || ** => -> :: == != <= &.") {
		return 2
	}
	return 1
}

func lineLength(rest string) int {
	if n := strings.IndexByte(rest, '\n'); n >= 0 {
		return n
	}
	return len(rest)
}

func (x *lexer) skip(n int) {
	n = min(n, len(x.text)-x.at)
	x.line += strings.Count(x.text[x.at:x.at+n], "\n")
	x.at += n
}

func (x *lexer) skipComment() {
	x.at += 2
	for level := 1; level > 0 && !x.failed; {
		switch rest := x.text[x.at:]; {
		case rest == "":
			x.failed = true
		case strings.HasPrefix(rest, "*/"):
			level--
			x.at += 2
		case x.is(nestedComments) && strings.HasPrefix(rest, "/*"):
			level++
			x.at += 2
		default:
			x.broke = x.broke || rest[0] == '\n'
			x.skip(1)
		}
	}
}

// take makes a token of the next n bytes.
func (x *lexer) take(k kind, n int) {
	t := token{kind: k, text: x.text[x.at:min(x.at+n, len(x.text))], line: x.line}
	x.markLineBreak(t)
	x.skip(n)
	t.end = x.line
	x.add(t)
}

// add appends a token, and pairs it if it is a bracket.
func (x *lexer) add(t token) {
	x.tokens = append(x.tokens, t)
	if t.kind != mark || x.muted() {
		return
	}
	switch t.text {
	case "(", "[", "{":
		x.open = append(x.open, len(x.tokens)-1)
	case ")":
		x.closeBracket("(")
	case "]":
		x.closeBracket("[")
	case "}":
		x.closeBracket("{")
	}
}

// closeBracket pairs the last token with the innermost open one, which must be one of those listed.
func (x *lexer) closeBracket(openers string) {
	if !oneOf(x.innermost(), openers) {
		x.failed = true
		return
	}
	x.tokens[x.open[len(x.open)-1]].pair = len(x.tokens) - 1
	x.open = x.open[:len(x.open)-1]
}

func (x *lexer) innermost() string {
	if len(x.open) == 0 {
		return ""
	}
	return x.tokens[x.open[len(x.open)-1]].text
}

// last returns the latest token. At the start of a text that is a semicolon.
func (x *lexer) last() token {
	if len(x.tokens) == 0 {
		return token{text: ";"}
	}
	return x.tokens[len(x.tokens)-1]
}

// wantsValue reports whether a value may begin here, rather than an operator.
func (x *lexer) wantsValue() bool {
	last := x.last()
	if last.kind == word {
		return oneOf(last.text, "return typeof case in of yield await default if elsif unless when and or not then")
	}
	return last.kind == mark && !oneOf(last.text, ") ] } ++ -- <")
}
