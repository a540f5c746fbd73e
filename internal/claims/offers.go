package claims

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"poolgit/internal/claims/definition"
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/tiers"
)

// Limits on the offers for one text, and on the work of finding them.
const (
	maxOffers    = 4
	maxClues     = 40
	maxFilesRead = 4000
	maxLineBytes = 160
)

// An offer is a claim that is true now. The higher its score, the more of the text it checks.
type offer struct {
	claim item.Claim
	clue  string // only the best offer for each clue is made
	score int
}

// Offer returns a few entries for holds_while that are true in the tree, made from the paths, names and
// numbers in a text. The best come first.
func (t *Tree) Offer(doc *item.Doc) []string {
	files := slices.DeleteFunc(t.Files(tiers.Globs{"**"}), func(f git.File) bool {
		return !f.IsFile() || t.written(f.Path)
	})
	c := cluesOf(doc, files)
	var offers []offer
	for _, name := range c.paths {
		offers = append(offers, offer{item.Claim{Glob: tiers.Literal(name), Verb: item.Exists}, name, 1})
	}
	code := c.worthReading(files)
	seen := map[string]bool{}
	readTexts(t.Archive, code, func(i int, text []byte) {
		for _, o := range c.offersIn(code[i].Path, text) {
			seen[o.clue] = true
			offers = append(offers, o)
		}
	})
	for _, name := range c.banned {
		if extension := commonestExtension(code); !seen[name] && extension != "" {
			offers = append(offers, offer{item.Claim{Glob: "**/*" + extension, Verb: item.Lacks, Text: name}, name, 3})
		}
	}
	return t.bestOffers(offers)
}

// bestOffers returns the best offer for each clue, if it holds.
func (t *Tree) bestOffers(offers []offer) []string {
	slices.SortFunc(offers, func(a, b offer) int {
		return cmp.Or(b.score-a.score, len(a.claim.Glob)-len(b.claim.Glob),
			cmp.Compare(a.claim.String(), b.claim.String()))
	})
	var questions []Question
	taken := map[string]bool{}
	for _, o := range offers {
		_, err := item.ParseClaim(o.claim.String())
		implied := o.claim.Verb == item.Exists && taken[o.claim.Glob]
		if err == nil && !taken[o.clue] && !taken[o.claim.String()] && !implied && len(questions) < maxOffers {
			taken[o.clue] = true
			taken[o.claim.String()] = true
			taken[o.claim.Glob] = true
			questions = append(questions, Question{Entry: o.claim.String()})
		}
	}
	var entries []string
	for _, v := range t.Judge(questions, nil) {
		if v.Lapse() == nil {
			entries = append(entries, v.Entry)
		}
	}
	return entries
}

// worthReading returns the files that the text names, and then code and settings, the shallowest first.
func (c *clues) worthReading(files []git.File) []git.File {
	rank := func(f git.File) int {
		if slices.Contains(c.paths, f.Path) {
			return -1
		}
		return strings.Count(f.Path, "/")
	}
	code := slices.DeleteFunc(slices.Clone(files), func(f git.File) bool {
		isCode := definition.Known(f.Path) && !item.Markdown(f.Path) && !strings.Contains(path.Base(f.Path), "lock.")
		return rank(f) >= 0 && (!isCode || len(c.names)+len(c.numbers) == 0)
	})
	slices.SortStableFunc(code, func(a, b git.File) int { return rank(a) - rank(b) })
	return code[:min(len(code), maxFilesRead)]
}

// offersIn returns the best offer that a file gives for each name and number.
func (c *clues) offersIn(name string, text []byte) []offer {
	bonus := 0
	if slices.Contains(c.paths, name) {
		bonus = 4
	} else if strings.Contains(strings.ToLower(name), "test") {
		bonus = -1
	}
	var offers []offer
	for _, clue := range slices.Concat(c.names, c.numbers) {
		p := phraseOf(clue)
		if p.lineIn(text) == 0 {
			continue
		}
		best := offer{clue: clue}
		for line := range bytes.Lines(text) {
			if len(line) > maxLineBytes || p.lineIn(line) == 0 {
				continue
			}
			if quoted, score := c.quote(string(line), clue); score > best.score {
				best.claim = item.Claim{Glob: tiers.Literal(name), Verb: item.Has, Text: quoted}
				best.score = score
			}
		}
		if best.score > 0 {
			best.score += bonus
			offers = append(offers, best)
		}
	}
	return offers
}

// quote returns the part of a line that bears out a clue, and how well it does.
func (c *clues) quote(line, clue string) (string, int) {
	words := strings.Fields(line)
	holds := func(clues []string) func(string) bool {
		return func(word string) bool {
			return slices.ContainsFunc(clues, func(clue string) bool { return phraseOf(clue).lineIn([]byte(word)) > 0 })
		}
	}
	if strings.ContainsAny(words[0][:1], "/*") || words[0] == "#" { // A comment proves nothing.
		return "", 0
	}
	isName := slices.Contains(c.names, clue)
	subject := slices.IndexFunc(words, holds([]string{clue}))
	numbers := c.numbers
	if !isName {
		subject = slices.IndexFunc(words, c.related)
		numbers = []string{clue}
	}
	if subject >= 0 {
		if n := slices.IndexFunc(words[subject:], holds(numbers)); n >= 0 && n <= 4 {
			end := subject + n + 1
			if end+1 < len(words) && words[end] == "*" { // The number has a unit.
				end += 2
			}
			quoted := strings.TrimRight(strings.Join(words[subject:end], " "), ",;")
			if isName {
				return quoted, 8
			}
			return quoted, 4 + strings.Count(quoted, "=") + strings.Count(quoted, ":")
		}
	}
	switch keywords := strings.Fields("func def fn class type function const struct interface enum"); {
	case !isName:
		return "", 0
	case subject > 0 && slices.Contains(keywords, words[subject-1]) && strings.HasPrefix(words[subject], clue):
		return words[subject-1] + " " + clue, 5
	}
	return clue, 2
}

// related reports whether a word of code holds one of the text's words, as tokenTTL holds "tokens".
func (c *clues) related(word string) bool {
	word = strings.ToLower(word)
	named := strings.IndexFunc(word, unicode.IsLetter) >= 0
	return named && slices.ContainsFunc(c.stems, func(stem string) bool { return strings.Contains(word, stem) })
}

func commonestExtension(files []git.File) string {
	counts := map[string]int{}
	best := ""
	for _, f := range files {
		extension := path.Ext(f.Path)
		if !slices.Contains([]string{"", ".json", ".yaml", ".yml", ".toml"}, extension) {
			counts[extension]++
		}
		if counts[extension] > counts[best] {
			best = extension
		}
	}
	return best
}
