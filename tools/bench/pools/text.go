package pools

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path"
	"strings"
)

// An author writes the items' texts: made-up words with the frequencies of a
// natural language, or else real documents in turn.
type author struct {
	random     *rand.Rand
	rank       *rand.Zipf
	vocabulary []string
	documents  []string
	next       int
}

func newAuthor(random *rand.Rand, documents []string) *author {
	const size, consonants, vowels = 50_000, "bcdfghklmnprstvw", "aeiou"
	a := &author{random: random, rank: rand.NewZipf(random, 1.01, 1, size-1), documents: documents}
	for range size {
		var word []byte
		for range 2 + random.IntN(3) {
			word = append(word, consonants[random.IntN(len(consonants))], vowels[random.IntN(len(vowels))])
		}
		a.vocabulary = append(a.vocabulary, string(word))
	}
	for i, term := range Terms {
		a.vocabulary[250<<i] = term
	}
	return a
}

func (a *author) words(count int) string {
	words := make([]string, count)
	for i := range words {
		words[i] = a.vocabulary[a.rank.Uint64()]
	}
	return strings.Join(words, " ")
}

// note returns a document; a made-up one has about 4 kB.
func (a *author) note() string {
	a.next++
	if a.documents != nil {
		return a.documents[a.next%len(a.documents)]
	}
	var text strings.Builder
	fmt.Fprintf(&text, "# %s\n", a.words(4))
	for range 2 + a.random.IntN(7) {
		fmt.Fprintf(&text, "\n## %s\n\n%s.\n%s.\n\n- %s\n", a.words(2), a.words(45), a.words(45), a.words(15))
	}
	return text.String()
}

// readDocuments returns the texts of the Markdown files below a folder.
func readDocuments(dir string) ([]string, error) {
	var documents []string
	files := os.DirFS(dir)
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || path.Ext(name) != ".md" {
			return err
		}
		text, err := fs.ReadFile(files, name)
		documents = append(documents, string(text)+"\n")
		return err
	})
	if err == nil && len(documents) < 10 {
		err = fmt.Errorf("%s holds fewer than 10 Markdown files", dir)
	}
	return documents, err
}
