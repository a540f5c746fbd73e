package redact

import (
	"bytes"
	"math"
	"slices"
	"strings"
)

// findByShape returns the secrets that the rules find. A rule is compiled only once one of its keywords
// occurs, and applied only near them.
func findByShape(text string, lower []byte) []finding {
	set := rules()
	windows := map[*rule][]span{}
	set.keywords.Walk(lower, func(end, _, keyword int64) bool {
		for _, r := range set.byKeyword[keyword] {
			near := span{max(0, int(end)-r.Reach), min(len(text), int(end)+r.Reach)}
			windows[r] = addWindow(windows[r], near, lower)
		}
		return true
	})
	var found []finding
	for r, spans := range windows {
		for _, window := range spans {
			found = append(found, r.find(text, window)...)
		}
	}
	return found
}

// addWindow widens a window to white space, so that it cuts no secret in two, and joins it to the last
// one if they touch.
func addWindow(windows []span, window span, text []byte) []span {
	const space = " \t\r\n"
	covered := 0
	if len(windows) > 0 {
		covered = windows[len(windows)-1].end
	}
	if window.end <= covered {
		return windows
	}
	if i := bytes.IndexAny(text[window.end:], space); i >= 0 {
		window.end += i
	} else {
		window.end = len(text)
	}
	if window.start > covered {
		window.start = covered + max(0, bytes.LastIndexAny(text[covered:window.start], space))
	}
	if len(windows) == 0 || window.start > covered {
		return append(windows, window)
	}
	windows[len(windows)-1].end = window.end
	return windows
}

// find returns the rule's secrets in one part of a text.
func (r *rule) find(text string, window span) []finding {
	var found []finding
	for window.start < window.end {
		match, secret, ok := r.next(text, window)
		switch {
		case !ok:
			return found
		case r.accepts(secret.in(text), match):
			found = append(found, finding{secret, r.ID})
			window.start = secret.end
		case secret.start > window.start:
			window.start = secret.start // what was taken for a value may be the next name
		default:
			window.start = max(secret.end, window.start+1)
		}
	}
	return found
}

func (r *rule) accepts(secret, match string) bool {
	switch {
	case entropy(secret) <= r.Entropy, strings.Contains(secret, mark):
		return false
	case r.Random && !looksRandom(secret, minLongRandom), r.Literal && isStandIn(secret):
		return false
	}
	return !slices.ContainsFunc(r.Allowlists, func(a *allowlist) bool { return a.allows(secret, match) })
}

// next returns the first match in a window, with the name that it begins in, and the place of its secret.
func (r *rule) next(text string, window span) (match string, secret span, ok bool) {
	groups := r.pattern.get().FindStringSubmatchIndex(window.in(text))
	if groups == nil {
		return "", span{}, false
	}
	group := r.SecretGroup
	for g := 1; group == 0 && 2*g < len(groups); g++ {
		if groups[2*g+1] > groups[2*g] {
			group = g
		}
	}
	secret = span{window.start + groups[2*group], window.start + groups[2*group+1]}
	if text[secret.end-1] == '.' {
		secret.end-- // the end of the sentence
	}
	whole := span{window.start + groups[0], window.start + groups[1]}
	earliest := max(0, whole.start-maxName)
	for whole.start > earliest && inName(text[whole.start-1]) {
		whole.start--
	}
	return whole.in(text), secret, true
}

// entropy returns the Shannon entropy of a text's bytes, in bits for each.
func entropy(text string) (bits float64) {
	var counts [256]int
	for i := range len(text) {
		counts[text[i]]++
	}
	for _, count := range counts {
		if count > 0 {
			share := float64(count) / float64(len(text))
			bits -= share * math.Log2(share)
		}
	}
	return bits
}
