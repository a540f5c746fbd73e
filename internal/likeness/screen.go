package likeness

import (
	"math/bits"
	"unicode/utf8"
)

// A sketch is the beginnings of a sentence's longer words, as bits. It takes no stemming, so it is cheap to make.
type sketch struct {
	bits  [4]uint64
	count int
}

// sketchLetters is how many letters of a word go into a sketch. Shorter words are left out.
const sketchLetters = 4

func sketchOf(sentence string) sketch {
	var s sketch
	var start uint32
	letters := 0
	for _, r := range sentence {
		switch lower := r | 0x20; {
		case r >= utf8.RuneSelf && scriptOf(r) >= ideograph: // Such a character is about a word.
			s.add(uint32(r))
			letters = 0
		case 'a' <= lower && lower <= 'z' || r >= utf8.RuneSelf && scriptOf(r) == letter:
			start = start<<8 | uint32(lower&0xFF)
			letters++
			if letters == sketchLetters {
				s.add(start)
			}
		default:
			letters = 0
		}
	}
	for _, word := range s.bits {
		s.count += bits.OnesCount64(word)
	}
	return s
}

func (s *sketch) add(value uint32) {
	const goldenRatio = 0x9E3779B1
	bit := value * goldenRatio >> 24
	s.bits[bit/64] |= 1 << (bit % 64)
}

// near reports whether half of the smaller sketch, and a quarter of the larger, is in both.
func (s *sketch) near(other *sketch) bool {
	shared := 0
	for i, word := range s.bits {
		shared += bits.OnesCount64(word & other.bits[i])
	}
	return shared > 0 && 2*shared >= min(s.count, other.count) && 4*shared >= max(s.count, other.count)
}

// maxScreened is how many sentences may each be held against all the others.
const maxScreened = 2000

// Screen returns, of each text's sentences, those that look like one of another text. It is for the
// few texts of a slice, where reading every sentence would take longer than finding them did.
func Screen(texts [][]string) [][]string {
	var sketches []sketch
	var starts []int // of each sketch, where those of its text begin
	for _, sentences := range texts {
		start := len(sketches)
		for _, sentence := range sentences {
			sketches = append(sketches, sketchOf(sentence))
			starts = append(starts, start)
		}
	}
	if len(sketches) > maxScreened {
		return texts
	}
	kept := make([]bool, len(sketches))
	for i := range sketches {
		for j := range starts[i] {
			if sketches[i].near(&sketches[j]) {
				kept[i] = true
				kept[j] = true
			}
		}
	}
	screened := make([][]string, len(texts))
	for i, sentences := range texts {
		for _, sentence := range sentences {
			if kept[0] {
				screened[i] = append(screened[i], sentence)
			}
			kept = kept[1:]
		}
	}
	return screened
}
