package gate

import (
	"cmp"
	"slices"

	"poolgit/internal/git"
	"poolgit/internal/tiers"
)

// warranted reports whether what a commit did at a path has its warrant: the commit's own,
// or a later ratification. Every rule that a warrant lifts asks this.
func (l *Ledger) warranted(commit git.ID, path string) bool {
	return l.Warrants[commit].Valid() || l.ratified(path, commit)
}

// Refused reports whether an event still lacks its warrant. Where a shallow clone hides which
// commit made the change, only a ratification will do.
func (l *Ledger) Refused(e Event) bool {
	if e.Doubt {
		return !l.ratified(e.Path, e.Commit)
	}
	return !l.warranted(e.Commit, e.Path)
}

// ratified reports whether a commit from since on ratifies the path, or a path that the file was moved to.
func (l *Ledger) ratified(path string, since git.ID) bool {
	if len(l.ratifications(path, since)) > 0 {
		return true
	}
	return slices.ContainsFunc(l.movesFrom(path), func(move Event) bool {
		return !l.Leads(move.Commit, since) && l.ratifiedAfter(move, since) // the move may be on another branch
	})
}

// ratifiedAfter reports whether a commit that follows both a move and since ratifies where the file went.
func (l *Ledger) ratifiedAfter(move Event, since git.ID) bool {
	followsSince := func(commit git.ID) bool { return l.Leads(since, commit) }
	if slices.ContainsFunc(l.ratifications(move.Path, move.Commit), followsSince) {
		return true
	}
	return slices.ContainsFunc(l.movesFrom(move.Path), func(next Event) bool {
		return l.Before(move.Commit, next.Commit) && l.ratifiedAfter(next, since)
	})
}

// ratifications returns the commits from since on that ratify a path, less those that await their approval.
func (l *Ledger) ratifications(path string, since git.ID) []git.ID {
	ratifiers := l.byPath().ratifiers
	if len(ratifiers) == 0 {
		return nil
	}
	var commits []git.ID
	for key := range tiers.KeyOf(path).Enclosing {
		for _, commit := range ratifiers[key] {
			if l.Leads(since, commit) && l.counts(commit) {
				commits = append(commits, commit)
			}
		}
	}
	if commits == nil {
		return nil
	}
	for _, r := range l.Open(path) {
		if r.Kind == ToRatify {
			commits = slices.DeleteFunc(commits, func(commit git.ID) bool { return commit == r.Commit })
		}
	}
	return commits
}

// Withdraws reports whether a commit retracts or deletes the gated file at a path.
// A move to another gated path does neither.
func (l *Ledger) Withdraws(commit git.ID, path string) bool {
	removes := func(e Event) bool { return e.Commit == commit && e.Kind == Removed }
	moves := func(e Event) bool { return e.Commit == commit }
	return slices.ContainsFunc(l.eventsAt(path), removes) && !slices.ContainsFunc(l.movesFrom(path), moves)
}

// MovedTo returns the path at which the gated file that one commit had at a path lies in a later one.
func (l *Ledger) MovedTo(path string, from, to git.ID) string {
	for _, move := range l.movesFrom(path) {
		if !l.Leads(move.Commit, from) && l.Leads(move.Commit, to) {
			return l.MovedTo(move.Path, move.Commit, to)
		}
	}
	return path
}

// Removals returns the retractions and deletions that still lack their warrant or their
// approval, by path, of files that have not come back since.
func (l *Ledger) Removals() []Event {
	var removals []Event
	for _, e := range l.Events {
		if e.Kind != Removed || e.Doubt || !l.Refused(e) && l.Unapproved(e.Path) == nil {
			continue
		}
		cameBack := slices.ContainsFunc(l.eventsAt(e.Path), func(later Event) bool {
			return l.Before(e.Commit, later.Commit)
		})
		if !cameBack && l.Withdraws(e.Commit, e.Path) {
			removals = append(removals, e)
		}
	}
	slices.SortFunc(removals, func(a, b Event) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), l.Order(a.Commit, b.Commit))
	})
	return removals
}
