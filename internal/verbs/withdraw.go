package verbs

import (
	"poolgit/internal/commit"
)

// Withdraw plans the removal of gated items. Those that other items rest on are retracted
// in place of being deleted, so that the others lapse and can still be read against them.
// It returns the new path of each that it keeps.
func (w *Writer) Withdraw(planned *commit.Change, names []string) map[string]string {
	c := change{planned, w}
	named := map[string]bool{}
	for _, namer := range w.namers(names...) {
		for _, source := range w.Policy.ResolveAll(namer, c.Doc(namer).Sources) {
			named[source] = true
		}
	}
	moves := map[string]string{}
	for _, name := range names {
		if named[name] {
			moves[name] = c.demote(name)
		} else {
			c.Remove(name)
		}
	}
	c.repoint(moves)
	return moves
}
