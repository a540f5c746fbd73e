package likeness

import "math/bits"

// A sieve tells the keys that may occur more than once. Most occur once, and so need not be filed.
type sieve struct {
	cells [][2]uint64 // for 64 keys each: whether one was seen, and whether it was seen again
	shift int
}

func newSieve(keys int) sieve {
	size := bits.Len(uint(keys/16 + 1))
	return sieve{make([][2]uint64, 1<<size), 64 - size}
}

func (s sieve) place(k key) (cell *[2]uint64, bit uint64) {
	const goldenRatio = 0x9E3779B97F4A7C15
	hash := uint64(k) * goldenRatio
	return &s.cells[hash>>s.shift], 1 << (hash >> (s.shift - 6) & 63)
}

func (s sieve) add(k key) {
	cell, bit := s.place(k)
	cell[1] |= cell[0] & bit
	cell[0] |= bit
}

func (s sieve) repeated(k key) bool {
	cell, bit := s.place(k)
	return cell[1]&bit != 0
}

// A filing lists statements under keys. Each list is a chain of cards, which ends at card zero.
type filing struct {
	heads map[key]int32
	cards []card
}

type card struct{ statement, next int32 }

// add visits the statements under a key, and then files one more there if the list is not full.
func (f *filing) add(k key, statement int, visit func(statement int)) {
	head := f.heads[k]
	length := 0
	for at := head; at != 0; at = f.cards[at].next {
		visit(int(f.cards[at].statement))
		length++
	}
	if length < window {
		f.heads[k] = int32(len(f.cards))
		f.cards = append(f.cards, card{int32(statement), head})
	}
}

// An outline is a statement's words as bits, by which most pairs are ruled out without being compared.
type outline struct {
	all, main uint64 // main has those that count in full when another statement lacks them
	words     int
}

func outlineOf(s Statement) outline {
	o := outline{words: len(s.Words)}
	for _, w := range s.Words {
		bit := uint64(1) << (w.term() & 63)
		o.all |= bit
		if w.weight() == 1 {
			o.main |= bit
		}
	}
	return o
}

// mayBeAlike reports whether either of two statements may have most of its words in the other.
// Each bit that one has and the other lacks is a word that the other lacks.
func mayBeAlike(a, b outline) bool {
	mayLieIn := func(s, other outline) bool {
		lacking := float64(bits.OnesCount64(s.main &^ other.all))
		shared := float64(s.words - bits.OnesCount64(s.all&^other.all) + 1) // A number may count too.
		return shared/(shared+lacking) >= most
	}
	return mayLieIn(a, b) || mayLieIn(b, a)
}
