package standing

import (
	"slices"

	"poolgit/internal/gate"
	"poolgit/internal/item"
)

// A RepairKind is something that a person can do about an item that is not sound.
type RepairKind uint8

// The kinds of repair.
const (
	Ratify         RepairKind = iota + 1 // check the file at Path again
	Approve                              // approve what awaits a person at Path
	Retract                              // withdraw the item at Path
	FetchTrunk                           // get the trunk from Remote
	MakeTrunk                            // there is no remote, and no branch that could be the trunk
	Deepen                               // get the history that a shallow clone lacks
	UpdateFollowed                       // bring the copies of followed pools up to date
)

// A Repair is one step towards making an item sound. The package advice turns it into a command.
type Repair struct {
	Kind    RepairKind
	Path    string
	Remote  string
	Shallow bool // the clone is shallow

	// What the file needs before it can be ratified.
	NeedsEdit, NeedsDate, NeedsSource, NeedsClaim, NeedsWatch bool
}

// Repairs returns the steps that make an unwarranted, unapproved, unverified or lapsed item sound
// again, beginning with the sources that it lapsed with. There are none for any other.
func (p *Pool) Repairs(it *Item) []Repair {
	if it.Origin != FromTrunk || it.Sound() {
		return nil
	}
	var repairs []Repair
	visited := map[string]bool{}
	listed := map[Repair]bool{}
	var visit func(*Item)
	visit = func(it *Item) {
		if it.Sound() || visited[it.Path] {
			return
		}
		visited[it.Path] = true
		for _, source := range it.Facts.GatedSources {
			if settled := p.Settled(source); settled != nil {
				visit(settled)
			} else if facts := p.record.find(source); facts != nil {
				visit(p.judged(facts))
			}
		}
		if repair, needed := p.ownRepair(it); needed && !listed[repair] {
			listed[repair] = true
			repairs = append(repairs, repair)
		}
	}
	visit(it)
	if repairs == nil && it.Reason == SourceLapsed { // its source is a record that was not accepted
		return []Repair{{Kind: Retract, Path: it.Path}}
	}
	return repairs
}

func (p *Pool) ownRepair(it *Item) (repair Repair, needed bool) {
	reason, cause := p.ownReason(it)
	switch {
	case reason == Warranted || reason == NotAccepted:
		return Repair{}, false
	case p.NoTrunk && p.Trunk.Remote != "":
		return Repair{Kind: FetchTrunk, Remote: p.Trunk.Remote, Shallow: p.updater.shallow}, true
	case p.NoTrunk:
		return Repair{Kind: MakeTrunk}, true
	case reason == Unapproved || p.awaitsRatification(it):
		return Repair{Kind: Approve, Path: it.Path}, true
	case reason == Unverified:
		return Repair{Kind: Deepen}, true
	case p.Follow(it) != nil && (reason == Expired || reason == SourceLapsed && it.Facts.Cut == nil):
		return Repair{Kind: UpdateFollowed}, true
	case cause.Kind == OriginUnlisted:
		return Repair{Kind: Ratify, Path: it.Path, NeedsEdit: true}, true
	}
	return it.Facts.ratification(p.Today), true
}

// ratification returns the repair that checks a file again, with what the file lacks for that.
func (f *Facts) ratification(today item.Date) Repair {
	repair := Repair{Kind: Ratify, Path: f.Path, NeedsDate: f.expired(today), NeedsClaim: f.falseClaim() != nil}
	for _, fault := range f.Faults {
		switch fault.Rule {
		case gate.ProvenanceMissing:
			repair.NeedsSource = true
		case gate.InvalidationMissing:
			repair.NeedsDate = true
		case gate.SourceMissing:
			noneWasEverThere := len(f.Meta.Sources) == len(f.Faults) && f.Meta.Replaces == nil && f.Cut == nil
			repair.NeedsSource = repair.NeedsSource || noneWasEverThere
		default:
			repair.NeedsEdit = true
		}
	}
	return repair
}

// awaitsRatification reports whether a file has been ratified, and only the approval of that is missing.
func (p *Pool) awaitsRatification(it *Item) bool {
	_, waiting := slices.BinarySearch(p.record.Waiting, it.Path)
	return waiting && it.Facts.Unapproved == nil
}
