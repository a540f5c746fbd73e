package redact

import (
	"cmp"
	_ "embed" // for extra.toml
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	ahocorasick "github.com/BobuSumisu/aho-corasick"
	"github.com/pelletier/go-toml/v2"
	"github.com/zricethezav/gitleaks/v8/config"
)

//go:embed extra.toml
var extraRules string

// Parts that many of gitleaks' expressions share, and what is put in their place.
const (
	// The name before a keyword makes matching many times slower, and never decides a match.
	namePrefix = `[\w.-]{0,50}?`
	// In code a secret ends at a quote or a space. In prose it also ends at punctuation.
	codeEnd  = `(?:[\x60'"\s;]|\\[nr]|$)`
	proseEnd = `(?:[\x60'"\s;,)\]}<>&*|\\]|[^\x00-\x7f]|[.:!?](?:\s|$)|$)`
)

// A rule finds one kind of secret. Its exported fields are those of gitleaks' configuration.
type rule struct {
	ID          string
	Regex       string
	SecretGroup int
	Entropy     float64
	Keywords    []string
	Allowlists  []*allowlist

	reach   int // how far from a keyword a secret may begin, in bytes
	pattern func() *regexp.Regexp
}

// An allowlist names what only looks like a secret.
type allowlist struct {
	Condition   string
	RegexTarget string
	Regexes     []string
	Stopwords   []string

	once    sync.Once
	pattern *regexp.Regexp
}

type ruleSet struct {
	all       []*rule
	keywords  *ahocorasick.Trie
	byKeyword [][]*rule // by the trie's number for a keyword
}

var rules = sync.OnceValue(func() (set ruleSet) {
	var file struct {
		Allowlist *allowlist
		Rules     []*rule
	}
	if err := toml.Unmarshal([]byte(config.DefaultConfig+extraRules), &file); err != nil {
		panic(err) // both are part of the program
	}
	reaches := map[string]int{
		"private-key": 64 << 10, "private-key-start": 64 << 10, "cookie-header": 4096, "curl-auth-header": 2048, "curl-auth-user": 2048,
		"kubernetes-secret-yaml": 512, "password-option": 256,
	}
	builder, numbers := ahocorasick.NewTrieBuilder(), map[string]int{}
	set.all = slices.DeleteFunc(file.Rules, func(r *rule) bool { return r.Regex == "" })
	for _, r := range set.all {
		r.reach, r.Allowlists = cmp.Or(reaches[r.ID], 64), append(r.Allowlists, file.Allowlist)
		r.pattern = sync.OnceValue(func() *regexp.Regexp {
			return regexp.MustCompile(strings.NewReplacer(namePrefix, "", codeEnd, proseEnd).Replace(r.Regex))
		})
		for _, keyword := range r.Keywords {
			if _, seen := numbers[keyword]; !seen {
				numbers[keyword], set.byKeyword = len(set.byKeyword), append(set.byKeyword, nil)
				builder.AddString(keyword)
			}
			set.byKeyword[numbers[keyword]] = append(set.byKeyword[numbers[keyword]], r)
		}
	}
	set.keywords = builder.Build()
	return set
})

// find returns the rule's secrets in one part of a text.
func (r *rule) find(text string, window span) (found []finding) {
	for {
		match, place, ok := r.next(text, window)
		if !ok {
			return found
		}
		secret := text[place.start:place.end]
		allowed := func(a *allowlist) bool { return a.allows(secret, match) }
		switch {
		case entropy(secret) > r.Entropy && !strings.Contains(secret, mark) && !slices.ContainsFunc(r.Allowlists, allowed):
			found, window.start = append(found, finding{place, r.ID}), place.end
		case place.start > window.start:
			window.start = place.start // what was taken for a value may be the next name
		default:
			window.start = max(place.end, window.start+1)
		}
	}
}

// next returns the first match in a window, with the name that it begins in, and the place of its secret.
func (r *rule) next(text string, window span) (match string, secret span, ok bool) {
	groups := r.pattern().FindStringSubmatchIndex(text[window.start:window.end])
	if groups == nil {
		return "", span{}, false
	}
	group := r.SecretGroup
	for g := 1; group == 0 && 2*g < len(groups); g++ {
		if groups[2*g+1] > groups[2*g] {
			group = g
		}
	}
	start := window.start + groups[0]
	lead := text[max(0, start-50):start]
	start -= len(lead) - len(strings.TrimRightFunc(lead, inName))
	secret = span{window.start + groups[2*group], window.start + groups[2*group+1]}
	if text[secret.end-1] == '.' {
		secret.end-- // the end of the sentence
	}
	return text[start : window.start+groups[1]], secret, true
}

func inName(c rune) bool {
	return c == '_' || c == '.' || c == '-' || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}

// allows reports whether the list excuses a match. Captured text has no file
// name, so a list that also asks for one excuses nothing; nor does the rest of a line.
func (a *allowlist) allows(secret, match string) bool {
	if a.Condition != "" || a.RegexTarget == "line" {
		return false
	}
	a.once.Do(func() {
		if a.Regexes != nil {
			a.pattern = regexp.MustCompile("(?:" + strings.Join(a.Regexes, ")|(?:") + ")")
		}
	})
	if a.RegexTarget != "match" {
		match = secret
	}
	lower := strings.ToLower(secret)
	return a.pattern != nil && a.pattern.MatchString(match) ||
		slices.ContainsFunc(a.Stopwords, func(word string) bool { return strings.Contains(lower, word) })
}

// entropy returns the Shannon entropy of a text's bytes, in bits for each.
func entropy(text string) (bits float64) {
	var counts [256]int
	for i := range len(text) {
		counts[text[i]]++
	}
	for _, count := range counts {
		if share := float64(count) / float64(len(text)); count > 0 {
			bits -= share * math.Log2(share)
		}
	}
	return bits
}
