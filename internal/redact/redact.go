// Package redact takes secrets out of text before it enters the pool.
//
// A secret is found in one of three ways: by the name that stands beside it, by
// its own shape, or as a line of a private key. Nothing but the secrets changes,
// and no comment in the text turns redaction off. Nothing is loaded before the
// first use.
package redact

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// mark begins what stands in a secret's place. With the rule's name in
// parentheses, it is plain text to YAML, JSON and Markdown alike.
const mark = "REDACTED"

// A span is a part of a text.
type span struct{ start, end int }

func (s span) in(text string) string { return text[s.start:s.end] }

// A finding is a secret and the rule that found it.
type finding struct {
	span
	rule string
}

// All replaces each secret in the texts by REDACTED(rule), and returns how many
// there were. A secret that is found in one text is removed from all of them.
func All(texts ...*string) (secrets int) {
	standIns := map[string]string{}
	for _, text := range texts {
		secrets += replace(text, find(*text), standIns)
	}
	if len(standIns) == 0 {
		return secrets
	}
	// In reverse order, the longer of two secrets that begin alike is tried first.
	var pairs []string
	for _, secret := range slices.Backward(slices.Sorted(maps.Keys(standIns))) {
		pairs = append(pairs, secret, standIns[secret])
	}
	replacer := strings.NewReplacer(pairs...)
	for _, text := range texts {
		before := strings.Count(*text, mark)
		*text = replacer.Replace(*text)
		secrets += strings.Count(*text, mark) - before
	}
	return secrets
}

// find returns the secrets of a text. They are in no order, and may overlap.
func find(original string) []finding {
	decoded := decode(original)
	text := decoded.text
	lower := lowerASCII(text)

	found := slices.Concat(findByName(text, lower), findByShape(text, lower), findKeyLines(text))
	for i := range found {
		found[i].span = decoded.original(found[i].span)
	}
	return found
}

// lowerASCII lowers the letters A to Z, so every byte keeps its offset.
func lowerASCII(text string) []byte {
	lower := []byte(text)
	for i, c := range lower {
		if isUpper(c) {
			lower[i] += 'a' - 'A'
		}
	}
	return lower
}

// replace puts a mark in place of each finding and returns their number, in which findings that overlap count
// as one. The secrets that are worth looking for elsewhere are added to standIns, each with its mark.
func replace(text *string, found []finding, standIns map[string]string) (secrets int) {
	if len(found) == 0 {
		return 0
	}
	slices.SortFunc(found, func(a, b finding) int {
		return cmp.Or(a.start-b.start, b.end-a.end, vagueness(a.rule)-vagueness(b.rule), cmp.Compare(a.rule, b.rule))
	})
	var out strings.Builder
	done := 0
	for _, f := range found {
		if f.start >= done {
			standIn := mark + "(" + f.rule + ")"
			out.WriteString((*text)[done:f.start])
			out.WriteString(standIn)
			secrets++
			if secret := f.in(*text); isDistinctive(secret) {
				standIns[secret] = standIn
			}
		}
		done = max(done, f.end)
	}
	out.WriteString((*text)[done:])
	*text = out.String()
	return secrets
}

// vagueness lets a rule for one kind of secret name it before a rule for any kind.
func vagueness(rule string) int {
	if rule == secretRule || rule == passwordRule {
		return 1
	}
	return 0
}
