package likeness

import "slices"

// differenceOf returns how two statements on one subject differ, if it is by a denial or a number.
func differenceOf(a, b Statement) Relation {
	denial := gainsays(a, b) || gainsays(b, a)
	numbers := numbersDiffer(a, b)
	switch {
	case denial && !numbers:
		return Denial
	case numbers && !denial && a.Traits&hedges == b.Traits&hedges && !deniesShared(a, b):
		return Number
	}
	return 0
}

// sameTerms reports whether two statements hold under the same conditions, with the same denials and numbers.
func sameTerms(a, b Statement) bool {
	if hasOwnNumber(a, b) || hasOwnNumber(b, a) {
		return false
	}
	// "Never ship an image without a caption" says that images need captions.
	requires := func(s, other Statement) bool {
		return s.Traits&absence != 0 && s.denies() && other.Traits&hedges == 0 && !other.denies()
	}
	if requires(a, b) || requires(b, a) {
		return true
	}
	const binding = exceptive | deniedCondition
	return a.Traits&binding == b.Traits&binding && deniesShared(a, b) == deniesShared(b, a)
}

func (s Statement) denies() bool {
	return slices.ContainsFunc(s.Words, func(w Word) bool { return w.is(denied) })
}

// gainsays reports whether a statement denies words that the other has and does not deny.
// "Never without a review" does not deny "with a review", so the other must have the same hedges.
func gainsays(s, other Statement) bool {
	if s.Traits&hedges&^other.Traits != 0 || other.Traits&exceptive != s.Traits&exceptive {
		return false
	}
	count := 0
	lacking := 0
	for _, w := range s.Words {
		if !w.is(denied) || !w.telling() {
			continue
		}
		switch at := other.find(w.term()); {
		case at < 0:
			lacking++
		case slices.ContainsFunc(other.Words, func(o Word) bool { return o.term() == w.term() && o.is(denied) }):
			return false
		case !s.Words[s.find(w.term())].is(denied): // It is also said without the denial.
		default:
			count++
		}
	}
	return count > lacking
}

func deniesShared(s, other Statement) bool {
	return slices.ContainsFunc(s.Words, func(w Word) bool { return w.is(denied) && w.telling() && other.has(w) })
}

func hasOwnNumber(s, other Statement) bool {
	return slices.ContainsFunc(s.Words, func(w Word) bool { return w.is(number) && !other.has(w) })
}

// numbersDiffer reports whether each statement has a number of its own for one thing.
func numbersDiffer(a, b Statement) bool {
	for i, x := range a.Words {
		if !x.is(number) || x.is(light) || b.has(x) {
			continue
		}
		for j, y := range b.Words {
			if y.is(number) && !y.is(light) && !a.has(y) && a.counted(i) == b.counted(j) {
				return true
			}
		}
	}
	return false
}

// counted returns what the number at a place is a number of: the word that follows it, as in "3 retries",
// or else the last telling one before it, as in "port 80".
func (s Statement) counted(at int) term {
	if at+1 < len(s.Words) && s.Words[at+1].is(joined) && !s.Words[at+1].is(number) {
		return s.Words[at+1].term()
	}
	for _, w := range slices.Backward(s.Words[:at]) {
		if w.telling() {
			return w.term()
		}
	}
	return 0
}
