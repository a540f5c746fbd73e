package claims

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"poolgit/internal/git"
	"poolgit/internal/item"
)

// clues are the parts of a text that the repository could bear out.
type clues struct {
	paths   []string // of the files that it names
	names   []string // code spans, and words that look like code
	banned  []string // the code spans in sentences that forbid something
	numbers []string
	stems   []string // the beginnings of its longer words
}

func cluesOf(doc *item.Doc, files []git.File) *clues {
	c := new(clues)
	byBase := map[string][]string{}
	for _, f := range files {
		byBase[path.Base(f.Path)] = append(byBase[path.Base(f.Path)], f.Path)
	}
	// A file may be named by the end of its path, if no other ends so.
	addPath := func(word string) bool {
		word = cleanPath(word)
		named := slices.DeleteFunc(slices.Clone(byBase[path.Base(word)]), func(name string) bool {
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
	for _, span := range doc.Spans() {
		if span.InBlock || addPath(span.Text) || len(span.Text) < 3 || len(span.Text) > 80 {
			continue
		}
		name := strings.TrimSuffix(span.Text, "()")
		addClue(&c.names, name)
		before, _, _ := strings.Cut(span.Sentence, "`"+span.Text)
		if forbids(strings.ToLower(before)) {
			addClue(&c.banned, name)
		}
	}
	separates := func(r rune) bool { return !inWord(r) && !strings.ContainsRune("./-", r) }
	for word := range strings.FieldsFuncSeq(string(doc.Body), separates) {
		word = strings.TrimRight(word, "./-")
		switch {
		case word == "" || word != strings.ToLower(path.Base(word)) && addPath(word):
		case strings.Contains(word, ".") && addPath(word):
		case unicode.IsDigit(rune(word[0])):
			addClue(&c.numbers, strings.TrimRightFunc(word, func(r rune) bool { return !unicode.IsDigit(r) }))
		case looksLikeCode(word):
			addClue(&c.names, word)
		case len(word) >= 4 && !slices.Contains(strings.Fields(commonWords), strings.ToLower(word)):
			addClue(&c.stems, strings.TrimSuffix(strings.ToLower(word[:min(len(word), 5)]), "s"))
		}
	}
	return c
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
