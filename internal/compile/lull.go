package compile

import (
	"slices"

	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/tiers"
)

// A Lull holds the conditions under which a conversation needs nothing new. While they last, most tool events need
// not open the pool.
type Lull struct {
	Actor  string        `json:"actor,omitempty"`
	Trunk  git.ID        `json:"trunk"`
	Day    item.Date     `json:"day"`
	Scopes []tiers.Globs `json:"scopes,omitempty"` // the paths of each rule that has not been given
}

// Lasts reports whether a turn without a prompt would bring nothing. Its paths are from the repository root.
func (l *Lull) Lasts(actor string, trunk git.ID, day item.Date, paths []string) bool {
	touched := func(scope tiers.Globs) bool { return slices.ContainsFunc(paths, scope.Match) }
	return l != nil && l.Actor == actor && l.Trunk == trunk && l.Day == day && !slices.ContainsFunc(l.Scopes, touched)
}

// lull returns the lull that follows the answer, or nil if so many rules, or any correction, still wait.
func (r *recaller) lull(waiting int) *Lull {
	if waiting > 0 || r.crowded {
		return nil
	}
	l := &Lull{Actor: r.turn.Actor, Trunk: r.pool.Tip, Day: r.pool.Today}
	for _, it := range r.PushItems() {
		g := r.held.of(it)
		if paths := it.Facts.Meta.Scope.Paths; len(paths) > 0 && (!g.Whole || g.Reliance != it.Reason.Reliance()) {
			l.Scopes = append(l.Scopes, paths)
		}
	}
	return l
}
