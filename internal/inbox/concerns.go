package inbox

import (
	"cmp"
	"slices"

	"poolgit/internal/advice"
	"poolgit/internal/concern"
	"poolgit/internal/standing"
)

// kindOf returns the kind of entry that a concern makes, if a person is needed for it.
// A conflict is between two items, so it is listed apart.
func kindOf(reason standing.Reason) (kind Kind, listed bool) {
	switch {
	case reason.Lapsed():
		return Lapsed, true
	case reason == concern.AwaitsApproval:
		return Unapproved, true
	}
	return Kind(reason), reason != standing.Conflict && slices.Contains(Kinds, Kind(reason))
}

// concerns returns what `status` lists too, and the changes on this branch that await a warrant or an approval.
func (l *lister) concerns() []Entry {
	entries := l.concernsIn(l.pool)
	if l.pool.NoTrunk || l.pool.Head == "" || l.pool.Head == l.pool.Tip {
		return entries
	}
	branch, err := l.pool.AtCommit(l.pool.Head, nil)
	if err != nil {
		l.err = cmp.Or(l.err, err)
		return entries
	}
	type subject struct {
		kind Kind
		path string
	}
	listed := map[subject]bool{}
	for _, e := range entries {
		listed[subject{e.Kind, e.Paths[0]}] = true
	}
	bases := l.pool.Archive.MergeBases(l.pool.Head, l.pool.Tip)
	for _, e := range l.concernsIn(branch) {
		if e.Kind != Unwarranted && e.Kind != Unapproved || listed[subject{e.Kind, e.Paths[0]}] {
			continue
		}
		// What the branch merely has from an older trunk may have been settled there since.
		if len(bases) == 0 || bases[0] == l.pool.Tip ||
			l.pool.Archive.Lookup(bases[0], e.Paths[0]) != l.pool.Archive.Lookup(l.pool.Head, e.Paths[0]) {
			entries = append(entries, e)
		}
	}
	return entries
}

// concernsIn returns one entry for each gated file and kind.
func (l *lister) concernsIn(pool *standing.Pool) []Entry {
	var entries []Entry
	for _, it := range slices.Concat(pool.Items, pool.Surfaces, pool.Strays()) {
		if it.Origin != standing.FromTrunk || it.Reason == standing.NotAccepted {
			continue
		}
		own := len(entries)
		for _, c := range concern.Of(pool, it) {
			kind, listed := kindOf(c.Reason)
			if !listed || !l.seen.SeesPath(it.Path) {
				continue
			}
			approval := standing.Repair{Kind: standing.Approve, Path: it.Path}
			if kind == Lapsed && len(c.Steps) == 1 && c.Steps[0] == approval {
				kind = Unapproved
				c.Detail += "; it was ratified since, and no person has approved that"
			}
			at := slices.IndexFunc(entries[own:], func(e Entry) bool { return e.Kind == kind })
			switch {
			case at < 0:
				entries = append(entries, l.entryOf(kind, it, c))
			case !l.seen.Bounded():
				entries[own+at].Why += "; " + c.Detail
			}
		}
	}
	return entries
}

func (l *lister) entryOf(kind Kind, it *standing.Item, c concern.Concern) Entry {
	e := newEntry(kind, c.Detail, c.Repair, it)
	e.Repairs = c.Steps
	if !l.seen.Bounded() || kind == Expiring {
		return e
	}
	// The detail and the repair may name a file that is hidden.
	e.Why = cmp.Or(advice.Outline(c.Reason), string(c.Reason))
	if slices.ContainsFunc(c.Steps, func(r standing.Repair) bool { return r.Path != "" && !l.seen.SeesPath(r.Path) }) {
		e.Command = "poolgit why " + advice.PathArg(it.Path)
		e.Repairs = nil
	}
	return e
}
