package claims

import (
	"bytes"
	"cmp"
	"iter"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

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
		// Adopting moves a surface, so its path would not last.
		if !t.Policy.Place(name).Surface {
			claim := item.Claim{Glob: tiers.Literal(name), Verb: item.Exists}
			offers = append(offers, offer{claim, name, scoreExists})
		}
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
			claim := item.Claim{Glob: "**/*" + extension, Verb: item.Lacks, Text: name}
			offers = append(offers, offer{claim, name, scoreLacks})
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
// Prose and lock files prove nothing, and a test only if the text names it.
func (c *clues) worthReading(files []git.File) []git.File {
	rank := func(f git.File) int {
		if slices.Contains(c.paths, f.Path) {
			return -1
		}
		return strings.Count(f.Path, "/")
	}
	code := slices.DeleteFunc(slices.Clone(files), func(f git.File) bool {
		if item.Markdown(f.Path) || lockFile().MatchString(f.Path) || len(c.names)+len(c.figures) == 0 {
			return true
		}
		return rank(f) >= 0 && (!definition.Known(f.Path) || testFile().MatchString(f.Path))
	})
	slices.SortStableFunc(code, func(a, b git.File) int { return rank(a) - rank(b) })
	return code[:min(len(code), maxFilesRead)]
}

var (
	lockFile = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[-.]lock(?:\.\w+)?$|\.sum$`) })
	testFile = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:^|[-_./])(?:tests?|testdata|specs?|fixtures|examples?|vendor)[-_./]|Tests?[./]`)
	})
)

// What an offer scores, by what it checks.
const (
	scoreExists = 1 + iota
	scoreMention
	scoreLacks
	scoreDefinition
	scoreRelatedSetting
	scoreNamedSetting

	bonusNamedFile = 4
)

// offersIn returns the offers that a file gives for the names and the numbers.
func (c *clues) offersIn(file string, text []byte) []offer {
	var offers []offer
	add := func(quoted, clue string, score int) {
		if slices.Contains(c.paths, file) {
			score += bonusNamedFile
		}
		offers = append(offers, offer{item.Claim{Glob: tiers.Literal(file), Verb: item.Has, Text: quoted}, clue, score})
	}
	for _, name := range c.names {
		for line := range codeLinesWith(text, name) {
			if words := defines(line, name); words != "" {
				add(words, name, scoreDefinition)
			} else if c.brief && phraseOf(name).lineIn([]byte(line)) > 0 {
				add(name, name, scoreMention)
			}
		}
	}
	for _, f := range c.figures {
		for line := range codeLinesWith(text, f.number) {
			for _, s := range settingsIn(line) {
				switch {
				case s.number != f.number:
				case slices.Contains(f.names, s.name):
					add(s.text, s.name, scoreNamedSetting)
				case c.related(s.name):
					add(s.text, f.number, scoreRelatedSetting)
				}
			}
		}
	}
	return offers
}

// codeLinesWith yields the lines that have a string, less the comments and those too long to be written by hand.
func codeLinesWith(text []byte, part string) iter.Seq[string] {
	return func(yield func(string) bool) {
		if !bytes.Contains(text, []byte(part)) {
			return
		}
		for line := range strings.Lines(string(text)) {
			if len(line) <= maxLineBytes && strings.Contains(line, part) && !isComment(line) && !yield(line) {
				return
			}
		}
	}
}

// related reports whether a name holds one of the text's words, as tokenTTL holds "tokens".
func (c *clues) related(name string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc(c.stems, func(stem string) bool { return strings.Contains(name, stem) })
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
