package definition

import "strings"

// nameC names a statement of C, C++, C# or Java.
func nameC(w *walker, s statement) {
	s.from = w.afterLabels(s.from)
	head := s
	head.from = w.afterAnnotations(s.from)
	if w.at(head.from).is("extern") && w.at(head.from+2).is("{") {
		w.enter(s, "", head.from+2)
		return
	}
	if oneOf(w.at(head.from).text, "import package friend") || w.at(head.from).is("using") && w.find(s, "=") < 0 {
		return
	}
	keyword, stop := w.declarator(head)
	body := w.find(head, "{")
	isType := keyword >= 0 && (oneOf(w.at(stop).text, "{ : extends implements permits where") ||
		w.at(stop).is("(") && !w.is(prototypes) || w.at(keyword).is("namespace"))
	if !isType {
		d := w.define(s, w.declared(head, stop))
		announces := w.at(stop).is("(") || keyword == stop-2 || w.at(head.from).is("extern")
		d.forward = w.is(prototypes) && body < 0 && announces
		return
	}
	name := ""
	if !oneOf(w.at(stop-1).text, w.types) {
		name = w.declared(head, stop)
	}
	// In "typedef struct tag { ... } name;" both names stand for the whole.
	for i := w.after(body); body >= 0 && i < s.to; i = w.after(i) {
		if w.at(i).kind == word && oneOf(w.at(i+1).text, "; , [ =") && w.at(i).text != name {
			w.define(s, w.at(i).text)
			if name == "" {
				w.nameBody(s, keyword, w.at(i).text)
				return
			}
		}
	}
	w.nameType(s, keyword, name)
}

// nameType names a type or a module, and what it holds.
func (w *walker) nameType(s statement, keyword int, name string) {
	w.define(s, name)
	w.nameBody(s, keyword, name)
}

func (w *walker) nameBody(s statement, keyword int, name string) {
	s.inside = w.at(keyword).text
	members := w.within(s, name, w.lastBlock(statement{from: keyword, to: s.to}))
	if s.inside == "enum" {
		members.from = w.nameMembers(members)
	}
	w.walk(members, w.name)
}

// afterLabels passes over "public:" and the like, and over macros that stand on a line of their own.
func (w *walker) afterLabels(i int) int {
	for w.is(prototypes) {
		t := w.at(i)
		next := i + 1
		if w.at(next).is("(") {
			next = w.after(next)
		}
		switch {
		case t.kind == directive:
			i++
		case oneOf(t.text, "public protected private signals") && w.at(i+1).is(":"):
			i += 2
		case isMacro(t) && w.at(next).kind != mark && w.at(next).line > w.at(next-1).end+1:
			i = next
		default:
			return i
		}
	}
	return i
}

func isMacro(t token) bool {
	return t.kind == word && (strings.HasPrefix(t.text, "__") || len(t.text) > 2 && t.text == strings.ToUpper(t.text))
}

// declarator returns the index of a statement's keyword for a type, or -1, and that of the token after its name.
func (w *walker) declarator(s statement) (keyword, stop int) {
	keyword = -1
	for i := s.from; i < s.to; i = max(w.after(i), w.afterAngles(i), w.afterAnnotations(i)) {
		switch t := w.tokens[i]; {
		case t.kind == word && oneOf(t.text, w.types) && keyword < 0 && !oneOf(w.at(i+1).text, "( = ;"):
			keyword = i
		case t.is("operator") && w.is(directives):
			return -1, max(i+1, w.find(statement{from: w.after(i + 1), to: s.to}, "("))
		case t.is("(") && w.at(i+1).is("*") && w.at(i+2).kind == word: // A pointer to a function.
			return -1, i + 3
		case t.is("("):
			if w.beginsParameters(s, i) {
				return keyword, i
			}
		case t.is("["):
			if w.is(prototypes) && !w.at(i+1).is("[") {
				return keyword, i
			}
		case t.kind != literal && oneOf(t.text, "= => ; { : , extends implements permits where"):
			return keyword, i
		}
	}
	return keyword, s.to
}

// beginsParameters tells the parenthesis after a function's name from that of an attribute, a macro or a tuple.
func (w *walker) beginsParameters(s statement, open int) bool {
	before, next := w.at(open-1), w.at(w.after(open))
	const modifiers = "public private protected internal static readonly override virtual async " +
		"__attribute__ __declspec alignas decltype noexcept"
	if open == s.from || oneOf(before.text, modifiers) {
		return false
	}
	follows := next.kind == word && !oneOf(next.text, "const noexcept override throws where") && !isMacro(next)
	return !w.is(prototypes) || !isMacro(before) || !follows && !next.is("*")
}

// declared returns the name that stands before an index, as in Type::name or Type<T>::~Type.
func (w *walker) declared(s statement, stop int) string {
	var parts []string
	for i := s.from; i < stop; i = max(w.after(i), w.afterAngles(i)) {
		switch t := w.tokens[i]; {
		case t.is("(") && t.pair >= stop:
			return w.at(stop - 1).text
		case t.is("operator") && w.is(directives):
			name := ""
			for _, part := range w.tokens[i:stop] {
				name += part.text
			}
			if !w.at(i - 1).is("::") {
				return name
			}
			return qualify(strings.Join(parts, "."), name)
		case t.kind != word || t.is("final") || t.is("const"):
		case w.at(i - 1).is("~"):
			parts = append(parts, "~"+t.text)
			if !w.at(i - 2).is("::") {
				parts = parts[len(parts)-1:]
			}
		case oneOf(w.at(i-1).text, ":: ."):
			parts = append(parts, t.text)
		case len(parts) > 0 && isMacro(t) && w.at(i+1).is("(") && i+1 < stop && !w.at(stop).is("("):
		default:
			parts = []string{t.text}
		}
	}
	return strings.Join(parts, ".")
}
