package definition

import "strings"

// shellToken takes an operator or a whole word, since in a shell a space between two others has a meaning.
func shellToken(x *lexer) bool {
	rest := x.text[x.at:]
	switch {
	case strings.HasPrefix(rest, "<<<"):
		x.take(mark, 3)
	case strings.HasPrefix(rest, "<<") && shellDocument(x, rest):
	case strings.HasPrefix(rest, "(("):
		x.take(literal, bracketsEnd(rest, '(', ')'))
	case oneOf(rest[:min(2, len(rest))], "&& || ;; >>"):
		x.take(mark, 2)
	case rest[0] == ')' && x.innermost() != "(": // It ends a pattern of a case.
		x.take(literal, 1)
	case strings.IndexByte(";&|()<>", rest[0]) >= 0:
		x.take(mark, 1)
	default:
		shellWord(x, rest)
	}
	return true
}

func shellWord(x *lexer, rest string) {
	n := shellWordEnd(x) - x.at
	last := x.last()
	commandStart := x.broke || last.kind == mark || oneOf(last.text, ") then do else")
	afterHeading := len(x.tokens) > 1 && oneOf(x.tokens[len(x.tokens)-2].text, "function (")
	switch text := rest[:n]; {
	case text == "{" && (commandStart || afterHeading):
		if afterHeading {
			x.broke = false // A function's brace may stand on the next line.
		}
		x.take(mark, 1)
	case text == "}" && x.innermost() == "{" && (commandStart || oneOf(last.text, "fi done esac")):
		x.take(mark, 1)
	default:
		x.take(word, n)
		if commandStart && text == "case" {
			x.open = append(x.open, len(x.tokens)-1)
		} else if text == "esac" && x.innermost() == "case" {
			x.closeBracket("case")
		}
	}
}

// shellWordEnd returns the offset after the word that begins here, with its quotes and substitutions.
func shellWordEnd(x *lexer) int {
	at := x.at
	quoted := false
	for at < len(x.text) && !x.failed {
		switch rest := x.text[at:]; {
		case rest[0] == '\\' && (quoted || !strings.HasPrefix(rest, "\\\n")):
			at += 2
		case rest[0] == '"':
			quoted = !quoted
			at++
		case strings.HasPrefix(rest, "$(("):
			at += bracketsEnd(rest, '(', ')')
		case strings.HasPrefix(rest, "$("):
			at = x.codeEnd(at + 1)
		case strings.HasPrefix(rest, "${"):
			at += bracketsEnd(rest, '{', '}')
		case rest[0] == '`' || rest[0] == '\'' && !quoted:
			raw := rest[0] == '\'' && (at == 0 || x.text[at-1] != '$')
			end := x.stringEnd(at+1, quote{open: rest[:1], close: rest[:1], raw: raw, long: true})
			x.failed = x.failed || end < 0
			at = max(end, at+1)
		case !quoted && (rest[0] <= ' ' || strings.IndexByte(";&|()<>\\", rest[0]) >= 0):
			return max(at, x.at+1)
		default:
			at++
		}
	}
	x.failed = x.failed || quoted
	return min(at, len(x.text))
}

// bracketsEnd returns the offset after the bracket that closes the first one in a text.
func bracketsEnd(text string, opener, closer byte) int {
	level := 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case opener:
			level++
		case closer:
			level--
			if level == 0 {
				return i + 1
			}
		}
	}
	return len(text)
}

// shellDocument takes the start of a here document, such as <<-'EOF'.
func shellDocument(x *lexer, rest string) bool {
	after := strings.TrimLeft(strings.TrimPrefix(rest[2:], "-"), " \t")
	n := strings.IndexAny(after, " \t\n;&|()<>")
	if n <= 0 {
		return false
	}
	label := strings.NewReplacer(`"`, "", "'", "", `\`, "").Replace(after[:n])
	x.openDocument(len(rest)-len(after)+n, label, rest[2] == '-')
	return true
}

func nameShell(w *walker, s statement) {
	for oneOf(w.at(s.from).text, "then else do") {
		s.from++
	}
	at := s.from
	const declaring = "export readonly declare typeset"
	for oneOf(w.at(at).text, declaring) || at > s.from && strings.HasPrefix(w.at(at).text, "-") {
		at++
	}
	first := w.at(at)
	variable, _, assigns := strings.Cut(first.text, "=")
	switch {
	case at >= s.to || first.kind != word:
	case first.is("function"):
		w.define(s, w.at(at+1).text)
	case assigns:
		w.define(s, strings.TrimSuffix(variable, "+"))
	case w.at(at+1).is("(") && w.at(at+2).is(")"):
		w.define(s, first.text)
	default:
		return
	}
	if body := w.find(s, "{"); body >= 0 { // A function that another defines is global.
		w.enter(s, "", body)
	}
}
