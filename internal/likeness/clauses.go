package likeness

import (
	"slices"
	"strconv"
	"strings"
)

// A reading is a statement while its words are taken in.
type reading struct {
	Statement
	clause     int  // where the present clause begins in Words
	denial     int  // where the reach of a denial begins, if denying
	denying    bool // a denial has been met in this clause
	forbids    bool // the whole clause is denied
	inIf       bool // the clause is a condition or an exception
	numbering  bool // the last word was one such as "step"
	inAside    bool
	qualifying bool // a clause with "that" or "who" has just begun
	brackets   int
	lead       lead
	adjacent   bool // the last token was a word
}

// mainWords is how many words make a main clause, so that what follows it is an aside.
const mainWords = 3

func (s *reading) punctuate(mark string) {
	s.adjacent = false
	switch mark {
	case "(":
		s.brackets++
	case ")":
		s.brackets = max(0, s.brackets-1)
	case ",":
		s.endClause()
	default:
		s.beginAside()
	}
}

func (s *reading) beginAside() {
	s.endClause()
	s.inAside = s.inAside || len(s.Words) >= mainWords
}

// endClause marks the words that the clause denies. A denial that nothing telling follows,
// as in "is not allowed", is of the whole clause.
func (s *reading) endClause() {
	from := len(s.Words)
	switch {
	case s.forbids || s.denying && !slices.ContainsFunc(s.Words[s.denial:], Word.telling):
		from = s.clause
	case s.denying:
		from = s.denial
	}
	for i := from; i < len(s.Words); i++ {
		s.Words[i] |= denied
	}
	s.clause = len(s.Words)
	s.denying = false
	s.forbids = false
	s.inIf = false
	s.lead = noLead
}

func (s *reading) addWord(m meaning) {
	s.numbering = m.role&numbered != 0
	if m.role&directs != 0 {
		s.Traits |= Directive
	}
	switch {
	case m.role&(denies|forbids) != 0 && (s.inIf || s.qualifying):
		s.Traits |= deniedCondition
	case s.brackets > 0:
	case m.role&forbids != 0:
		s.forbids = true
	case m.role&denies != 0 && !s.denying:
		s.denying = true
		s.denial = len(s.Words)
	case m.role&opensAside != 0:
		s.beginAside()
	case m.role&qualifies != 0:
		s.qualifying = len(s.Words) > s.clause
	case m.role&turns != 0:
		s.endClause()
	case m.role&opensIf != 0:
		s.beginCondition(conditional)
	case m.role&excepts != 0:
		s.beginCondition(exceptive)
		if m.role&lacks != 0 {
			s.Traits |= absence
		}
	}
	switch {
	case m.role&isFiller != 0:
		s.adjacent = false
		if m.lead != noLead {
			s.lead = m.lead
		}
	case m.role&reverses != 0 && s.denying: // "Never use unpinned images" says to pin them.
		s.denying = false
		s.add(m.opposite, 0)
	case m.role&isLight != 0:
		s.add(m.term, light)
	default:
		s.add(m.term, 0)
	}
}

func (s *reading) beginCondition(hedge Traits) {
	s.endClause()
	s.inIf = true
	if !s.inAside {
		s.Traits |= hedge
	}
}

// addNumber adds a value, and returns 1 if it took in the next token as its unit.
// Lengths of time are brought to one unit, so that 60 minutes equal one hour.
func (s *reading) addNumber(text string, next meaning) (taken int) {
	text = strings.ReplaceAll(text, ",", "")
	amount, err := strconv.ParseFloat(text, 64)
	switch isDate := strings.Count(text, "-") > 1 || strings.Count(text, "/") > 1; {
	case s.numbering && s.adjacent && next.seconds == 0:
		s.add(termOf(text), number|light)
	case isDate && s.lead != noLead && len(s.Words) > 0: // It is a deadline, and not the day of a note.
		s.add(termOf(text), number)
		s.add(termOf(dayUnit), light)
	case isDate:
		s.add(termOf(text), light)
	case err == nil && next.seconds > 0:
		s.add(termOf(strconv.FormatFloat(amount*next.seconds, 'g', 9, 64)), number)
		s.add(termOf(timeUnit), 0)
		return 1
	case strings.Contains(weekdays, text):
		s.add(termOf(text), number)
		s.add(termOf(dayUnit), 0)
	default:
		s.add(termOf(text), number)
	}
	return 0
}

// The units that stand after a length of time and a day of the week. No word is spelt so.
const (
	timeUnit = "(time)"
	dayUnit  = "(day)"
)

func (s *reading) add(t term, roles Word) {
	if s.inAside || s.brackets > 0 {
		roles |= aside
	}
	if s.inIf && s.lead == noLead {
		s.lead = leadIf
	}
	s.qualifying = false
	if s.adjacent {
		roles |= joined
	}
	s.Words = append(s.Words, Word(t)<<termShift|Word(s.lead)<<leadShift|roles)
	s.lead = noLead
	s.adjacent = true
}
