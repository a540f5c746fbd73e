package gate

import (
	"cmp"
	"path"
	"slices"

	"poolgit/internal/git"
	"poolgit/internal/provenance"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
)

// A step is one commit beside its parents.
type step struct {
	git.Commit
	view    snapshot.Snapshot
	parents []snapshot.Snapshot // a root has one, without a pool
	rows    []row               // by path
	regated bool                // its policy gates other paths than a parent's does
}

// A row is a path at which a commit, or what its policy makes of it, may differ from a parent.
type row struct {
	path   string
	now    git.Entry
	before []git.Entry // by parent
}

// A gated is a file as the gate sees it. It is zero where the path is empty or not gated.
type gated struct {
	git.Entry
	place tiers.Place
}

func gatedIn(v snapshot.Snapshot, path string, entry git.Entry) gated {
	if entry.Exists() && !entry.IsDir() {
		if place := v.Policy.Place(path); place.Gated() && (!place.Folder || !entry.IsFile()) { // a script may be called push
			return gated{entry, place}
		}
	}
	return gated{}
}

func (l *Ledger) trace(history History, pools *snapshot.Pools, commits []git.Commit, progress func(done, total int), observe func(step)) {
	if l.Warrants == nil {
		l.Warrants = map[git.ID]provenance.Warrant{}
	}
	done := 0
	history.Walk(commits, func(c git.Commit, changes [][]git.Change) {
		l.add(c)
		s := newStep(pools, c, changes)
		observe(s)
		var events []Event
		if len(c.Parents) > 1 {
			events = l.mergeEvents(history, pools, s)
		} else {
			events = ownEvents(s)
		}
		markMoves(s, events)
		l.Events = append(l.Events, events...)
		if w := provenance.ParseMessage(c.Message); w.Valid() && len(events)+len(w.Ratifies) > 0 {
			l.Warrants[c.ID] = w
		}
		if done++; progress != nil {
			progress(done, len(commits))
		}
	})
	l.byPath = nil
}

func newStep(pools *snapshot.Pools, c git.Commit, changes [][]git.Change) step {
	if len(c.Parents) > 0 && !slices.ContainsFunc(changes[0], func(c git.Change) bool { return c.Path == tiers.PolicyFile }) {
		pools.Unchanged(c.ID, c.Parents[0])
	}
	s := step{Commit: c, view: pools.At(c.ID)}
	for i, parent := range c.Against() {
		s.parents = append(s.parents, pools.At(parent))
		s.regated = s.regated || !s.view.Policy.SameGate(s.parents[i].Policy)
	}
	var regated []git.Change
	if s.regated && len(c.Parents) > 0 {
		for _, f := range pools.Files(c.ID, nil) {
			place := s.view.Policy.Place(f.Path)
			if slices.ContainsFunc(s.parents, func(p snapshot.Snapshot) bool { return p.Policy.Place(f.Path) != place }) {
				regated = append(regated, git.Change{Path: f.Path, New: f.Entry})
			}
		}
	}
	s.rows = rowsOf(changes, regated)
	return s
}

// rowsOf joins by path the changes against each parent, and further files that may have none.
func rowsOf(changes [][]git.Change, further []git.Change) []row {
	type listed struct {
		*git.Change
		parent int
	}
	var all []listed
	for parent, list := range append(slices.Clip(changes), further) {
		for i := range list {
			all = append(all, listed{&list[i], parent})
		}
	}
	slices.SortStableFunc(all, func(a, b listed) int { return cmp.Compare(a.Path, b.Path) })
	rows := make([]row, 0, len(all))
	for i, c := range all {
		if i == 0 || c.Path != all[i-1].Path {
			rows = append(rows, row{c.Path, c.New, slices.Repeat([]git.Entry{c.New}, len(changes))})
		}
		if c.parent < len(changes) {
			rows[len(rows)-1].before[c.parent] = c.Old
		}
	}
	return rows
}

// sides returns what the gate sees at a row in the commit and in each parent.
func (s step) sides(r row) (now gated, before []gated) {
	before = make([]gated, len(s.parents))
	for i, parent := range s.parents {
		before[i] = gatedIn(parent, r.path, r.before[i])
	}
	return gatedIn(s.view, r.path, r.now), before
}

func (s step) event(r row, now gated, before []gated) Event {
	e := Event{Commit: s.ID, Path: r.path, Kind: Edited, Doubt: s.Cut}
	switch {
	case !now.Exists():
		e.Kind = Removed
	case !slices.ContainsFunc(before, gated.Exists):
		e.Kind = Added
	}
	return e
}

// ownEvents compares a commit with its one parent.
func ownEvents(s step) []Event {
	var events []Event
	for _, r := range s.rows {
		now, before := s.sides(r)
		if now == before[0] {
			continue
		}
		e := s.event(r, now, before)
		switch {
		case r.now == r.before[0]:
			e.Detail = "gated differently by a change of policy"
		case now.ID == before[0].ID:
			e.Detail = "given another file mode"
		}
		events = append(events, e)
	}
	return events
}

// markMoves pairs each added file with a removed one that has the same body.
func markMoves(s step, events []Event) {
	if !slices.ContainsFunc(events, func(e Event) bool { return e.Kind == Added }) {
		return
	}
	rowAt := func(path string) row {
		i, _ := slices.BinarySearchFunc(s.rows, path, func(r row, path string) int { return cmp.Compare(r.path, path) })
		return s.rows[i]
	}
	var gone, added []git.File
	var arrivals []*Event
	for i, e := range events {
		r := rowAt(e.Path)
		if had := slices.IndexFunc(r.before, git.Entry.IsFile); e.Kind == Removed && had >= 0 && e.Path != tiers.PolicyFile {
			gone = append(gone, git.File{Path: e.Path, Entry: r.before[had]})
		} else if e.Kind == Added && r.now.IsFile() {
			added, arrivals = append(added, git.File{Path: e.Path, Entry: r.now}), append(arrivals, &events[i])
		}
	}
	if gone == nil {
		return
	}
	removed := map[git.ID][]git.File{}
	for i, body := range s.view.Archive.BodyIDs(gone) {
		removed[body] = append(removed[body], gone[i])
	}
	for i, body := range s.view.Archive.BodyIDs(added) {
		if origins := removed[body]; origins != nil {
			arrivals[i].From = slices.MaxFunc(origins, func(a, b git.File) int { return likeness(added[i], a) - likeness(added[i], b) }).Path
		}
	}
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
