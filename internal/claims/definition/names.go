package definition

func nameGo(w *walker, s statement) {
	at := s.from + 1
	switch keyword := w.at(s.from).text; {
	case keyword == "func" && w.at(at).is("("):
		receiver := ""
		for i := at + 1; i < w.at(at).pair; i = w.after(i) {
			if w.at(i).kind == word {
				receiver = w.at(i).text
			}
		}
		w.define(s, qualify(receiver, w.at(w.after(at)).text))
	case keyword == "func":
		w.define(s, w.at(at).text)
	case oneOf(keyword, "type const var"):
		specs := statement{from: at, to: s.to}
		if w.at(at).is("(") {
			specs = w.within(s, "", at)
		}
		w.nameSpecs(specs, keyword)
	}
}

// nameSpecs names what follows "type", "const" or "var". It is the same inside and outside a group.
func (w *walker) nameSpecs(specs statement, keyword string) {
	var repeated uint64 // the digest of the value that a constant without one repeats
	place := 0
	w.walk(specs, func(w *walker, s statement) {
		value := w.find(s, "=")
		counts := keyword == "const" && value < 0
		if value >= 0 {
			repeated = w.digest(s.from+1, s.to)
			for _, t := range w.tokens[value:s.to] {
				counts = counts || t.is("iota")
			}
		}
		for i := s.from; i == s.from || i < min(s.to, s.from+2*maxDepth) && w.at(i-1).is(","); i += 2 {
			d := w.define(s, w.at(i).text)
			d.Digest ^= digestOf(keyword)
			if counts {
				d.Digest += repeated + uint64(place)
			}
		}
		place++
		if body := w.find(s, "{"); keyword == "type" && body >= 0 {
			w.walk(w.within(s, w.at(s.from).text, body), func(w *walker, member statement) {
				if w.at(member.from).kind == word && !oneOf(w.at(member.from+1).text, ". ; }") {
					w.define(member, w.at(member.from).text)
				}
			})
		}
	})
}

func namePython(w *walker, s statement) {
	at := w.afterAnnotations(s.from)
	if oneOf(w.at(at).text, "async type") && w.at(at+1).kind == word {
		at++
	}
	body := -1
	for i := at; i < s.to; i = w.after(i) {
		if w.tokens[i].implied && w.tokens[i].is("{") {
			body = i
		}
	}
	switch first := w.at(at); {
	case first.is("def"):
		w.define(s, w.at(at+1).text)
		w.enterFunction(s, w.at(at+1).text, body)
	case first.is("class"):
		w.define(s, w.at(at+1).text)
		s.inside = "class"
		w.enter(s, w.at(at+1).text, body)
	case body >= 0: // An if, a try or the like.
		w.enter(s, "", body)
	case first.kind == word && (oneOf(w.at(at+1).text, "= :") || at > s.from) && s.inside != function:
		w.define(s, first.text)
	case first.kind == word && s.inside != function && w.addsTo(at):
		w.define(s, first.text)
	}
}

// addsTo reports whether a statement adds to the Python value that it begins with, as settings files do.
func (w *walker) addsTo(at int) bool {
	next := w.at(at + 1)
	if next.is(".") {
		return oneOf(w.at(at+2).text, "append extend insert add update remove")
	}
	return oneOf(next.text, "+= -= |=") || oneOf(next.text, "+ - |") && w.at(at+2).is("=")
}

func nameRust(w *walker, s statement) {
	for w.at(s.from).is("#") && w.at(s.from+1).is("!") { // An inner attribute belongs to what is around it.
		s.from = w.after(s.from + 2)
	}
	at := w.find(s, "fn type const static macro_rules impl "+w.types)
	body := w.find(s, "{")
	for w.at(at).is("const") && oneOf(w.at(at+1).text, "fn unsafe async extern") {
		at = w.find(statement{from: at + 1, to: s.to}, "fn")
	}
	switch keyword := w.at(at).text; {
	case at < 0:
		w.enter(s, "", body) // An extern block, or a macro that holds items.
	case keyword == "impl":
		name := ""
		for i := at + 1; i < body && !w.at(i).is("where"); i = max(w.after(i), w.afterAngles(i)) {
			if w.at(i).kind == word {
				name = w.at(i).text
			}
		}
		w.enter(s, name, body)
	case keyword == "macro_rules" || w.at(at+1).is("mut"):
		w.define(s, w.at(at+2).text)
	default:
		name := w.at(at + 1).text
		w.define(s, name)
		if oneOf(keyword, "struct enum union") {
			w.nameMembers(w.within(s, name, body))
		} else if oneOf(keyword, "trait mod fn") {
			w.enter(s, name, body)
		}
	}
}

// nameMembers names the parts of a list with commas, such as an enum's. It returns the index at which the list ends.
func (w *walker) nameMembers(list statement) int {
	var previous uint64
	for s := list; s.from < list.to; s.from = s.to + 1 {
		s.to = s.from
		for s.to < list.to && !w.at(s.to).is(",") && (!w.at(s.to).is(";") || w.at(s.to).implied) {
			s.to = max(w.after(s.to), min(list.to, w.afterAngles(s.to)))
		}
		at := w.afterAnnotations(s.from)
		for at < s.to && (w.at(at).kind != word || w.at(at).is("pub")) {
			at = w.after(at)
		}
		if at < s.to {
			d := w.define(s, w.at(at).text)
			if w.is(countedEnums) && w.find(s, "=") < 0 {
				d.Digest += 31 * previous
			}
			previous = d.Digest
		}
		if w.at(s.to).is(";") {
			return s.to
		}
	}
	return list.to
}
