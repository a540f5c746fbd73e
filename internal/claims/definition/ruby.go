package definition

import "strings"

// rubyBlocks are the keywords that an "end" closes.
const rubyBlocks = "def class module begin case do if unless while until for"

// rubyToken takes the words and literals that only Ruby has.
func rubyToken(x *lexer) bool {
	rest := x.text[x.at:]
	next := rest[1:min(2, len(rest))]
	// After a method's name, a space before an operator and none after it begins an argument.
	spaced := x.at > 0 && x.text[x.at-1] == ' ' && !strings.ContainsAny(next, " =\n")
	wantsValue := (x.wantsValue() || x.broke || spaced && x.last().kind == word) && !oneOf(x.last().text, "def .")
	switch {
	case strings.HasPrefix(rest, "=begin") && (x.at == 0 || x.text[x.at-1] == '\n'):
		comment, _, _ := strings.Cut(rest, "\n=end")
		x.skip(len(comment) + 1)
		x.at += lineLength(x.text[x.at:])
	case strings.HasPrefix(rest, "__END__\n"):
		x.at = len(x.text)
	case rest[0] == '$' && next != "":
		x.take(word, 1+max(1, x.wordLength(rest[1:])))
	case rest[0] == ':' && next != "" && x.inWord(next[0]):
		x.take(literal, 1+rubyWordLength(x, rest[1:]))
	case rest[0] == '?' && x.wantsValue() && next > " ":
		x.take(literal, 2+strings.Count(next, `\`))
	case rest[0] == '/' && wantsValue:
		return x.takeQuoted(quote{open: "/", close: "/", long: true, hole: "#{"})
	case rest[0] == '%' && wantsValue:
		return rubyPercent(x, rest)
	case strings.HasPrefix(rest, "<<"):
		return rubyDocument(x, rest)
	case x.inWord(rest[0]):
		rubyWord(x, rest)
	default:
		return false
	}
	return true
}

func rubyWordLength(x *lexer, rest string) int {
	n := x.wordLength(rest)
	if n < len(rest) && (rest[n] == '?' || rest[n] == '!') && !strings.HasPrefix(rest[n+1:], "=") {
		return n + 1
	}
	return n
}

// rubyWord takes a word, and pairs each keyword that opens a block with its "end".
func rubyWord(x *lexer, rest string) {
	n := rubyWordLength(x, rest)
	label := strings.HasPrefix(rest[n:], ":") && !strings.HasPrefix(rest[n:], "::")
	x.take(word, n)
	before := token{text: ";"}
	if len(x.tokens) > 1 {
		before = x.tokens[len(x.tokens)-2]
	}
	switch text := rest[:n]; {
	case label || before.kind != literal && oneOf(before.text, ". &. def"):
	case text == "end":
		x.closeBracket(rubyBlocks)
	case !oneOf(text, rubyBlocks):
	case oneOf(text, "if unless while until") && !beginsValue(before):
	case text == "do" && oneOf(x.innermost(), "while until for") && x.tokens[x.open[len(x.open)-1]].line == x.line:
	case text == "def" && endless(rest[n:n+lineLength(rest[n:min(len(rest), n+1000)])]):
	default:
		x.open = append(x.open, len(x.tokens)-1)
	}
}

// beginsValue reports whether an "if" after the token opens a block, rather than modifying a statement.
func beginsValue(before token) bool {
	return before.kind == mark && !oneOf(before.text, ") ] }") || oneOf(before.text, "then else do begin and or not")
}

// endless reports whether what follows "def" has the form "name(a) = value".
func endless(line string) bool {
	line = strings.TrimSpace(line)
	after := line[max(0, strings.IndexAny(line, "( ")):]
	if strings.HasPrefix(after, "(") {
		_, after, _ = strings.Cut(after, ")")
	}
	return strings.HasPrefix(after, " = ") || after == " ="
}

// rubyPercent takes a literal such as %w(a b).
func rubyPercent(x *lexer, rest string) bool {
	n := 1
	if len(rest) > 2 && strings.IndexByte("qQwWiIrsx", rest[1]) >= 0 {
		n = 2
	}
	if n >= len(rest) || rest[n] <= ' ' || rest[n] == '=' || isLetter(rest[n]) {
		return false
	}
	closer := strings.NewReplacer("(", ")", "[", "]", "{", "}", "<", ">").Replace(rest[n : n+1])
	return x.takeQuoted(quote{open: rest[:n+1], close: closer, long: true})
}

// rubyDocument takes the start of a here document, such as <<~TEXT.
func rubyDocument(x *lexer, rest string) bool {
	after := strings.TrimLeft(rest[2:], "~-")
	label := after[:x.wordLength(after)]
	length := len(label)
	if strings.HasPrefix(after, `"`) || strings.HasPrefix(after, "'") {
		label, _, _ = strings.Cut(after[1:lineLength(after)], after[:1])
		length = len(label) + 2
	} else if len(after) == len(rest)-2 && (label != strings.ToUpper(label) || label != "" && isDigit(label[0])) {
		return false // It is a shift, as in list <<item.
	}
	if label != "" {
		x.openDocument(len(rest)-len(after)+length, label, rest[2] == '~')
	}
	return label != ""
}

func nameRuby(w *walker, s statement) {
	at := s.from
	if w.at(at + 1).is("def") { // private def name
		at++
	}
	first := w.at(at)
	switch {
	case first.is("def"):
		if w.at(at + 2).is(".") { // def self.name
			at += 2
		}
		name := w.at(at + 1).text
		for i := at + 2; i < s.to && w.at(i).kind == mark && oneOf(w.at(i).text, "= ] < > ~"); i++ { // name=, [], <=>
			name += w.at(i).text
		}
		if w.at(at+1).kind == word && w.at(w.find(s, "def")).pair == 0 { // def name = value
			name = w.at(at + 1).text
		}
		w.define(s, name)
	case first.is("class") && w.at(at+1).is("<"): // class << self
		w.enter(s, "", at)
	case first.is("class") || first.is("module"):
		name, _ := w.path(at + 1)
		w.define(s, name)
		w.enter(s, name, at)
	case first.kind == word && first.text[0] >= 'A' && first.text[0] <= 'Z' && w.at(at+1).is("="):
		w.define(s, first.text)
	case oneOf(first.text, "if unless begin"):
		w.enter(s, "", at)
	case first.kind == word && w.at(s.to-1).is("end") || w.at(s.to-2).is("end"): // included do
		w.enter(s, "", w.find(s, "do"))
	}
}
