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
	hints := "pass pw pswd pasword psk pin secret token key cred auth api access salt pepper sig session " +
		"bearer mnemonic _pat seed jwt hmac login" + foreignPasswords + foreignSecrets
	return ahocorasick.NewTrieBuilder().AddStrings(strings.Fields(hints)).Build()
})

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
	if slices.Contains(words, "session") && !strings.HasPrefix(text[whole.end:], "=") {
		// Outside a cookie or a variable, what follows "session" is its id.
		words = slices.DeleteFunc(words, func(word string) bool { return word == "session" })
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
