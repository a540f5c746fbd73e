package likeness

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"poolgit/internal/item"
)

// Sentences returns the sentences of a text's prose, each on one line. Headings, code, tables and HTML have none.
func Sentences(doc *item.Doc) []string {
	if doc.Binary || doc.LFS {
		return nil
	}
	var sentences []string
	for _, passage := range doc.Outline() {
		text := strings.TrimSpace(passage.Text)
		if passage.Level == 0 && !passage.Code && !strings.HasPrefix(text, "|") && !strings.HasPrefix(text, "<") {
			sentences = split(sentences, strings.Join(strings.Fields(withoutTargets(text)), " "))
		}
	}
	return sentences
}

// withoutTargets leaves of each inline link only its text.
func withoutTargets(text string) string {
	var kept strings.Builder
	for {
		before, rest, isLink := strings.Cut(text, "](")
		_, after, closed := strings.Cut(rest, ")")
		if !isLink || !closed {
			return kept.String() + text
		}
		open := strings.LastIndexByte(before, '[')
		kept.WriteString(before[:max(open, 0)] + before[open+1:])
		text = after
	}
}

// split appends the sentences of a paragraph to a list.
func split(sentences []string, text string) []string {
	start := 0
	inCode := false
	for i, r := range text {
		end := i + utf8.RuneLen(r)
		switch r {
		case '`':
			inCode = !inCode
			continue
		case '。', '！', '？':
		case '.', '!', '?':
			end = len(text) - len(strings.TrimLeft(text[end:], `*_"')”`))
			if inCode || !strings.HasPrefix(text[end:], " ") || abbreviated(text[start:i]) {
				continue
			}
		default:
			continue
		}
		sentences = append(sentences, strings.TrimSpace(text[start:end]))
		start = end
	}
	if rest := strings.TrimSpace(text[start:]); rest != "" {
		sentences = append(sentences, rest)
	}
	return sentences
}

// abbreviated reports whether the full stop after a text belongs to its last word.
func abbreviated(text string) bool {
	switch strings.ToLower(strings.TrimLeftFunc(text[strings.LastIndexByte(text, ' ')+1:], unicode.IsPunct)) {
	case "e.g", "i.e", "vs", "cf", "approx":
		return true
	}
	return false
}

// The bounds of a sentence that makes one point.
const (
	maxSentenceBytes = 320
	maxWords         = 32
)

// Statements returns the statements that sentences make, and for each the number of its sentence.
// A question makes none, nor does the line that opens a list, nor one that is too short or too long for one point.
func (r *Reader) Statements(sentences []string) (statements []Statement, places []int) {
	for i, sentence := range sentences {
		last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(sentence, "*_"))
		if len(sentence) > maxSentenceBytes || strings.ContainsRune("?？:：", last) {
			continue
		}
		if s := r.Read(sentence); len(s.Words) >= 2 && len(s.Words) <= maxWords {
			statements = append(statements, s)
			places = append(places, i)
		}
	}
	return statements, places
}

// WithoutStance leaves out of a text the words, such as "never" and "must", that rules on any subject have.
func WithoutStance(text string) string {
	words := slices.DeleteFunc(strings.Fields(text), func(word string) bool {
		role := vocabulary()[strings.ToLower(strings.TrimFunc(word, unicode.IsPunct))].role
		return role&directs != 0 && role&isFiller != 0
	})
	return strings.Join(words, " ")
}

// Nearest returns the one of the candidates that has the most in common with one of the sentences.
func (r *Reader) Nearest(candidates, sentences []string) string {
	nearest, _ := r.Closeness(candidates, sentences)
	return nearest
}

// Closeness is Nearest, with the number of telling words that the two have in common.
func (r *Reader) Closeness(candidates, sentences []string) (nearest string, words int) {
	users := map[term][]int{} // the sentences that have each term
	for i, sentence := range sentences {
		s := r.Read(sentence)
		for at, w := range s.Words {
			if w.telling() && s.find(w.term()) == at && len(users[w.term()]) < window {
				users[w.term()] = append(users[w.term()], i)
			}
		}
	}
	best := -1.0
	for _, candidate := range candidates {
		s := r.Read(candidate)
		shared := map[int]int{}
		count := 0
		for at, w := range s.Words {
			if s.find(w.term()) < at {
				continue
			}
			for _, user := range users[w.term()] {
				shared[user]++
				count = max(count, shared[user])
			}
		}
		// A long sentence shares words by chance, so it must share more.
		if score := float64(count) / float64(len(s.Words)+maxWords); score > best {
			nearest = candidate
			words = count
			best = score
		}
	}
	return nearest, words
}
