package likeness

import (
	"strings"

	"github.com/cespare/xxhash/v2"

	"poolgit/internal/search"
)

// A Reader turns sentences into statements. It is for one goroutine at a time, and the zero Reader is ready.
type Reader struct {
	known  map[string]meaning
	tokens []token
}

// A meaning is all that a word is, whatever its sentence.
type meaning struct {
	entry
	term     term
	opposite term // of a word such as "unpinned"
}

func termOf(text string) term { return term(xxhash.Sum64String(text) >> (32 + termShift)) }

func (r *Reader) meaning(text string) meaning {
	m, known := r.known[text]
	if known {
		return m
	}
	m.entry = vocabulary()[text]
	switch {
	case search.IsFunctionWord(text) || len(text) == 1:
		m.role |= isFiller
	case m.base != "":
		m.term = termOf(search.Stem(m.base))
	case strings.HasPrefix(text, "un") && strings.HasSuffix(text, "ed") && !strings.HasPrefix(text, "under"):
		m.role |= reverses
		m.term = termOf(search.Stem(text))
		m.opposite = termOf(search.Stem(text[len("un"):]))
	default:
		m.term = termOf(search.Stem(text))
	}
	if r.known == nil {
		r.known = map[string]meaning{}
	}
	r.known[strings.Clone(text)] = m
	return m
}

// Read returns the statement that a sentence makes.
func (r *Reader) Read(sentence string) Statement {
	r.tokens = tokens(r.tokens[:0], sentence)
	s := reading{}
	s.Words = make([]Word, 0, len(r.tokens))
	for i := 0; i < len(r.tokens); i++ {
		t := r.tokens[i]
		switch t.script {
		case mark:
			s.punctuate(t.text)
		case hiragana: // particles and endings
			s.adjacent = false
		case digit:
			i += s.addNumber(t.text, r.following(i))
		default:
			m := r.meaning(t.text)
			if m.value != "" {
				i += s.addNumber(m.value, r.following(i))
			} else {
				s.addWord(m)
			}
		}
	}
	s.endClause()
	return s.Statement
}

// following returns the meaning of the token after one.
func (r *Reader) following(i int) meaning {
	if i+1 == len(r.tokens) {
		return meaning{}
	}
	return r.meaning(r.tokens[i+1].text)
}
