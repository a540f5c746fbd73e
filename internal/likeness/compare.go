package likeness

// A Relation is a set of the ways in which two statements are alike.
type Relation uint8

// The relations.
const (
	Same    Relation = 1 << iota // one says what the other does, and little more
	Similar                      // they make the same point, in looser words
	Covers                       // the first has most of the second's words, whatever else it has
	Denial                       // they are nearly the same, but one denies what the other says
	Number                       // they are nearly the same, but for a number or a day

	Opposed = Denial | Number
)

// The thresholds of the relations. docs/quality.md has the sets that they were chosen on.
const (
	leastShared = 3    // words that two statements have in common
	asideWeight = 0.25 // of a word in an aside that the other statement lacks
	most        = 0.7  // the share of the shorter statement that the longer must have
	half        = 0.5  // the share of the longer statement that the shorter must have
	leastPart   = 0.4
	nearlyAll   = 0.85
)

// An overlap is how much of one statement another has.
type overlap struct {
	shared  int // distinct words and numbers
	telling int // of those, the ones that are neither light nor numbers
	main    int // of those, the ones in the main clause
	lacking float64
	own     bool // it has a word of any kind that the other lacks
}

func (o overlap) share() float64 { return float64(o.shared) / (float64(o.shared) + o.lacking) }

// weight is how much it counts that another statement lacks the word.
func (w Word) weight() float64 {
	switch {
	case !w.telling():
		return 0
	case w.is(aside):
		return asideWeight
	}
	return 1
}

func overlapOf(s, other Statement) overlap {
	var o overlap
	for i, w := range s.Words {
		if s.find(w.term()) < i {
			continue
		}
		switch shared := other.has(w); {
		case shared && !w.telling():
			o.shared++
		case shared:
			o.shared++
			o.telling++
			if !w.is(aside) {
				o.main++
			}
		case w.is(number):
		default:
			o.own = true
			o.lacking += w.weight()
		}
	}
	return o
}

// Compare returns the ways in which two statements are alike.
func Compare(a, b Statement) Relation {
	ofA := overlapOf(a, b)
	if ofA.telling < 2 {
		return 0
	}
	ofB := overlapOf(b, a)
	if max(ofA.share(), ofB.share()) < half {
		return 0
	}
	difference := differenceOf(a, b)
	// Numbers for one thing make statements nearer. Lengths of time have their unit in common already.
	if difference == Number && (a.find(termOf(timeUnit)) < 0 || b.find(termOf(timeUnit)) < 0) {
		ofA.shared++
		ofB.shared++
	}
	higher := max(ofA.share(), ofB.share())
	lower := min(ofA.share(), ofB.share())
	tooFewShared := ofA.shared < leastShared && (ofA.own || ofB.own)
	if tooFewShared || higher < most || contrasted(a, b) {
		return 0
	}
	// A sentence that lies wholly in another may have more beside it there.
	near := lower >= half || higher >= nearlyAll && lower >= leastPart
	if difference != 0 {
		if !near || min(ofA.main, ofB.main) < 2 {
			return 0
		}
		return difference
	}
	var r Relation
	if ofB.share() >= most {
		r |= Covers
	}
	if lower >= half {
		r |= Similar
	}
	// Where each has as many words of its own, one thing may stand in the place of another.
	reworded := ofA.shared > leastShared && lower > half && int(ofA.lacking) != int(ofB.lacking)
	within := min(ofA.lacking, ofB.lacking) < 1 && higher >= nearlyAll && near
	if (within || reworded) && sameTerms(a, b) {
		r |= Same
	}
	return r
}
