package standing

import (
	"fmt"
	"slices"
)

// giveReasons judges the trunk's files, which are all that the pool holds so far.
func (p *Pool) giveReasons() {
	var unsound []*Item
	dependants := map[string][]*Item{}
	for _, it := range slices.Concat(p.Items, p.Surfaces) {
		if it.Reason, it.Detail = p.ownReason(it); !it.Sound() {
			unsound = append(unsound, it)
		}
		for _, source := range it.Facts.GatedSources {
			dependants[source] = append(dependants[source], it)
		}
	}
	// A source that is no text has no standing to show, but it can be unwarranted all the same.
	unsound = append(unsound, p.strayFiles()...)
	for ; len(unsound) > 0; unsound = unsound[1:] {
		for _, it := range dependants[unsound[0].Path] {
			if it.Sound() && it.Place.Item() {
				it.Reason, it.Detail = SourceLapsed, fmt.Sprintf("its source %s is %s", unsound[0].Path, unsound[0].Reason)
				unsound = append(unsound, it)
			}
		}
	}
	for _, it := range p.Items {
		for _, path := range p.Named(it, it.Meta.Contradicts) {
			if other := p.Settled(path); other != nil && other != it && other.Sound() && it.Sound() {
				it.Reason, it.Detail = Conflict, "it contradicts "+other.Path
				other.Reason, other.Detail = Conflict, it.Path+" contradicts it"
			}
		}
	}
}

// Strays returns the unwarranted changes that no item or surface stands for:
// deletions, and changes to gated files that are no items.
func (p *Pool) Strays() []*Item {
	strays := p.strayFiles()
	for _, e := range p.record.Removals {
		strays = append(strays, p.judged(&Facts{Path: e.Path, Refusal: refusal(e)}))
	}
	return slices.DeleteFunc(strays, func(it *Item) bool { return it.Reason != Unwarranted })
}

// strayFiles returns the gated files that are neither items nor surfaces, and not sound.
func (p *Pool) strayFiles() []*Item {
	var strays []*Item
	for i := range p.record.Files {
		if f := &p.record.Files[i]; f.Place.Shelf.Gated() && !f.Place.Surface && (f.Skip != "" || f.Place.Dotfile) {
			if it := p.judged(f); !it.Sound() {
				strays = append(strays, it)
			}
		}
	}
	return strays
}

func (p *Pool) judged(f *Facts) *Item {
	it := &Item{Path: f.Path, Place: f.Place, Meta: &f.Meta, Facts: f}
	it.Reason, it.Detail = p.ownReason(it)
	return it
}

// ownReason returns the first reason that applies to a file whatever its sources' standing.
func (p *Pool) ownReason(it *Item) (Reason, string) {
	switch f := it.Facts; {
	case p.NoTrunk:
		return Unverified, "there is no trunk to check it against"
	case f.Refusal != "":
		return Unwarranted, f.Refusal
	case len(f.Faults) > 0:
		return Unwarranted, fmt.Sprintf("%s: %s", f.Faults[0].Rule, f.Faults[0].Message)
	case f.Unverified:
		return Unverified, "its warrant lies beyond this shallow clone's history"
	case !it.Place.Item():
	case f.Status != "":
		return NotAccepted, fmt.Sprintf("its status is \"%s\"", f.Status)
	case f.Meta.ValidUntil != "" && f.Meta.ValidUntil < p.Today:
		return Expired, "it held until " + string(f.Meta.ValidUntil)
	case f.Stale != "":
		return Stale, fmt.Sprintf("%s has changed since it was checked in commit %s", f.Stale, f.Warrant.Commit.Short())
	case f.Cut != "":
		return SourceLapsed, f.Cut
	}
	return Warranted, ""
}
