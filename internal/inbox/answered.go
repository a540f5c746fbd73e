package inbox

import (
	"slices"

	"poolgit/internal/guess"
	"poolgit/internal/likeness"
)

// answered reports whether a person has dealt with a guess already: one side of a conflict was retracted,
// or what recurs stands in a surface, such as AGENTS.md.
func (l *lister) answered(g guess.Guess) bool {
	switch Kind(g.Kind) {
	case PossibleConflict:
		return slices.ContainsFunc(g.Sides, func(side guess.Side) bool { return l.retracted.Stands(side.Item) })
	case Recurring:
		return slices.ContainsFunc(g.Sides[:min(len(g.Sides), maxEvidence)], l.inSurface)
	}
	return false
}

// inSurface reports whether a sound surface makes the point of one side of a guess.
func (l *lister) inSurface(side guess.Side) bool {
	if len(l.pool.Surfaces) == 0 {
		return false
	}
	sighting := l.reader.Read(l.sentence(side))
	return slices.ContainsFunc(l.surfaceStatements(), func(rule likeness.Statement) bool {
		return likeness.Compare(rule, sighting)&(likeness.Similar|likeness.Covers) != 0
	})
}

func (l *lister) surfaceStatements() []likeness.Statement {
	if l.loaded != nil {
		return l.loaded
	}
	l.loaded = []likeness.Statement{}
	for _, surface := range l.pool.Surfaces {
		if surface.Sound() && surface.ID != "" && l.seen.SeesPath(surface.Path) {
			statements, _ := l.reader.Statements(guess.Sentences(l.text(surface).doc))
			l.loaded = append(l.loaded, statements...)
		}
	}
	return l.loaded
}
