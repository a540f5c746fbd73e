package redact

import "strings"

// harmlessWords stand where a secret could, and say that there is none or what kind it is.
const harmlessWords = " true false yes null nil none undefined empty unset required optional string str text bytes " +
	"bool boolean int number object any varchar password passwd pass pwd secret token key apikey value username " +
	"user email name hidden masked redacted filtered todo tbd n/a enabled disabled off write read inherit " +
	"default same unchanged incorrect invalid wrong missing expired include omit same-origin bearer basic "

// sentenceWords show that several words are a message or a description.
const sentenceWords = " the a an to of for is are be not no if or and in with your must should can when that this " +
	"password passwords passphrase secret key token string required optional enter invalid flag option argument "

var (
	plainWords = pattern(`^[\pL\d]+(?:[ -][\pL\d]+)+!?$`)

	// reference matches what fetches or masks a value, whatever the letters in it.
	reference = pattern(`^(?:\$\{?[A-Z_][A-Z0-9_]*\}?$|\$\{?\d\}?$|\$?\{\{|\$\{[A-Za-z_][\w.]*(?:\}$|:[-=?]|$)|` +
		`%[A-Z_]+%$|%[-+#]?[a-z]$|-?0x[[:xdigit:]]{1,8}$|` +
		`\{\w?\}$|[*xX•.#_-]+$|(?:[a-z][a-z0-9+]+://|arn:aws)|ENC[\[(]|![A-Z][a-z]+$|!vault$)|` +
		`\*{4}|[xX]{5}|\.\.\.$|…`)
	// placeholder matches what a reader or a program is to fill in, and places. A random value can match too.
	placeholder = pattern(`(?i)^(?:[$%#@]?[{(<\[].*[})>\]]s?$|[$#]\{|\$\(|<[a-z%]|\$[a-z_][\w:.>-]*$|` +
		`[~.]{0,2}/[\w.]|[a-z]:\\|--?[a-z-]+$|__\w+__$|\d?>[/&])|` +
		`your|placeholder|(?:^|[_-])(?:here|example|insert|replace)(?:$|[_-])|\$\{|\{\w+\}|` +
		`\.(?:pem|key|json|txt|ya?ml|p12|crt|go|py|js|ts|md)$`)
	// variable matches the name of an environment variable that holds a secret.
	variable = pattern(`^[A-Z][A-Z0-9_]*_(?:PASSWORD|PASS|SECRET|TOKEN|KEY)$`)

	// call matches the start of a call or of a look-up.
	call = pattern(`^[&*!]?(?:[A-Za-z_][a-z_]*(?:[A-Z][a-z_]+)*\d*(?:\.|::|->))*` +
		`[A-Za-z_]\w*(?:!\(\w*$|[(\[](?:$|["']|[\w.]*[)\]]$))`)
	// expression matches the start of other code.
	expression = pattern(`^[&*!(@:]*(?:[A-Za-z_$][\w$]*(?:[?!]?\.[A-Za-z_(]|::|->|[(\[{<])|` +
		`\[\w*\]|[{(\[]|[&*@:][A-Za-z_]+$)`)
	// plainCode matches a whole chain of members, calls and look-ups, as far as its first space.
	plainCode = pattern(`^[&*!(@:$]*\w*(?:(?:[?!]?\.|::|->)[A-Za-z_]\w*|` +
		`[(\[{](?:[\w.,:&*]*[)\]}]+|["'].*|[\w.]*$))*$`)
	// variableName matches the words that are more often a variable or a type than a password.
	variableName = pattern(`(?i:pass(?:word|wd|phrase)|secret|token|key|pwd|cred)s?$|` +
		`^[a-z]+(?:_[a-z]+)+$|^[A-Z]+(?:_[A-Z]+)+$|^_|[a-z](?:Str|String|Field|Type|Input|Value|Bytes|Data)$|` +
		`^[^\pL\d]|^\d{1,3}$|^0x[[:xdigit:]]{1,8}$`)
)

// isStandIn reports whether a value only stands in for a secret.
func isStandIn(text string) bool {
	if listed(harmlessWords, strings.ToLower(text)) || reference.matches(text) || variable.matches(text) {
		return true
	}
	isRandom := looksRandom(text, 8) || isScrambled(text) && kindChanges(text) >= max(2, len(text)/4)
	return placeholder.matches(text) && !isRandom
}

// isCall reports whether a value without quotes calls a function or looks something up.
func isCall(v value) bool {
	return v.quote == 0 && call.matches(v.text) && !looksRandom(v.text, minRandom)
}

// isExpression reports whether a value is more like code than like a secret.
func isExpression(v value) bool {
	if !expression.matches(v.text) {
		return false
	}
	return !isScrambled(v.text) || plainCode.matches(v.text) && !looksRandom(v.text, minLongRandom)
}
