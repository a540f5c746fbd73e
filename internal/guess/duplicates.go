package guess

import (
	"cmp"
	"maps"
	"slices"

	"poolgit/internal/item"
	"poolgit/internal/likeness"
	"poolgit/internal/standing"
)

// duplicates finds the gated items that say the same thing: they have the same words, or most of
// the statements of each are in the other. Each item is in one finding at most.
func (s *survey) duplicates() []finding {
	twins := s.twins()
	var findings []finding
	taken := map[int]bool{}
	for _, first := range slices.Sorted(maps.Keys(twins)) {
		if taken[first] {
			continue
		}
		f := finding{Kind: Duplicate}
		for _, t := range twins[first] {
			if taken[t.item] || !mayRepeat(s.items[first], s.items[t.item]) {
				continue
			}
			if f.Items == nil {
				f.add(first, s.profiles[first], t.firstSentence)
			}
			taken[t.item] = true
			f.add(t.item, s.profiles[t.item], t.sentence)
		}
		if f.Items != nil {
			findings = append(findings, f)
		}
	}
	return findings
}

// A twin is an item that says what an earlier one does, with a sentence of each that shows it.
type twin struct{ item, firstSentence, sentence int }

// twins returns, for each gated item, the later ones that say the same.
func (s *survey) twins() map[int][]twin {
	twins := map[int][]twin{}
	empty := DigestOf(new(item.Doc))
	firstWith := map[Digest]int{}
	for i, it := range s.items {
		text := s.profiles[i].Text
		if it.Origin != standing.FromTrunk || text == empty {
			continue
		}
		if first, repeated := firstWith[text]; repeated {
			twins[first] = append(twins[first], twin{item: i})
		} else {
			firstWith[text] = i
		}
	}
	same := map[[2]int][]likeness.Pair{}
	opposed := map[[2]int]bool{}
	for _, p := range s.pairs {
		if s.item(p.First).Origin != standing.FromTrunk || s.item(p.Second).Origin != standing.FromTrunk {
			continue
		}
		items := [2]int{s.owners[p.First], s.owners[p.Second]}
		opposed[items] = opposed[items] || p.Relation&likeness.Opposed != 0
		if p.Relation&likeness.Same != 0 {
			same[items] = append(same[items], p)
		}
	}
	for items, pairs := range same {
		if !opposed[items] && s.mostOfBoth(pairs) {
			f := s.finding(Duplicate, pairs[0].First, pairs[0].Second)
			twins[items[0]] = append(twins[items[0]], twin{items[1], f.Sentences[0], f.Sentences[1]})
		}
	}
	for _, list := range twins {
		slices.SortStableFunc(list, func(a, b twin) int { return cmp.Compare(a.item, b.item) })
	}
	return twins
}

// mostOfBoth reports whether the pairs of two items take in nearly all of one's statements and half of the other's.
func (s *survey) mostOfBoth(pairs []likeness.Pair) bool {
	firsts := map[int]bool{}
	seconds := map[int]bool{}
	for _, p := range pairs {
		firsts[p.First] = true
		seconds[p.Second] = true
	}
	ofFirst := float64(len(firsts)) / float64(len(s.profile(pairs[0].First).Sentences))
	ofSecond := float64(len(seconds)) / float64(len(s.profile(pairs[0].Second).Sentences))
	return max(ofFirst, ofSecond) >= 0.75 && min(ofFirst, ofSecond) >= 0.5
}

// mayRepeat reports whether it would be worth reporting that two items say the same. A rule that is drawn from a
// decision repeats it on purpose, and so does one for another scope.
func mayRepeat(a, b *standing.Item) bool {
	return !a.RestsOn(b.Path) && !b.RestsOn(a.Path) && !apart(a, b)
}
