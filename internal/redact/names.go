package redact

import (
	"slices"
	"strings"
	"sync"

	ahocorasick "github.com/BobuSumisu/aho-corasick"
)

// The rules under which a value is removed because of its name.
const (
	passwordRule = "password"
	secretRule   = "secret"
)

// A certainty says how sure it is that a secret follows, and so what the value must look like.
type certainty int

const (
	unrelated certainty = iota
	remote              // the value must be long and random
	possible            // it must be random
	likely              // it may also look like a password that a person chose
	certain             // it may look like anything but a placeholder or code
)

// A name is an identifier or a word that may name a secret.
type name struct {
	span
	certainty certainty
	rule      string
}

// nameHints holds a part of every word that can make a name.
var nameHints = sync.OnceValue(func() *ahocorasick.Trie {
	hints := "pass pw psk pin secret token key cred auth api access salt pepper sig session bearer mnemonic " +
		"_pat seed jwt hmac login" + foreignPasswords + foreignSecrets
	return ahocorasick.NewTrieBuilder().AddStrings(strings.Fields(hints)).Build()
})

// The words of names. Each list begins and ends with a space.
const (
	foreignPasswords = " パスワード パスフレーズ 暗証番号 密码 密碼 비밀번호 пароль Пароль " +
		"contraseña senha kennwort wachtwoord "
	foreignSecrets = " キー トークン シークレット 密钥 令牌 "

	// passwordDirectives stand in the configuration of Redis and OpenLDAP.
	passwordDirectives = " requirepass masterauth rootpw bindpw "

	// secretKinds turn a key or a token into a secret for certain.
	secretKinds = " api secret private access auth app client master encryption signing license licence account " +
		"refresh bearer bot admin deploy subscription shared jwt hmac oauth personal webhook "
	// publicKinds say that a key or a token is no secret.
	publicKinds = " public pub publishable primary foreign cache sort partition idempotency row object map hot " +
		"gpg host page next continuation sync csrf xsrf first second last render "
	// These two say that the value is about a secret, as in PASSWORD_FILE or hasPassword.
	aboutWordsAfter = " file path dir url uri endpoint name names id ids arn ref length len size count type field " +
		"header label prompt policy version hint fingerprint format prefix error algorithm method stdin env "
	aboutWordsBefore = " has is no use show hide err error invalid missing forgot require requires min max ask " +
		"existing "
)

// findNames returns the names in a text, in order.
func findNames(text string, lower []byte) []name {
	var names []name
	done := 0
	nameHints().Walk(lower, func(last, size, _ int64) bool {
		hint := span{int(last - size + 1), int(last + 1)}
		if hint.start < done {
			return true
		}
		n := nameAround(text, hint)
		done = n.end
		if n.certainty != unrelated {
			names = append(names, n)
		}
		return true
	})
	return names
}

func inName(c byte) bool { return isAlphanumeric(c) || c == '_' || c == '-' || c == '.' }

// maxName is the length in bytes of the longest name.
const maxName = 100

func nameAround(text string, hint span) name {
	switch word := strings.ToLower(hint.in(text)); {
	case listed(foreignPasswords, word):
		return name{hint, certain, passwordRule}
	case word[0] >= 0x80:
		return name{hint, possible, secretRule}
	}
	whole := hint
	for whole.start > 0 && inName(text[whole.start-1]) {
		whole.start--
	}
	whole.end += runLength(text[hint.end:], inName)
	if whole.end-whole.start > maxName {
		return name{span: whole}
	}
	whole.end = whole.start + len(strings.TrimRight(whole.in(text), "._-"))
	words := splitName(whole.in(text))
	if len(words) == 1 && whole.start > 0 && text[whole.start-1] == ' ' {
		// A label such as "API key" is two words.
		before := text[max(0, whole.start-maxName) : whole.start-1]
		kind := strings.ToLower(before[strings.LastIndexAny(before, " \t\n*`\"'(|")+1:])
		if listed(secretKinds, kind) || listed(publicKinds, kind) {
			words = []string{kind, words[0]}
		}
	}
	if words != nil && words[0] == "passe" && strings.HasSuffix(text[:whole.start], " de ") { // French
		return name{whole, certain, passwordRule}
	}
	if text[whole.start] == '-' && strings.HasSuffix(whole.in(text), "-token") { // a program's option
		return name{whole, certain, secretRule}
	}
	n := name{span: whole}
	n.certainty, n.rule = judgeName(words, !holds(whole.in(text), isLower))
	return n
}

// splitName returns the words of snake_case, kebab-case or camelCase, in lower case and without digits.
func splitName(name string) []string {
	var words []string
	for name != "" {
		size := runLength(name, isUpper)
		if size <= 1 {
			size += runLength(name[size:], isLower)
		} else if runLength(name[size:], isLower) > 1 {
			size-- // the last capital begins the next word, as in APIKey
		}
		if size > 0 {
			words = append(words, strings.ToLower(name[:size]))
		}
		name = name[max(size, 1):]
	}
	return words
}

// judgeName judges a name by the last of its words that speaks of a secret. A name in capitals is
// taken for an environment variable.
func judgeName(words []string, capitals bool) (certainty, string) {
	for i, word := range slices.Backward(words) {
		before := ""
		if i > 0 {
			before = words[i-1]
		}
		level, rule := judgeWord(before, word, capitals)
		switch {
		case level == unrelated && listed(aboutWordsAfter, word):
			return unrelated, ""
		case level == unrelated:
			continue
		case i > 0 && listed(aboutWordsBefore, words[0]):
			level = min(level, possible)
		}
		if i < len(words)-1 { // as in DB_PASSWORD_PROD
			level--
		}
		return level, rule
	}
	return unrelated, ""
}

func judgeWord(before, word string, capitals bool) (certainty, string) {
	endsWith := func(endings ...string) bool {
		return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(word, ending) })
	}
	isVariable := capitals && before != ""
	switch {
	case endsWith("password", "passwd", "passphrase", "passcode", "passwort"),
		listed(passwordDirectives, word), listed(" psk storepass keypass dbpass mnemonic ", word):
		return certain, passwordRule
	case listed(" pass pwd pw pin ", word) && isVariable, listed(" pass pwd ", word) && before != "":
		if listed(publicKinds, before) {
			return unrelated, ""
		}
		return certain, passwordRule
	case word == "pwd" && !capitals:
		return certain, passwordRule
	case listed(" pass pw passwords ", word) && !capitals, word == "pwd":
		return likely, passwordRule
	case endsWith("secret"):
		return certain, secretRule
	case endsWith("key", "keys", "token", "tokens"):
		return judgeKey(before, word, isVariable), secretRule
	case listed(" credential credentials creds ", word):
		return likely, passwordRule
	case word == "secrets", word == "salt" && before != "", listed(" auth pepper pat ", word) && isVariable:
		return likely, secretRule
	case listed(" auth authorization api access salt pepper sig signature session sessionid bearer seed ", word),
		listed(" jwt hmac login ", word):
		return possible, secretRule
	}
	return unrelated, ""
}

// judgeKey judges a word that ends in key or token. Most of those in code belong to maps and parsers.
func judgeKey(before, word string, isVariable bool) certainty {
	word = strings.TrimSuffix(word, "s")
	kind := strings.TrimSuffix(strings.TrimSuffix(word, "key"), "token")
	if kind == "" {
		kind = before
	}
	switch {
	case listed(publicKinds, kind):
		return unrelated
	case listed(secretKinds, kind), isVariable && word == "token":
		return certain
	case isVariable:
		return likely
	}
	return possible
}
