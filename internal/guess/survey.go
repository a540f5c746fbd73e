package guess

import (
	"cmp"
	"slices"

	"poolgit/internal/likeness"
	"poolgit/internal/standing"
)

// A survey is the statements of some items, and the pairs of them that are alike.
type survey struct {
	pool     *standing.Pool
	items    []*standing.Item
	profiles []*profile // by item

	statements []likeness.Statement
	owners     []int // by statement, its item
	starts     []int // by item, its first statement
	pairs      []likeness.Pair
}

func newSurvey(pool *standing.Pool, items []*standing.Item, profiles map[*standing.Item]*profile) *survey {
	s := &survey{pool: pool, items: items, starts: make([]int, len(items))}
	order := make([]int, len(items))
	total := 0
	for i, it := range items {
		s.profiles = append(s.profiles, profiles[it])
		order[i] = i
		total += len(profiles[it].Sentences)
	}
	s.statements = make([]likeness.Statement, 0, total)
	s.owners = make([]int, 0, total)
	// The higher tiers come first, so that no crowd of notes keeps a statement from being compared with them.
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(rank(items[b]), rank(items[a])) })
	for _, i := range order {
		s.starts[i] = len(s.statements)
		s.statements = s.profiles[i].statements(s.statements)
		for len(s.owners) < len(s.statements) {
			s.owners = append(s.owners, i)
		}
	}
	s.pairs = likeness.Pairs(s.statements, func(statement int) int { return s.owners[statement] })
	return s
}

func rank(it *standing.Item) int {
	switch {
	case it.Place.Gated():
		return 2
	case it.Ties.Proposal != nil:
		return 1
	}
	return 0
}

func (s *survey) item(statement int) *standing.Item { return s.items[s.owners[statement]] }

func (s *survey) profile(statement int) *profile { return s.profiles[s.owners[statement]] }

// finding returns a finding that rests on some statements, each of another item.
func (s *survey) finding(kind Kind, statements ...int) finding {
	f := finding{Kind: kind}
	for _, statement := range statements {
		owner := s.owners[statement]
		f.add(owner, s.profiles[owner], s.profiles[owner].Sentences[statement-s.starts[owner]])
	}
	return f
}

func (f *finding) add(item int, p *profile, sentence int) {
	f.Items = append(f.Items, item)
	f.Sentences = append(f.Sentences, sentence)
	f.Sizes = append(f.Sizes, len(p.Sentences))
	f.Texts = append(f.Texts, p.Text)
}
