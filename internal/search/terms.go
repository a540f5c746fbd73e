package search

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"golang.org/x/text/unicode/norm"
)

// termOf returns the form under which a word is indexed and looked up.
func termOf(text string) string {
	folded := fold(text)
	if len(folded) < 3 || folded[0] >= utf8.RuneSelf {
		return folded
	}
	if !strings.ContainsAny(folded, "aeiouy") && !strings.HasSuffix(folded, "ss") {
		return strings.TrimSuffix(folded, "s") // the stemmer leaves plurals such as VPCs and PRs
	}
	env := snowballstem.NewEnv(folded)
	english.Stem(env)
	return env.Current()
}

// fold drops letter case, underscores, and the accents of Latin letters.
func fold(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '_':
			return -1
		case r >= utf8.RuneSelf && unicode.Is(unicode.Latin, r):
			r, _ = utf8.DecodeRuneInString(norm.NFD.String(string(r)))
		}
		return unicode.ToLower(r)
	}, text)
}

// stopWords are English function words, between spaces.
const stopWords = " a about after again all also am an and any are aren as at be because been before being between" +
	" both but by can could d did didn do does doesn doing don during each either for from had has have having he" +
	" her here hers him his how i if in into is isn it its just ll m may me might more most must my no nor not of on" +
	" once only or other our ours please re s shall she should so some such t than that the their theirs them then" +
	" there these they this those through to too us ve very was wasn we were what when where whether which while who" +
	" whom whose why will with would you your yours "

// lightWords stand in questions on any subject.
const lightWords = " get gets got like make makes need needs new use used uses using want wants way "

// taskWords say what to do with a subject, and are not the subject.
const taskWords = " add adds added adding fix fixes fixed support supports allow allows update remove implement" +
	" improve change enable ensure handle "

// particles are the kana of Japanese particles and endings.
const particles = "のはがをにでともかするたていなしだまれこそどあっ"

func isStopWord(text string) bool {
	return listed(stopWords, text)
}

func listed(words, text string) bool { return strings.Contains(words, " "+strings.ToLower(text)+" ") }

// weightOf returns how much a query's word counts, by its kind. Texts seldom hold the words with which
// people ask, so by rarity alone those would count the most.
func weightOf(w word) float64 {
	switch {
	case strings.ContainsAny(w.text, "何誰"): // "what" and "who"
		return 0.2
	case listed(taskWords, w.text):
		return 0.3
	case listed(lightWords, w.text):
		return 0.5
	case strings.ContainsFunc(w.text, isHiragana): // mostly particles and endings
		return 0.5
	}
	return 1
}

func isHiragana(r rune) bool { return unicode.Is(unicode.Hiragana, r) }

// isFaint reports whether a word says too little to make a match by itself.
func isFaint(w word) bool {
	return w.role == inner || strings.ContainsAny(w.text, particles) || listed(lightWords, w.text)
}
