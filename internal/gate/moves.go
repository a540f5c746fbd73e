package gate

import (
	"cmp"
	"path"
	"slices"

	"poolgit/internal/git"
	"poolgit/internal/tiers"
)

// markMoves finds the files that a commit moved: it pairs each body that came to a gated path with
// the same body leaving another. The path that it came to may have held another file, which it replaces.
func markMoves(s step, events []Event) {
	if !mayHoldMoves(events) {
		return
	}
	var left, came []git.File
	var arrivals []*Event
	for i := range events {
		e := &events[i]
		if e.Path == tiers.PolicyFile {
			continue
		}
		r := s.rowAt(e.Path)
		if had := slices.IndexFunc(r.before, git.Entry.IsFile); e.Kind != Added && had >= 0 {
			left = append(left, git.File{Path: e.Path, Entry: r.before[had]})
		}
		if e.After.IsFile() {
			came = append(came, git.File{Path: e.Path, Entry: e.After})
			arrivals = append(arrivals, e)
		}
	}
	oldBodies, newBodies := s.pool.Archive.BodyIDs(left), s.pool.Archive.BodyIDs(came)
	bodyNow := map[string]git.ID{}
	for i, f := range came {
		bodyNow[f.Path] = newBodies[i]
	}
	origins := map[git.ID][]git.File{}
	stayed := map[string]bool{}
	for i, f := range left {
		stayed[f.Path] = bodyNow[f.Path] == oldBodies[i]
		if !stayed[f.Path] {
			origins[oldBodies[i]] = append(origins[oldBodies[i]], f)
		}
	}
	for i, f := range came {
		if candidates := origins[newBodies[i]]; candidates != nil && !stayed[f.Path] {
			closer := func(a, b git.File) int { return likeness(f, a) - likeness(f, b) }
			arrivals[i].From = slices.MaxFunc(candidates, closer).Path
		}
	}
}

// mayHoldMoves reports, without reading a file, whether one body may have left a path and come to another.
// Where files are only edited, it looks for whole files that have changed places.
func mayHoldMoves(events []Event) bool {
	count := map[Kind]int{}
	for _, e := range events {
		count[e.Kind]++
	}
	if count[Added] == len(events) || count[Removed] == len(events) {
		return false
	}
	if count[Edited] < len(events) {
		return true
	}
	pathBefore := map[git.ID]string{}
	for _, e := range events {
		pathBefore[e.Before.ID] = e.Path
	}
	return slices.ContainsFunc(events, func(e Event) bool { return cmp.Or(pathBefore[e.After.ID], e.Path) != e.Path })
}

// likeness tells apart removed files that share one body.
func likeness(added, removed git.File) (points int) {
	if added.ID == removed.ID {
		points += 2
	}
	if path.Base(added.Path) == path.Base(removed.Path) {
		points++
	}
	return points
}
