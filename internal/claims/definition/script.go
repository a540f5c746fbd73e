package definition

import "strings"

func nameScript(w *walker, s statement) {
	at := w.afterAnnotations(s.from)
	const modifiers = "export default declare abstract async static public private protected readonly override " +
		"accessor get set *"
	for oneOf(w.at(at).text, modifiers) && (w.at(at+1).kind == word || w.at(at+1).is("*")) {
		at++
	}
	if w.at(at).is("const") && w.at(at+1).is("enum") || w.at(at).is("function") && w.at(at+1).is("*") {
		at++
	}
	first, second := w.at(at), w.at(at+1)
	switch {
	case oneOf(first.text, w.types) && second.kind == word:
		w.nameType(s, at, second.text)
	case s.inside == "class" || s.inside == "interface":
		if first.kind == word {
			w.define(s, first.text)
		}
	case oneOf(first.text, "function *") && second.kind == word:
		w.define(s, second.text)
		w.enterFunction(s, second.text, w.lastBlock(s))
	case first.is("type") && second.kind == word:
		w.define(s, second.text)
	case oneOf(first.text, "const let var") && second.kind == word:
		w.nameValue(s, second.text)
	case first.is("export") && second.is("default"):
		w.nameValue(s, "default")
	default:
		w.nameAssignment(s, at)
	}
}

// nameAssignment names a statement such as "Type.prototype.name = ..." or "exports.name = ...". In any other
// it looks for functions that are passed on, or that wrap a module.
func (w *walker) nameAssignment(s statement, at int) {
	name, next := w.path(at)
	if w.at(next).is("=") && strings.Contains(name, ".") && !strings.HasPrefix(name, "this.") {
		w.nameValue(s, strings.Replace(name, ".prototype.", ".", 1))
		return
	}
	for i := at; i < s.to; i++ {
		if w.tokens[i].is("function") && w.at(i+1).kind == word {
			body := w.find(statement{from: i, to: s.to}, "{")
			w.define(statement{from: i, to: w.after(body), scope: s.scope}, w.at(i+1).text)
		}
		if w.tokens[i].is("{") && (oneOf(w.at(i-1).text, ") => global") || w.at(i-2).is("module")) {
			w.enter(s, "", i)
			i = max(i, w.tokens[i].pair)
		}
	}
}

// nameValue names a variable, and the members of the object, class or function that it holds.
func (w *walker) nameValue(s statement, name string) {
	if s.inside != function || w.find(s, "=> function") >= 0 {
		w.define(s, name)
	}
	if at := w.find(s, "function"); w.at(at+1).kind == word && at >= 0 && !endsIn(name, w.at(at+1).text) {
		w.define(s, w.at(at+1).text) // module.exports = function name() {}
	}
	body := w.lastBlock(s)
	switch {
	case body < 0:
	case oneOf(w.at(body-1).text, "= default"):
		w.nameProperties(w.within(s, name, body))
	case w.find(s, "class") >= 0:
		s.inside = "class"
		w.enter(s, name, body)
	default:
		w.enterFunction(s, name, body)
	}
}

func (w *walker) nameProperties(object statement) {
	for s := object; s.from < object.to; s.from = s.to + 1 {
		s.to = w.find(statement{from: s.from, to: object.to}, ",")
		if s.to < 0 {
			s.to = object.to
		}
		end := w.find(s, ": ( <")
		if end > s.from && w.at(end-1).kind != mark {
			w.define(s, strings.Trim(w.at(end-1).text, `"'`))
		}
	}
}

// lastBlock returns the index of the last brace that a statement opens outside other brackets, or -1.
func (w *walker) lastBlock(s statement) int {
	block := -1
	for i := s.from; i < s.to; i = w.after(i) {
		if w.tokens[i].is("{") {
			block = i
		}
	}
	return block
}
