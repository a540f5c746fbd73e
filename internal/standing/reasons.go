package standing

import "slices"

// giveReasons judges the trunk's files, which are all that the pool holds so far.
func (p *Pool) giveReasons() {
	var unsound []*Item
	for _, it := range slices.Concat(p.Items, p.Surfaces) {
		it.Reason, it.Cause = p.ownReason(it)
		if !it.Sound() {
			unsound = append(unsound, it)
		}
	}
	// A source that is no text has no standing to show, but it can be unwarranted all the same.
	p.spreadLapses(append(unsound, p.strayFiles()...))
	p.markConflicts()
}

// spreadLapses makes all that rests on an unsound file lapse.
func (p *Pool) spreadLapses(unsound []*Item) {
	dependants := map[string][]*Item{}
	for _, it := range p.Items {
		for _, source := range it.Facts.GatedSources {
			dependants[source] = append(dependants[source], it)
		}
	}
	for ; len(unsound) > 0; unsound = unsound[1:] {
		source := unsound[0]
		for _, it := range dependants[source.Path] {
			if it.Sound() {
				it.Reason = SourceLapsed
				it.Cause = &Cause{Kind: SourceUnsound, Path: source.Path, Reason: source.Reason}
				unsound = append(unsound, it)
			}
		}
	}
}

func (p *Pool) markConflicts() {
	for _, it := range p.Items {
		for _, path := range p.Named(it, it.Ties.Contradicts) {
			other := p.Settled(path)
			if other == nil || other == it || !other.Sound() || !it.Sound() {
				continue
			}
			it.Reason, it.Cause = Conflict, &Cause{Kind: Contradicts, Path: other.Path}
			other.Reason, other.Cause = Conflict, &Cause{Kind: ContradictedBy, Path: it.Path}
		}
	}
}

// Strays returns the unwarranted and unapproved changes that no item or surface stands for:
// deletions, and changes to gated files that are no items.
func (p *Pool) Strays() []*Item {
	strays := p.strayFiles()
	for i := range p.record.Removals {
		strays = append(strays, p.judged(&p.record.Removals[i]))
	}
	return slices.DeleteFunc(strays, func(it *Item) bool { return it.Reason != Unwarranted && it.Reason != Unapproved })
}

// strayFiles returns the gated files that are neither items nor surfaces, and not sound.
func (p *Pool) strayFiles() []*Item {
	var strays []*Item
	for i := range p.record.Files {
		f := &p.record.Files[i]
		if !f.Place.Shelf.Gated() || f.Place.Surface || f.Skip == "" && !f.Place.Dotfile {
			continue
		}
		if it := p.judged(f); !it.Sound() {
			strays = append(strays, it)
		}
	}
	return strays
}

func (p *Pool) judged(f *Facts) *Item {
	it := &Item{Path: f.Path, Place: f.Place, Origin: FromTrunk, Ties: new(f.Meta.Ties()), Facts: f}
	it.Reason, it.Cause = p.ownReason(it)
	return it
}

// ownReason returns the first reason that applies to a file whatever its sources' standing.
func (p *Pool) ownReason(it *Item) (Reason, *Cause) {
	if p.NoTrunk {
		return Unverified, &Cause{Kind: NoTrunk}
	}
	reason, cause := it.Facts.reason(it.Place, p.Today)
	if reason != Warranted {
		return reason, cause
	}
	if cause := p.originLapse(it); cause != nil {
		return SourceLapsed, cause
	}
	return Warranted, nil
}
