// Package likeness compares sentences by their words. It tells whether two say the same, and whether they
// are nearly the same but for a denial or a number. It knows no synonyms, so it misses much; its rules are
// set so that what it does report is usually right.
//
// A comparison depends on the two sentences alone, and never on the rest of the pool.
package likeness

// A Statement is a sentence as it is compared.
type Statement struct {
	Words []Word
	Traits
}

// Traits are what the small words of a sentence say about the whole of it.
type Traits uint32

const (
	// Directive marks a sentence that tells what to do or not to do, or corrects someone.
	Directive Traits = 1 << iota
	conditional
	exceptive
	deniedCondition
	absence // it speaks of doing without something

	hedges = conditional | exceptive | deniedCondition
)

// A Word packs the hash of a term with the part that it plays in its sentence.
// A pool has millions of them, and they are stored as they are.
type Word uint32

const (
	denied Word = 1 << iota // a denial governs it
	aside                   // it stands in a remark or a reason that follows the main clause
	light                   // it is common to sentences on any subject
	number                  // its term is a value; if it is light too, that is only a name, as in "step 2"
	joined                  // it follows the word before it with nothing between

	leadShift = 5
	termShift = 9
)

// A term is the hash of a stem or of a value.
type term uint32

func (w Word) term() term        { return term(w >> termShift) }
func (w Word) is(role Word) bool { return w&role != 0 }
func (w Word) lead() lead        { return lead(w>>leadShift) & (1<<(termShift-leadShift) - 1) }

// telling reports whether the word says something of its sentence's subject.
func (w Word) telling() bool { return !w.is(light | number) }

// A lead is the preposition that stands before a word.
type lead uint8

const (
	noLead lead = iota
	leadIn      // in, on, at, for and the like, which say where or when something holds
	leadWith
	leadTo
	leadOf
	leadBy
	leadAs
	leadIf // no preposition, but the word stands in a condition
	// From here on a preposition gives its word a place in an order.
	leadBefore
	leadAfter
	leadOver
	leadFrom
)

// find returns the place of the first word with a term, or -1.
func (s Statement) find(t term) int {
	for i, w := range s.Words {
		if w.term() == t {
			return i
		}
	}
	return -1
}

func (s Statement) has(w Word) bool { return s.find(w.term()) >= 0 }
