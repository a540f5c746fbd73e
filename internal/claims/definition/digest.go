package definition

import (
	"strings"

	"github.com/cespare/xxhash/v2"
)

// digest sums up a run of tokens, without those that a formatter may add or remove.
func (w *walker) digest(from, to int) uint64 {
	var text []byte
	var leftOut []int // the closing brackets of the pairs that are left out, innermost last
	for i := from; i < to; i++ {
		t := w.tokens[i]
		switch {
		case len(leftOut) > 0 && leftOut[len(leftOut)-1] == i:
			leftOut = leftOut[:len(leftOut)-1]
		case t.is("(") && w.onlyWraps(i):
			leftOut = append(leftOut, t.pair)
		case t.is(";") && (i == to-1 || w.optionalEnd(i)), t.is(",") && w.trails(i):
		case t.is("|") && w.is(looseEnds) && oneOf(w.at(i-1).text, ": = ( < , [ => ?"): // It leads a union.
		case t.kind == literal && w.isDocstring(i):
			i++
		case t.kind == literal && w.is(eitherQuote):
			text = append(append(text, w.unquoted(t.text)...), 0)
		default:
			text = append(append(text, t.text...), 0)
		}
	}
	return xxhash.Sum64(text)
}

// optionalEnd reports whether the code would mean the same with a line break, or nothing, for a semicolon.
func (w *walker) optionalEnd(i int) bool {
	before, next := w.at(i-1), w.at(i+1)
	if w.is(looseEnds) {
		return !before.is("return") || next.is("}")
	}
	return w.ends != nil && !w.is(indented) && (oneOf(next.text, "} ) ] end") || oneOf(before.text, "do then else"))
}

// trails reports whether a comma ends a list, and does not make a tuple of one.
func (w *walker) trails(i int) bool {
	closer := i + 1
	if !w.at(closer).is(")") || !w.is(tuples) {
		return w.at(closer).kind == mark && oneOf(w.at(closer).text, ") ] } > {")
	}
	open := i
	for open > 0 && w.tokens[open].pair != closer {
		open--
	}
	callee := w.at(open - 1)
	isCall := callee.kind == word && !oneOf(callee.text, "return in yield if else and or not") ||
		oneOf(callee.text, ") ] > !")
	return isCall || w.find(statement{from: open + 1, to: i}, ",") >= 0
}

// onlyWraps reports whether the parentheses at an index are around a whole value, so that it can span lines.
func (w *walker) onlyWraps(open int) bool {
	end := w.tokens[open].pair
	if !w.is(eitherQuote) || end <= open+1 {
		return false
	}
	before, next := w.at(open-1), w.at(end+1)
	if w.is(elements) && w.at(open+1).is("<") {
		return before.is("return") || before.kind == mark && !oneOf(before.text, ") ]")
	}
	if next.is("=>") && w.is(looseEnds) { // (x) => is x =>.
		return end == open+2 || end == open+3 && w.at(end-1).is(",")
	}
	compares := before.is("=") && oneOf(w.at(open-2).text, "> == !=") // >=, === and !==
	isObject := before.is("=>") && w.at(open+1).is("{")
	begins := oneOf(before.text, "= : -> => , [ ( return") ||
		w.is(indented) && oneOf(before.text, "if elif while assert")
	ends := next.text == "" || oneOf(next.text, "; } ) ] , :") || w.is(indented) && oneOf(next.text, "= for")
	if compares || isObject || !begins || !ends {
		return false
	}
	inside := statement{from: open + 1, to: end}
	if !w.is(tuples) {
		inside.to-- // A comma at the end makes no list.
	}
	bareTuple := w.is(indented) && oneOf(before.text, "= return") && next.is(";")
	return w.find(inside, "for") < 0 && (bareTuple || w.find(inside, ",") < 0)
}

// isDocstring reports whether a string in Python is a statement of its own, and so a comment.
func (w *walker) isDocstring(i int) bool {
	return w.is(indented) && w.at(i+1).is(";") && w.at(i-1).implied
}

// unquoted returns a string in one form for every kind of quote, unless its kind could change what it means.
func (w *walker) unquoted(text string) string {
	for _, q := range w.quotes {
		content, opens := strings.CutPrefix(text, q.open)
		content, closes := strings.CutSuffix(content, q.close)
		interpolates := w.special != nil && strings.ContainsAny(content, `\#`) // Ruby's double quotes do.
		if opens && closes && q.open != "`" && !interpolates {
			return `"` + strings.ReplaceAll(strings.ReplaceAll(content, `\'`, `'`), `\"`, `"`)
		}
	}
	return text
}
