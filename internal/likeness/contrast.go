package likeness

import "slices"

// contrasted reports whether two statements speak of different things in parallel words, as in
// "access tokens last an hour" and "refresh tokens last a month". Such pairs are the usual wrong guess.
func contrasted(a, b Statement) bool {
	if differentSubjects(a, b) || differentOrder(a, b) {
		return true
	}
	for i, x := range a.Words {
		if !a.owns(i, b) {
			continue
		}
		for j, y := range b.Words {
			if !b.owns(j, a) {
				continue
			}
			sameLead := x.lead() != noLead && x.lead() == y.lead()
			if sameLead || a.qualified(i) != 0 && a.qualified(i) == b.qualified(j) || a.sameSlot(i, b, j) {
				return true
			}
		}
	}
	return false
}

// owns reports whether the word at a place is a telling one of the main clause that the other statement lacks.
func (s Statement) owns(at int, other Statement) bool {
	w := s.Words[at]
	return w.telling() && !w.is(aside) && !other.has(w)
}

// qualified returns the word that directly follows the one at a place, if there is one.
func (s Statement) qualified(at int) term {
	if at+1 < len(s.Words) && s.Words[at+1].is(joined) && !s.Words[at+1].is(number) {
		return s.Words[at+1].term()
	}
	return 0
}

// sameSlot reports whether two words follow the same one, and either the same one follows them or a
// preposition opens their phrase, as in "for the staging database" and "for the staging cache".
func (s Statement) sameSlot(at int, other Statement, otherAt int) bool {
	if !s.Words[at].is(joined) || !other.Words[otherAt].is(joined) {
		return false
	}
	before := s.Words[at-1]
	if before.term() != other.Words[otherAt-1].term() || before.is(number) {
		return false
	}
	followed := at+1 < len(s.Words) && otherAt+1 < len(other.Words) && s.Words[at+1].telling()
	return before.lead() != noLead || followed && s.Words[at+1].term() == other.Words[otherAt+1].term()
}

// differentSubjects reports whether each statement begins with a word that the other lacks.
func differentSubjects(a, b Statement) bool {
	firstOfA := slices.IndexFunc(a.Words, Word.telling)
	firstOfB := slices.IndexFunc(b.Words, Word.telling)
	return a.owns(firstOfA, b) && b.owns(firstOfB, a)
}

// differentOrder reports whether the statements put things in different orders,
// as in "lint before tests" against "tests before lint" or "lint after tests".
func differentOrder(a, b Statement) bool {
	for _, x := range a.Words {
		for _, y := range b.Words {
			if x.lead() < leadBefore || y.lead() < leadBefore || !x.telling() || !y.telling() {
				continue
			}
			swapped := x.lead() == y.lead() && x.term() != y.term() && a.precedes(y, x) && b.precedes(x, y)
			if swapped || x.lead() != y.lead() && x.term() == y.term() {
				return true
			}
		}
	}
	return false
}

func (s Statement) precedes(first, second Word) bool {
	at := s.find(first.term())
	return at >= 0 && at < s.find(second.term())
}
