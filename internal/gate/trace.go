package gate

import (
	"cmp"
	"slices"

	"poolgit/internal/git"
	"poolgit/internal/provenance"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
)

// A step is one commit beside its parents.
type step struct {
	git.Commit
	warrant provenance.Warrant
	pool    snapshot.Snapshot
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

// A gated value is a file as the gate sees it. It is zero where the path is empty or not gated.
type gated struct {
	git.Entry
	place tiers.Place
}

func gatedIn(pool snapshot.Snapshot, path string, entry git.Entry) gated {
	if !entry.Exists() || entry.IsDir() {
		return gated{}
	}
	place := pool.Policy.Place(path)
	if !place.Gated() || place.Folder && entry.IsFile() { // a script may be called push
		return gated{}
	}
	return gated{entry, place}
}

// gatedAt returns the gated file that a snapshot has at a path, or the zero entry.
func gatedAt(pool snapshot.Snapshot, path string) git.Entry {
	return gatedIn(pool, path, pool.Archive.Lookup(pool.Commit, path)).Entry
}

// trace records the commits' events, warrants and signatures, and hands each commit to observe.
func (l *Ledger) trace(
	history History, pools *snapshot.Pools, commits []git.Commit, progress func(done, total int), observe func(step),
) {
	var approvals []approvalFile
	done := 0
	history.Walk(commits, func(c git.Commit, changes [][]git.Change) {
		l.add(c)
		s := newStep(pools, c, changes)
		s.warrant = provenance.ParseMessage(c.Message)
		observe(s)
		var events []Event
		if len(c.Parents) > 1 {
			events = l.mergeEvents(history, pools, s)
		} else {
			events = ownEvents(s)
		}
		markMoves(s, events)
		l.Events = append(l.Events, events...)
		if len(events)+len(s.warrant.Ratifies)+len(s.warrant.Approves) > 0 {
			l.keepWarrant(c.ID, s.warrant)
		}
		approvals = append(approvals, s.approvalFiles()...)
		done++
		if progress != nil {
			progress(done, len(commits))
		}
	})
	l.Signatures = append(l.Signatures, verifyAll(pools, approvals)...)
	l.lookup = nil
}

func newStep(pools *snapshot.Pools, c git.Commit, changes [][]git.Change) step {
	isPolicy := func(c git.Change) bool { return c.Path == tiers.PolicyFile }
	if len(c.Parents) > 0 && !slices.ContainsFunc(changes[0], isPolicy) {
		pools.Unchanged(c.ID, c.Parents[0])
	}
	s := step{Commit: c, pool: pools.At(c.ID)}
	for i, parent := range c.Against() {
		s.parents = append(s.parents, pools.At(parent))
		s.regated = s.regated || !s.pool.Policy.SameGate(s.parents[i].Policy)
	}
	var regated []git.Change
	if s.regated && len(c.Parents) > 0 {
		for _, f := range pools.Files(c.ID, nil) {
			place := s.pool.Policy.Place(f.Path)
			placesElsewhere := func(parent snapshot.Snapshot) bool { return parent.Policy.Place(f.Path) != place }
			if slices.ContainsFunc(s.parents, placesElsewhere) {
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

// rowAt returns the row of a path that has one.
func (s step) rowAt(path string) row {
	i, _ := slices.BinarySearchFunc(s.rows, path, func(r row, path string) int { return cmp.Compare(r.path, path) })
	return s.rows[i]
}

// sides returns what the gate sees at a row in the commit and in each parent.
func (s step) sides(r row) (now gated, before []gated) {
	before = make([]gated, len(s.parents))
	for i, parent := range s.parents {
		before[i] = gatedIn(parent, r.path, r.before[i])
	}
	return gatedIn(s.pool, r.path, r.now), before
}

func (s step) event(r row, now gated, before []gated) Event {
	e := Event{Commit: s.ID, Path: r.path, Kind: Edited, Before: before[0].Entry, After: now.Entry, Doubt: s.Cut}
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
			e.Regated = true
			e.Detail = "gated differently by a change of policy"
		case now.ID == before[0].ID:
			e.Detail = "given another file mode"
		}
		events = append(events, e)
	}
	return events
}
