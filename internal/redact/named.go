package redact

import (
	"slices"
	"strings"
)

// findByName returns the values that stand beside the name of a secret.
func findByName(text string, lower []byte) []finding {
	var found []finding
	done := 0
	for _, n := range findNames(text, lower) {
		if n.start < done || n.certainty <= possible && !secretMayFollow(text, n.end) {
			continue
		}
		found = append(found, findInColumn(text, n)...)
		values := findLinked(text, n)
		if values == nil {
			values = findNearby(text, n)
		} else {
			done = values[len(values)-1].end
		}
		found = append(found, values...)
	}
	return found
}

// findLinked returns the secret that a link joins to a name, or the several of a list.
func findLinked(text string, n name) []finding {
	l, linked := linkAfter(text, n)
	if !linked {
		return nil
	}
	v := readValue(text, l.end)
	if l.kind == element {
		v = elementValue(text, l.end)
	}
	if !isSecret(text, n, l, v) {
		return nil
	}
	var found []finding
	for more := true; more; v, more = nextInList(text, v) {
		found = append(found, finding{v.whole(text), n.rule})
	}
	return found
}

// secretMayFollow is a quick test that spares most keys and tokens in code the full one.
func secretMayFollow(text string, at int) bool {
	for word := range strings.FieldsFuncSeq(text[at:min(len(text), at+maxLink)], isWordBreak) {
		if len(word) >= minRandom && isScrambled(word) || holds(word, isDigit) && typicalPassword.matches(word) {
			return true
		}
	}
	return false
}

func isWordBreak(r rune) bool { return r <= ' ' || r == '"' || r == '\'' }

// The least lengths of a random value, by how much its name says.
const (
	minRandom     = 12
	minLongRandom = 20
)

// isSecret judges the value that a link joins to a name.
func isSecret(text string, n name, l link, v value) bool {
	if len(v.text) < 3 || strings.Contains(v.text, mark) || isStandIn(v.text) {
		return false
	}
	level := n.certainty
	isString := v.quote == '"' || v.quote == '\''
	switch {
	case v.quote == 0 && v.start > l.end && text[v.start-1] == '"':
		level = min(level, likely) // the mark may close the string that the name is in
	case l.kind == argument && v.quote == 0:
		level = remote
	case l.kind == mention && (!isString || n.rule != passwordRule || text[n.end] != ' '):
		level--
	}
	if strings.ContainsAny(v.text, " \t") {
		if level == certain && isPassphrase(n, l, v) {
			return true
		}
		return level >= likely && isString && isSalt(v.text)
	}
	if isString && l.kind == setting && strings.EqualFold(n.in(text), "pass") {
		level = certain
	}
	isLiteral := isString || l.kind == element || l.kind == assignment && isVariable(text, n)
	isOption := text[n.start] == '-'
	if !isLiteral && !isOption && isExpression(v) || isCall(v) {
		return false
	}
	switch level {
	case certain:
		if spellsName(v.text, n.in(text)) {
			return false
		}
		return isLiteral || looksChosen(v.text) || looksRandom(v.text, 8) || isBareSetting(text, n, l, v)
	case likely:
		isShortAndRandom := isLiteral && len(v.text) >= 8 && isScrambled(v.text)
		return looksChosen(v.text) || looksRandom(v.text, minRandom) || isShortAndRandom
	case possible:
		if isString && typicalPassword.matches(v.text) && strings.ContainsAny(v.text, "!#$*&") {
			return true
		}
		isLongOrMixed := holds(v.text, isDigit) || len(v.text) >= minLongRandom
		return looksRandom(v.text, minRandom) && isLongOrMixed && (isLiteral || isToken(v.text))
	default:
		return looksRandom(v.text, minLongRandom) && holds(v.text, isDigit) && isToken(v.text)
	}
}

// isVariable reports whether a name is written like an environment variable, and set as one.
func isVariable(text string, n name) bool { return !holds(n.in(text), isLower) && text[n.end] != ' ' }

// spellsName reports whether a value only repeats the end of its name, as the constants for names do.
func spellsName(value, name string) bool {
	words := splitName(value)
	all := splitName(name)
	return len(words) > 1 && len(words) <= len(all) && slices.Equal(words, all[len(all)-len(words):])
}

// isBareSetting reports whether a plain word without quotes is a setting's value, and not a variable,
// a type or the start of a sentence.
func isBareSetting(text string, n name, l link, v value) bool {
	lowerName := strings.ToLower(n.in(text))
	if variableName.matches(v.text) || strings.HasPrefix(lowerName, "self.") || v.quote != 0 && n.rule != passwordRule {
		return false
	}
	rest := strings.TrimSpace(v.after)
	if l.kind == assignment {
		isProse := listed(sentenceWords, v.text)
		return !isProse && !strings.HasPrefix(rest, ",") && !strings.HasPrefix(rest, ")")
	}
	endsLine := rest == "" || rest[0] == '#' || rest[0] == '"' || v.quote != 0
	return endsLine && len(v.text) >= 4 && !strings.Contains(text[n.end:l.end], ":=")
}

// isPassphrase reports whether a value of several words is a password, and not a message or a description.
func isPassphrase(n name, l link, v value) bool {
	if n.rule != passwordRule && l.kind != assignment && v.quote == 0 || !plainWords.matches(v.text) {
		return false
	}
	words := strings.Fields(strings.ToLower(v.text))
	return len(words) >= 12 && !slices.Contains(words, "the") ||
		!slices.ContainsFunc(words, func(word string) bool { return listed(sentenceWords, word) })
}

// isSalt reports whether a value is drawn from all printable characters, of which the space is one.
func isSalt(text string) bool {
	return len(text) >= 32 && strings.Count(text, " ") <= len(text)/12 && isScrambled(text)
}

// isToken reports whether a value has only the characters of hex, base64 and their variants.
func isToken(text string) bool { return runLength(text, inToken) == len(text) }

func inToken(c byte) bool { return inName(c) || strings.IndexByte("+/=%~", c) >= 0 }

// elementValue reads the content of an XML element. It is empty unless a closing tag follows.
func elementValue(text string, at int) value {
	content, _, closed := strings.Cut(lineFrom(text, at), "</")
	content = strings.TrimSuffix(content, "]]>")
	if !closed {
		return value{}
	}
	return value{span: span{at, at + len(content)}, text: content, after: "</"}
}

var listComma = pattern(`^["'],\s*["']`)

// nextInList returns the value after v in a list of quoted secrets, if there is one.
func nextInList(text string, v value) (value, bool) {
	comma := listComma.find(text[v.end:min(len(text), v.end+maxLink)])
	if comma == "" {
		return value{}, false
	}
	next := readValue(text, v.end+len(comma)-1)
	return next, looksRandom(next.text, minRandom) && !strings.HasPrefix(next.after, ":")
}
