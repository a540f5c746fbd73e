package definition

import "strings"

// A statement is a run of tokens. It includes its annotations.
type statement struct {
	from, to int
	scope    string // the names around it
	inside   string // the keyword of what holds it, such as class or enum
	depth    int
}

// A walker finds the definitions among a file's tokens.
type walker struct {
	*language
	tokens []token
	found  []Definition
	wasted int // how many tokens were searched in vain for the end of type arguments
}

func (l *language) read(text string) ([]Definition, bool) {
	x := &lexer{language: l, text: text, line: 1, tokens: make([]token, 0, len(text)/6)}
	x.run(0)
	if l.is(indented) && !x.failed && len(x.open) == len(x.indents) {
		x.indentTo(0)
	}
	if x.failed || len(x.open) > 0 {
		return nil, false
	}
	w := &walker{language: l, tokens: x.tokens}
	w.walk(statement{to: len(x.tokens)}, l.name)
	w.findMacros()
	return w.found, true
}

// at returns a token. Beyond either end of the file there are empty marks.
func (w *walker) at(i int) token {
	if i < 0 || i >= len(w.tokens) {
		return token{}
	}
	return w.tokens[i]
}

// after returns the index after a token, or after all that it opens.
func (w *walker) after(i int) int { return max(i, w.at(i).pair) + 1 }

// find returns the index of the first of the listed tokens that stands outside brackets, or -1.
func (w *walker) find(s statement, list string) int {
	for i := s.from; i < s.to; i = w.after(i) {
		if w.tokens[i].kind != literal && oneOf(w.tokens[i].text, list) {
			return i
		}
	}
	return -1
}

// path reads a name such as a::b or a.b, and returns it with dots, and the index after it.
func (w *walker) path(i int) (string, int) {
	var parts []string
	for ; w.at(i).kind == word; i += 2 {
		parts = append(parts, w.at(i).text)
		if !oneOf(w.at(i+1).text, ". ::") || w.at(i+2).kind != word {
			return strings.Join(parts, "."), i + 1
		}
	}
	return "", i
}

// afterAngles returns the index after the type arguments that begin at i, or i if there are none.
func (w *walker) afterAngles(i int) int {
	if !w.at(i).is("<") || w.wasted > 8*len(w.tokens) {
		return i
	}
	level := 0
	at := i
	for ; at < len(w.tokens) && !w.at(at).is(";") && (!w.at(at).is("{") || w.is(looseEnds)); at = w.after(at) {
		if w.at(at).is("<") {
			level++
		} else if w.at(at).is(">") {
			level--
		}
		if level == 0 {
			return at + 1
		}
	}
	w.wasted += at - i // It was a comparison.
	return i
}

// walk cuts a run of tokens into statements, and hands each to name.
func (w *walker) walk(all statement, name func(*walker, statement)) {
	for s := all; s.from < all.to && all.depth < maxDepth; s.from = s.to {
		s.to = w.statementEnd(s.from, all.to)
		if first := w.at(s.from); first.kind != directive && !first.is(";") {
			name(w, s)
		}
	}
}

// enter walks the block that opens at an index, under a further name if one is given.
func (w *walker) enter(s statement, name string, open int) {
	w.walk(w.within(s, name, open), w.name)
}

// function is what a statement is inside if its variables are local, and so no definitions.
const function = "function"

func (w *walker) enterFunction(s statement, name string, open int) {
	s.inside = function
	w.enter(s, name, open)
}

func (w *walker) within(s statement, name string, open int) statement {
	return statement{
		from: open + 1, to: w.at(open).pair, scope: qualify(s.scope, name), inside: s.inside, depth: s.depth + 1,
	}
}

// statementEnd returns the index after the statement that begins at from.
func (w *walker) statementEnd(from, limit int) int {
	if w.at(from).kind == directive {
		return from + 1
	}
	head := w.afterAnnotations(from)
	assigns := false
	for i := head; i < limit; i = w.after(i) {
		switch t := w.tokens[i]; {
		case t.is(";"):
			return i + 1
		case t.is("<") && !assigns && w.types != "": // Type arguments may hold an equals sign.
			i = max(i, w.afterAngles(i)-1)
		case t.is("=") || t.is("=>") || t.is("typedef"):
			assigns = assigns || !w.at(i-1).is("operator") && !w.at(i-2).is("operator")
		case t.is("{") && !assigns && w.blockEnds(i):
			return min(limit, w.after(i))
		}
	}
	return limit
}

// blockEnds reports whether a statement ends with the block that opens at an index.
func (w *walker) blockEnds(open int) bool {
	if w.ends != nil && !w.is(looseEnds) { // Line breaks have ended its statements already.
		return false
	}
	next := w.at(w.after(open))
	switch {
	case next.kind == mark:
		isType := w.is(looseEnds) && oneOf(w.at(open-1).text, ": | & < extends")
		return !isType && !oneOf(next.text, "; , { = > . &&")
	case next.kind == word && w.is(prototypes): // struct { ... } name;
		return w.at(open-1).is(")") || !oneOf(w.at(w.after(open)+1).text, "; , [ =")
	}
	return true
}

// afterAnnotations returns the index after the decorators, attributes and labels that begin at i.
func (w *walker) afterAnnotations(i int) int {
	for {
		switch t := w.at(i); {
		case t.is("@") && w.is(indented):
			for i < len(w.tokens) && !w.at(i).is(";") {
				i = w.after(i)
			}
			i++
		case t.is("@") && !w.at(i+1).is("interface"):
			_, i = w.path(i + 1)
			if w.at(i).is("(") {
				i = w.after(i)
			}
			if w.at(i).implied && w.at(i).is(";") {
				i++
			}
		case t.is("#") && w.at(i+1).is("["):
			i = w.after(i + 1)
		case t.is("[") && w.is(directives):
			i = w.after(i)
		default:
			return i
		}
	}
}

// define records a statement under a name, and returns the record.
func (w *walker) define(s statement, name string) *Definition {
	if name == "" || s.from >= s.to {
		return new(Definition)
	}
	d := Definition{Name: qualify(s.scope, name), Line: w.at(s.from).line, Digest: w.digest(s.from, s.to)}
	for _, t := range w.tokens[s.from:s.to] {
		d.End = max(d.End, t.end)
	}
	w.found = append(w.found, d)
	return &w.found[len(w.found)-1]
}

// findMacros records each #define, wherever it stands.
func (w *walker) findMacros() {
	for i, t := range w.tokens {
		if rest, defines := strings.CutPrefix(t.text, "#define "); defines && t.kind == directive {
			name, _, _ := strings.Cut(rest, " ")
			w.define(statement{from: i, to: i + 1}, name)
		}
	}
}
