package definition

import "strings"

// markLineBreak adds the tokens that a line break before the next token stands for.
func (x *lexer) markLineBreak(next token) {
	broke := x.broke
	x.broke = false
	if !broke || x.ends == nil {
		return
	}
	if x.is(indented) {
		if len(x.open) == len(x.indents) {
			x.indentTo(x.at - strings.LastIndexByte(x.text[:x.at], '\n') - 1)
		}
		return
	}
	inList := x.is(looseEnds) && oneOf(x.innermost(), "( [")
	if !inList && x.ends(x.last(), next) {
		x.endStatement()
	}
}

func (x *lexer) imply(text string) {
	line := x.last().end
	x.add(token{text: text, implied: true, line: line, end: line})
}

func (x *lexer) endStatement() {
	if !x.last().is(";") {
		x.imply(";")
	}
}

// indentTo opens or closes blocks for a line that begins in that column.
func (x *lexer) indentTo(column int) {
	current := 0
	if len(x.indents) > 0 {
		current = x.indents[len(x.indents)-1]
	}
	if column > current {
		x.imply("{")
		x.indents = append(x.indents, column)
		return
	}
	x.endStatement()
	for len(x.indents) > 0 && column < x.indents[len(x.indents)-1] {
		x.indents = x.indents[:len(x.indents)-1]
		x.imply("}")
		x.imply(";")
	}
}

// A fork is an #if. Where its branches each open a bracket that is closed only once, the first one counts.
type fork struct {
	open  int  // how many brackets were open before it
	muted bool // the brackets of this branch are not paired
}

func (x *lexer) muted() bool { return len(x.branches) > 0 && x.branches[len(x.branches)-1].muted }

// readDirective makes one token of a line for the preprocessor, without its layout and comments.
func (x *lexer) readDirective() {
	rest := x.text[x.at+1:]
	n := directiveLength(rest)
	inner := lexer{language: &language{comment: "//", traits: blockComments, quotes: x.quotes}, text: rest[:n]}
	inner.branches = []fork{{muted: true}}
	inner.run(0)
	words := make([]string, len(inner.tokens))
	for i, t := range inner.tokens {
		words[i] = t.text
	}
	x.take(directive, 1+n)
	x.tokens[len(x.tokens)-1].text = "#" + strings.Join(words, " ")

	top := len(x.branches) - 1
	switch {
	case len(words) == 0:
	case oneOf(words[0], "region endregion"):
		x.tokens = x.tokens[:len(x.tokens)-1]
	case oneOf(words[0], "if ifdef ifndef"):
		x.branches = append(x.branches, fork{open: len(x.open), muted: x.muted()})
	case top < 0:
	case oneOf(words[0], "else elif"):
		x.branches[top].muted = x.muted() || len(x.open) != x.branches[top].open
	case words[0] == "endif":
		x.branches = x.branches[:top]
	}
}

// directiveLength follows a directive over escaped line breaks and through comments.
func directiveLength(rest string) int {
	n := 0
	for n < len(rest) && rest[n] != '\n' {
		switch {
		case rest[n] == '\\':
			n += 2
		case rest[n] == '"':
			n += 2 + strings.IndexByte(rest[n+1:n+lineLength(rest[n:])], '"')
		case strings.HasPrefix(rest[n:], "//"):
			n += lineLength(rest[n:])
		case strings.HasPrefix(rest[n:], "/*"):
			comment, _, _ := strings.Cut(rest[n+2:], "*/")
			n += len(comment) + len("/**/")
		default:
			n++
		}
	}
	return min(n, len(rest))
}

// A hereDocument is a string that begins on the next line, and ends at a line that holds only its label.
type hereDocument struct {
	token  int
	label  string
	dedent bool // the indentation that its lines share is no part of it
}

// openDocument takes the n bytes that announce a here document.
func (x *lexer) openDocument(n int, label string, dedent bool) {
	x.take(literal, n)
	x.documents = append(x.documents, hereDocument{len(x.tokens) - 1, label, dedent})
}

// readDocuments adds their text to the here documents that the last line announced.
func (x *lexer) readDocuments() {
	for _, document := range x.documents {
		var body []string
		margin := len(x.text)
		closed := false
		for line := range strings.Lines(x.text[x.at:]) {
			x.skip(len(line))
			closed = strings.TrimSpace(line) == document.label
			if closed {
				break
			}
			body = append(body, line)
			if trimmed := strings.TrimLeft(line, " \t"); trimmed != "\n" {
				margin = min(margin, len(line)-len(trimmed))
			}
		}
		if !closed || document.token >= len(x.tokens) {
			x.failed = true
			return
		}
		for i := 0; document.dedent && i < len(body); i++ {
			body[i] = body[i][min(margin, len(body[i])-1):]
		}
		x.tokens[document.token].text += strings.Join(body, "")
		x.tokens[document.token].end = x.line - 1
	}
	x.documents = nil
}
