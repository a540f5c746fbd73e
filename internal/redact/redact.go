// Package redact takes secrets out of text before it enters the pool. It applies
// the default rules of gitleaks, and a few more for what conversations hold.
//
// It changes nothing but the secrets. No comment in the text turns it off.
// Nothing is loaded before the first use, and a rule is compiled only once one
// of its keywords occurs.
package redact

import (
	"bytes"
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// mark begins what stands in a secret's place. With the rule's name in
// parentheses, it is plain text to YAML, JSON and Markdown alike.
const mark = "REDACTED"

// distinctive is the length from which a secret is also removed where no rule sees it.
const distinctive = 16

// A span is a part of a text.
type span struct{ start, end int }

// A finding is a secret and the rule that found it.
type finding struct {
	span
	rule string
}

// All replaces each secret in the texts by REDACTED(rule), and returns how many
// there were. A secret that is found in one text is removed from all.
func All(texts ...*string) (secrets int) {
	known := map[string]string{}
	for _, text := range texts {
		var found []finding
		bare := unescaped(*text)
		for r, windows := range candidates(bare) {
			for _, w := range windows {
				found = append(found, r.find(bare, w)...)
			}
		}
		secrets += replace(text, found, known)
	}
	if len(known) == 0 {
		return secrets
	}
	var pairs []string
	for _, secret := range slices.Backward(slices.Sorted(maps.Keys(known))) { // the longer of two that begin alike comes first
		pairs = append(pairs, secret, known[secret])
	}
	replacer := strings.NewReplacer(pairs...)
	for _, text := range texts {
		secrets -= strings.Count(*text, mark)
		*text = replacer.Replace(*text)
		secrets += strings.Count(*text, mark)
	}
	return secrets
}

var colours = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:\x1b|\\x1b|\\u001b)\[[0-9;]*m`) })

// unescaped returns text with JSON's escapes and a terminal's colours made blank,
// since they would hide where a secret begins. Every byte keeps its place.
func unescaped(text string) string {
	if strings.Contains(text, "\x1b[") || strings.Contains(text, "1b[") {
		text = colours().ReplaceAllStringFunc(text, func(code string) string { return strings.Repeat(" ", len(code)) })
	}
	if !strings.Contains(text, `\`) {
		return text
	}
	return strings.NewReplacer(`\\`, `\\`, `\n`, " \n", `\r`, "  ", `\t`, "  ", `\"`, "  ").Replace(text)
}

// candidates returns, for each rule, the parts of the text around its keywords.
// They end at white space, so that none cuts a secret in two.
func candidates(text string) map[*rule][]span {
	set := rules()
	lower := []byte(text)
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] += 'a' - 'A'
		}
	}
	const space = " \t\r\n"
	windows := map[*rule][]span{}
	set.keywords.Walk(lower, func(end, _, keyword int64) bool {
		for _, r := range set.byKeyword[keyword] {
			list, last := windows[r], span{}
			if len(list) > 0 {
				last = list[len(list)-1]
			}
			from, to := max(0, int(end)-r.reach), min(len(text), int(end)+r.reach)
			if to <= last.end {
				continue
			}
			if i := bytes.IndexAny(lower[to:], space); i >= 0 {
				to += i
			} else {
				to = len(text)
			}
			if from > last.end {
				from = last.end + max(0, bytes.LastIndexAny(lower[last.end:from], space))
			}
			if len(list) > 0 && from <= last.end {
				list[len(list)-1].end = to
			} else {
				windows[r] = append(list, span{from, to})
			}
		}
		return true
	})
	return windows
}

// replace puts a mark in place of each finding, and adds the distinctive secrets
// to known. It returns their number, in which findings that overlap count as one.
func replace(text *string, found []finding, known map[string]string) (secrets int) {
	if len(found) == 0 {
		return 0
	}
	slices.SortFunc(found, func(a, b finding) int {
		return cmp.Or(a.start-b.start, b.end-a.end, vagueness(a.rule)-vagueness(b.rule), cmp.Compare(a.rule, b.rule))
	})
	var out strings.Builder
	old, done := *text, 0
	for _, f := range found {
		if f.start >= done {
			standIn := mark + "(" + f.rule + ")"
			out.WriteString(old[done:f.start] + standIn)
			secrets++
			if f.end-f.start >= distinctive {
				known[old[f.start:f.end]] = standIn
			}
		}
		done = max(done, f.end)
	}
	out.WriteString(old[done:])
	*text = out.String()
	return secrets
}

// vagueness lets a rule for one kind of secret name it before the rule for any kind.
func vagueness(rule string) int { return strings.Count(rule, "generic") }
