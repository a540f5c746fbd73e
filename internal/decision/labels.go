package decision

import (
	"slices"
	"strings"
	"unicode"

	"poolgit/internal/plain"
)

// A label is the kind of a key, a heading or a line's lead.
type label int

const (
	noLabel        label = iota
	statusLabel          // whatever follows it is the status
	looseLabel           // a word with other uses, which counts only before a status that is understood
	successorLabel       // what follows it has taken the record's place
)

// The words of which labels are made, with a space before and after each.
const (
	statusWords = " status statut statuts статус ステータス 状態 状态 狀態 상태 durum "
	looseWords  = " state stage lifecycle estado stato état etat zustand stand situação stav tila состояние " +
		"状況 進捗 "
	successorWords = " superseded superceded replaced obsoleted deprecated "
	// fillerWords may stand beside the others, as in "Decision status" and "Status history".
	fillerWords = " adr rfc rfd decision record document doc proposal review approval current history and date of the "
)

// among reports whether a word is in a list that has a space before and after each entry.
func among(list, word string) bool { return strings.Contains(list, " "+word+" ") }

func wordsOf(text string) []string {
	return strings.FieldsFunc(plain.Fold(text), func(c rune) bool { return !unicode.IsLetter(c) })
}

// labelOf classifies a name by its words alone, so numbers, emphasis and emoji around it do not matter.
func labelOf(name string) label {
	const longest = 80
	if len(name) > longest {
		return noLabel
	}
	words := wordsOf(name)
	if stem, found := strings.CutSuffix(strings.Join(words, ""), "by"); found && among(successorWords, stem) {
		return successorLabel
	}
	kind := noLabel
	for _, word := range words {
		switch {
		case among(statusWords, word):
			kind = statusLabel
		case among(looseWords, word):
			if kind == noLabel {
				kind = looseLabel
			}
		case !among(fillerWords, word):
			return noLabel
		}
	}
	return kind
}

// mayHoldLabel is a quick test that spares most lines and files a closer look.
func mayHoldLabel(text string) bool {
	text = strings.ToLower(text)
	for _, list := range []string{statusWords, looseWords, successorWords} {
		for word := range strings.FieldsSeq(list) {
			if strings.Contains(text, word) {
				return true
			}
		}
	}
	return false
}

// namesSomething reports whether the value of a label such as Superseded-By is filled in.
func namesSomething(value string) bool {
	words := strings.Join(wordsOf(value), " ")
	if words == "" {
		return strings.ContainsAny(value, "123456789")
	}
	blanks := []string{"n a", "na", "none", "nothing", "no", "null", "nil", "false", "tbd", "not", "なし"}
	return !slices.ContainsFunc(blanks, func(blank string) bool { return strings.HasPrefix(words+" ", blank+" ") })
}
