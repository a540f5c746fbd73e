package redact

import "strings"

var (
	// nearbyWord matches a word without the quotes, brackets and tags around it.
	nearbyWord = pattern("[^\\s\"'`<>()\\[\\]{},:;|\\x{2000}-\\x{ffff}]+")
	// valueBelow matches the next line with words in it, if that holds a single value.
	valueBelow = pattern("^(?:\\s|[-=`]{3,})*(?:<[\\w-]+>)*" +
		"[\"'`]?([^\\s\"'`<]+)[\"'`]?(?:</[\\w-]+>)*\\r?(?:\\n|$)")
	// firstEntry matches the first value in a list or a map that the name heads.
	firstEntry = pattern(`^["']?: ?[{\[]?\r?\n[ \t]+(?:- )?(?:["']?[\w-]+["']?: )?["']?([^\s"',]+)`)
	// typicalPassword matches a word with a number and perhaps symbols, which is not a name in code.
	typicalPassword = pattern(`^[A-Za-z$][a-z@$]{3,}(?:[A-Z][a-z]+)?` +
		`(?:[!#$*@%&]+\d+|\d+[!#$*@%&]+|\d+)[!#$*@%&]*$`)
	// numberedName matches the variables that look like one all the same.
	numberedName = pattern(`^(?:pass|cred|user)[a-z]*\d$`)
	// objectID matches the ids of commits and records, which often stand near words such as API or key.
	objectID = pattern(`^(?:[0-9a-f]{40}|[0-9a-f]{64}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})$`)
	// namesOtherValue matches the words after which a random value is no secret.
	namesOtherValue = pattern(`(?i)(?:id|commit|sha\d*|hash|digest|fingerprint|version|rev|request|public)[^a-z]*$`)
	// pointsBack matches what stands between a value and a name that follows it.
	pointsBack = pattern("([^\\s\"'`]+)[\"'`]? (?:as|is|for) (?:the |my |your |our |its )?(?:\\w+ ){0,2}$")
)

// findNearby returns a secret that no known link joins to its name, but that stands a few words from it.
// Since the place says little, the value must look like a secret.
func findNearby(text string, n name) []finding {
	for _, word := range wordsNear(text, n) {
		word.end = word.start + len(strings.TrimRight(word.in(text), "."))
		lead := text[max(0, word.start-maxName):word.start]
		isCalled := strings.HasPrefix(text[word.end:], "(")
		if isTypical(word.in(text), n) && !isCalled && !namesOtherValue.matches(lead) {
			return []finding{{value{span: word, text: word.in(text)}.whole(text), n.rule}}
		}
	}
	return nil
}

// wordsNear returns the words that follow a name in its line, the value on the line below, and a word before it
// that the sentence ties to it. The surer the name, the further they may be.
func wordsNear(text string, n name) []span {
	words := 3
	if n.certainty >= likely {
		words = 8
	}
	line := lineFrom(text, n.end)
	var candidates []span
	if n.certainty == certain || holds(line, isDigit) {
		for _, match := range nearbyWord.get().FindAllStringIndex(line, words) {
			candidates = append(candidates, span{n.end + match[0], n.end + match[1]})
		}
	}
	if below := n.end + len(line); n.certainty >= likely && strings.Count(line, " ") < words {
		candidates = appendMatch(candidates, valueBelow, text, span{below, min(len(text), below+maxLink)})
	}
	if n.certainty >= likely && len(line) <= len(`": {\r`) {
		candidates = appendMatch(candidates, firstEntry, text, span{n.end, min(len(text), n.end+maxLink)})
	}
	if before := (span{max(0, n.start-maxLink), n.start}); n.certainty >= likely && holds(before.in(text), isDigit) {
		candidates = appendMatch(candidates, pointsBack, text, before)
	}
	return candidates
}

// appendMatch adds the place of a pattern's first group, if the pattern matches in a part of the text.
func appendMatch(spans []span, p *lazyPattern, text string, part span) []span {
	match := p.get().FindStringSubmatchIndex(part.in(text))
	if match == nil {
		return spans
	}
	return append(spans, span{part.start + match[2], part.start + match[3]})
}

// isTypical reports whether a word is what secrets with such a name usually look like.
func isTypical(word string, n name) bool {
	isSetting := strings.Contains(strings.TrimRight(word, "="), "=")
	if isSetting || strings.HasPrefix(word, "/") || numberedName.matches(word) {
		return false
	}
	if n.certainty <= possible && objectID.matches(word) {
		return false
	}
	length := minLongRandom
	if n.rule == passwordRule {
		length = minRandom
	}
	isRandom := isToken(word) && looksRandom(word, length) && isRandomWord(word) &&
		(holds(word, isDigit) || n.certainty == certain)
	isChosen := n.rule == passwordRule && typicalPassword.matches(word) && looksChosen(word)
	if n.certainty < certain {
		isChosen = isChosen && len(word) >= 7
	}
	return (isRandom || isChosen) && !isStandIn(word)
}
