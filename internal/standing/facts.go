package standing

import (
	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/tiers"
	"poolgit/internal/worktree"
)

// Facts are what the trunk's history says about one gated file. They depend on
// neither the date nor another item's standing, so they can be stored.
type Facts struct {
	Path  string
	Entry git.Entry
	Place tiers.Place
	Meta  item.Meta
	Skip  worktree.Skip

	Refusal    *gate.Event    // a change that still lacks its warrant
	Faults     []gate.Finding // the rules on the tip that it fails
	Unverified bool
	Status     string // of a mapped file that is not accepted

	Pin     Warrant // the commit in which it was last checked
	PinPath string  // its path at the pin, if it has moved since
	Stale   *Cause  // how what it watches differs from the pin
	Cut     *Cause  // how a source was lost

	SourceCaveats []Caveat
	GatedSources  []string // the gated items among its sources
	Lineage       []string // its sources, and what they led to through free files
	Depends       []string // other paths whose change can change these facts
}

// File returns the file that the facts are about.
func (f *Facts) File() git.File { return git.File{Path: f.Path, Entry: f.Entry} }

// reason returns the first reason that applies to the file on a day, whatever its sources' standing.
func (f *Facts) reason(place tiers.Place, today item.Date) (Reason, *Cause) {
	switch {
	case f.Refusal != nil:
		return Unwarranted, &Cause{Kind: ChangeUnwarranted, Event: f.Refusal}
	case len(f.Faults) > 0:
		return Unwarranted, &Cause{Kind: RuleFailed, Fault: &f.Faults[0]}
	case f.Unverified:
		return Unverified, &Cause{Kind: BeyondShallow}
	case !place.Item():
		return Warranted, nil
	case f.Status != "":
		return NotAccepted, &Cause{Kind: StatusNotAccepted, Text: f.Status}
	case f.expired(today):
		return Expired, &Cause{Kind: DatePassed, Text: string(f.Meta.ValidUntil)}
	case f.Stale != nil:
		return Stale, f.Stale
	case f.Cut != nil:
		return SourceLapsed, f.Cut
	}
	return Warranted, nil
}

func (f *Facts) expired(today item.Date) bool {
	return f.Meta.ValidUntil != "" && f.Meta.ValidUntil < today
}
