package redact

import (
	"cmp"
	_ "embed" // for extra.toml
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

// replacedRules are gitleaks' rules for any value beside a name, whose work findByName does.
const replacedRules = " generic-api-key hashicorp-tf-password "

// A rule finds one kind of secret by its shape. Its exported fields are read from TOML.
type rule struct {
	ID          string
	Regex       string
	SecretGroup int
	Entropy     float64
	Keywords    []string
	Allowlists  []*allowlist

	// extra.toml explains these three.
	Reach   int
	Random  bool
	Literal bool

	pattern *lazyPattern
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

var rules = sync.OnceValue(loadRules)

// loadRules reads gitleaks' default rules and ours. Of gitleaks only that one text is used. It lies in a package
// that imports viper and a logger, and Go embeds no file of another module, so the only lighter way would be
// a copy, which would miss the rules that gitleaks adds.
func loadRules() ruleSet {
	var file struct {
		Allowlist *allowlist
		Rules     []*rule
	}
	if err := toml.Unmarshal([]byte(config.DefaultConfig+extraRules), &file); err != nil {
		panic(err) // both texts are part of the program
	}
	var set ruleSet
	set.all = slices.DeleteFunc(file.Rules, func(r *rule) bool { return r.Regex == "" || listed(replacedRules, r.ID) })

	adapt := strings.NewReplacer(namePrefix, "", codeEnd, proseEnd)
	builder := ahocorasick.NewTrieBuilder()
	numbers := map[string]int{}
	for _, r := range set.all {
		r.Reach = cmp.Or(r.Reach, reachOf(r.ID))
		r.Allowlists = append(r.Allowlists, file.Allowlist)
		r.pattern = pattern(adapt.Replace(r.Regex))
		for _, keyword := range r.Keywords {
			number, seen := numbers[keyword]
			if !seen {
				number = len(set.byKeyword)
				numbers[keyword] = number
				set.byKeyword = append(set.byKeyword, nil)
				builder.AddString(keyword)
			}
			set.byKeyword[number] = append(set.byKeyword[number], r)
		}
	}
	set.keywords = builder.Build()
	return set
}

// reachOf returns how many bytes a match of one of gitleaks' rules may extend from its keyword.
func reachOf(id string) int {
	switch id {
	case privateKeyRule:
		return 64 << 10
	case "curl-auth-header", "curl-auth-user":
		return 2048
	case "kubernetes-secret-yaml":
		return 512
	}
	return 64
}

// allows reports whether the list excuses a match. Captured text has no file name, so a list that also
// asks for one excuses nothing. Nor does a list that looks at the rest of the line.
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
