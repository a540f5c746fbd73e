package redact

import "strings"

// A link is what joins a name to its value.
type link struct {
	kind linkKind
	end  int // the offset at which the value begins
}

type linkKind int

const (
	assignment linkKind = iota // name=value, with no space: the value is literal
	setting                    // name: value, or name = value: a bare value may be a variable
	argument                   // set("name", "value"): only a quoted value is literal
	element                    // <name>value</name>
	mention                    // the name is value: most often this is only a sentence
)

// Parts of the patterns below.
const (
	// nameEnd closes the quotes, brackets and emphasis around a name.
	nameEnd = "^[\"'`*_]{0,3}(?:\\]|\\[\\d*\\])?"
	// aside is a remark between a label and its colon.
	aside = `(?: \d{1,2}| ?[(\[][\w .@*-]{1,40}[)\]]|</\w+>)?\**`
	// typeName is the type in a declaration.
	typeName = `(?:[ \t]*:[ \t]*[&\w'\[\]| ?]{1,30}?| string| As String)`
)

// linkPatterns are tried in order on the text that follows a name.
var linkPatterns = []struct {
	kind    linkKind
	pattern *lazyPattern
}{
	// The name and the value are two fields of one record.
	{setting, pattern(`^["']?,?(?:\s*["']?(?i:type|description)["']?[:=] ?(?:"[^"\n]*"|.*),?)?` +
		`(?:\s*|[ \t\r]*\n\S{1,60}[ \t]+)` +
		`["']?(?i:(?:parameter)?value)["']?[ \t]*[:=][ \t]*(?:[|>][+-]?\r?\n[ \t]+)?`)},
	{argument, pattern(`^"[ \t]*\{[^{}]*?\bdefault[ \t]*=[ \t]*`)},
	{element, pattern(`^(?:["']?|</[\w-]+>\s*<(?:string|dd|[\w-]*[Vv]alue))>(?:<!\[CDATA\[)?`)},
	{argument, pattern(nameEnd + `(?:\)?[ \t]*(?:\|\||\?\?|\bor\b|[!=]==?)[ \t]*|\(|` + typeName + `[ \t]+=[ \t]*)`)},
	{argument, pattern(`^["'],[ \t]*`)},
	{argument, pattern(`^(?i: for \S+ =[ \t]*| by )`)},
	{setting, pattern(nameEnd + `[ \t]*[:=][ \t]*[|>][+-]?\r?\n[ \t]+`)},
	{assignment, pattern(`^(?::-|:?=)(?:[^>\s]|>\S)`)},
	{setting, pattern(nameEnd + aside + `[ \t]*(?:=>[ \t]|[:?]?=>?|<-|:|：|＝)(?:(?:\*\*?|__?) |\*\*|</\w+>)?[ \t]*`)},
	{mention, pattern(nameEnd + `(?: (?:is \w+ )?(?:for|of|on|in)(?: [\w.@'-]+){1,5}?(?::| is| was| to)|` +
		`(?: (?:is|was|has been|set|changed|reset|now|still|to))+:?|[ \t]*(?:\||->|→|-|—)| --(?:body|value))?[ \t]+`)},
	{mention, pattern(`^[ \t]*(?:は|が|を|是|为)[ \t、「]*`)},
}

// maxLink is the length in bytes of the longest link.
const maxLink = 160

var (
	// lineBreak leads to a value that has a line to itself, perhaps in a block of code.
	lineBreak = pattern("^\\\\?\\r?\\n\\s*(?:```\\w*\\s+)?")
	loneValue = pattern(`^[^\s=]*=*["']?[;,]?[ \t\r]*$`)
	// directive matches what stands before a name whose value follows after nothing but a space.
	directive = pattern(`(?:^|\n)[ \t]*(?:ENV|setenv|setx|set(?: -\w+)?) $`)
)

// linkAfter returns the link that follows a name, if one does.
func linkAfter(text string, n name) (link, bool) {
	rest := text[n.end:min(len(text), n.end+maxLink)]
	if strings.HasPrefix(rest, "::") || strings.HasPrefix(rest, "://") {
		return link{}, false
	}
	for _, candidate := range linkPatterns {
		match := candidate.pattern.find(rest)
		l := link{candidate.kind, n.end + len(match)}
		switch {
		case match == "":
			continue
		case l.kind == assignment:
			l.end = n.end + strings.IndexAny(match, "=-") + 1
		case l.kind == argument && strings.Contains(match, ",") && !followsParenthesis(text, n):
			return link{mention, l.end}, n.certainty == certain // two neighbours in a list
		case l.kind == mention && strings.TrimSpace(match) == "" && takesNextWord(text, n):
			l.kind = assignment
		case l.kind == mention && strings.HasSuffix(match, ": "):
			l.kind = setting
		}
		if !lineBreak.matches(rest[len(match):]) {
			return l, true
		}
		below, found := linkBelow(text, l.end)
		if found && l.kind != mention && quotedLength(lineFrom(text, below.end)) > 0 {
			below.kind = argument
		}
		return below, found
	}
	return linkBelow(text, n.end)
}

// linkBelow returns the link from the end of a line, such as a heading or a label, to a value below it.
func linkBelow(text string, at int) (link, bool) {
	gap := lineBreak.find(text[at:min(len(text), at+maxLink)])
	at += len(gap)
	return link{mention, at}, gap != "" && loneValue.matches(lineFrom(text, at))
}

// takesNextWord reports whether a name is a program's option, or a directive such as requirepass.
func takesNextWord(text string, n name) bool {
	before := text[max(0, n.start-maxName):n.start]
	return text[n.start] == '-' || listed(passwordDirectives, n.in(text)) || directive.matches(before)
}

// followsParenthesis reports whether a quoted name is the first argument of a call.
func followsParenthesis(text string, n name) bool {
	before := strings.TrimRight(text[max(0, n.start-4):n.start], `"' `)
	return strings.HasSuffix(before, "(")
}
