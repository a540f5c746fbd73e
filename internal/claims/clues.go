package claims

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"poolgit/internal/git"
	"poolgit/internal/item"
)

// briefWords is the length up to which a text is taken to state one fact. In a longer one, an ordinary word
// and a number have nothing to do with each other merely because both occur.
const briefWords = 80

// clues are the parts of a text that the repository could bear out.
type clues struct {
	brief   bool
	paths   []string // of the files that it names
	names   []string // code spans, and words that look like code
	banned  []string // the code spans in sentences that forbid something
	figures []figure
	stems   []string // the beginnings of a brief text's longer words

	byBase map[string][]string // the repository's paths
}

// A figure is a number, and the names that stand near it.
type figure struct {
	number string
	names  []string
}

func cluesOf(doc *item.Doc, files []git.File) *clues {
	prose := string(doc.WithoutCodeBlocks())
	c := &clues{brief: len(strings.Fields(prose)) <= briefWords, byBase: map[string][]string{}}
	for _, f := range files {
		c.byBase[path.Base(f.Path)] = append(c.byBase[path.Base(f.Path)], f.Path)
	}
	for _, span := range doc.Spans() {
		if span.InBlock || c.addPath(span.Text) || len(span.Text) < 3 || len(span.Text) > 80 {
			continue
		}
		name := strings.TrimSuffix(span.Text, "()")
		if !c.brief && !looksLikeCode(name) {
			continue
		}
		addClue(&c.names, name)
		before, _, _ := strings.Cut(span.Sentence, "`"+span.Text)
		if forbids(strings.ToLower(before)) {
			addClue(&c.banned, name)
		}
	}
	if c.brief {
		c.addPassage(prose)
		return c
	}
	for line := range strings.Lines(prose) {
		c.addPassage(line)
	}
	return c
}

// addPath reports whether a word names a file. It may do so by the end of its path, if no other ends so.
func (c *clues) addPath(word string) bool {
	word = cleanPath(word)
	named := slices.DeleteFunc(slices.Clone(c.byBase[path.Base(word)]), func(name string) bool {
		return name != word && !strings.HasSuffix(name, "/"+word)
	})
	if slices.Contains(named, word) {
		named = []string{word}
	}
	if len(named) == 1 {
		addClue(&c.paths, named[0])
	}
	return len(named) > 0
}

// addPassage takes the clues of some words that belong together.
func (c *clues) addPassage(passage string) {
	var names, numbers []string
	separates := func(r rune) bool { return !inWord(r) && !strings.ContainsRune("./-", r) }
	for word := range strings.FieldsFuncSeq(passage, separates) {
		word = strings.TrimRight(word, "./-")
		switch {
		case word == "" || word != strings.ToLower(path.Base(word)) && c.addPath(word):
		case strings.Contains(word, ".") && c.addPath(word):
		case unicode.IsDigit(rune(word[0])):
			addClue(&numbers, strings.TrimRightFunc(word, func(r rune) bool { return !unicode.IsDigit(r) }))
		case looksLikeCode(word) || c.brief && slices.Contains(c.names, word):
			addClue(&c.names, word)
			addClue(&names, word)
		case c.brief && len(word) >= 4 && !slices.Contains(strings.Fields(commonWords), strings.ToLower(word)):
			addClue(&c.stems, strings.TrimSuffix(strings.ToLower(word[:min(len(word), 5)]), "s"))
		}
	}
	for _, number := range numbers {
		if len(c.figures) < maxClues && (c.brief || names != nil) {
			c.figures = append(c.figures, figure{number, names})
		}
	}
}

const commonWords = "this that these those with from than then when must should have after before every never always " +
	"only most least last uses into each does"

func addClue(list *[]string, clue string) {
	if len(*list) < maxClues && strings.TrimSpace(clue) != "" && !slices.Contains(*list, clue) {
		*list = append(*list, clue)
	}
}

// forbids reports whether the words just before a name tell against it.
func forbids(before string) bool {
	words := strings.Fields(before)
	return slices.ContainsFunc(words[max(0, len(words)-3):], func(word string) bool {
		return slices.Contains([]string{"never", "not", "don't", "avoid", "no"}, word)
	})
}

// looksLikeCode reports whether a word has an underscore, or a capital after a small letter.
func looksLikeCode(word string) bool {
	for i := 1; i < len(word)-1; i++ {
		isCapital := word[i] >= 'A' && word[i] <= 'Z'
		afterSmall := word[i-1] >= 'a' && word[i-1] <= 'z'
		if word[i] == '_' || isCapital && afterSmall {
			return true
		}
	}
	return false
}
