package standing

import (
	"poolgit/internal/agents/rulefile"
	"poolgit/internal/claims"
	"poolgit/internal/claims/citation"
	"poolgit/internal/decision"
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
	Unapproved *gate.Request  // a change that still awaits a person
	Unverified bool

	Stated   decision.Status // what a mapped file, or an unmapped one beside it, says of its decision
	Decision decision.Status // the status that counts for it, given the records around it

	Digest uint64          // of a push item's words, as exports hold them
	Holds  []rulefile.Held // the rules that a surface gives as an export

	Warrant Warrant // the one behind its present words
	Pin     Pin     // the commit in which it was last checked
	PinPath string  // its path at the pin, if it has moved since
	Cut     *Cause  // how a source was lost

	Watched claims.Watched   // how what it watches differs from the pin
	Claims  []claims.Verdict // on each entry of its holds_while

	Broken []citation.Broken // its citations that have broken and were not accepted, by line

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
	case f.Unapproved != nil:
		return Unapproved, &Cause{Kind: ChangeUnapproved, Request: f.Unapproved}
	case f.Unverified:
		return Unverified, &Cause{Kind: BeyondShallow}
	case !place.Item():
		return Warranted, nil
	case !f.Decision.Holds():
		return NotAccepted, &Cause{Kind: StatusNotAccepted, Text: f.Decision.Text, Path: f.Decision.From}
	case f.expired(today):
		return Expired, &Cause{Kind: DatePassed, Text: string(f.Meta.ValidUntil)}
	case f.stale() != nil:
		return Stale, f.stale()
	case f.Cut != nil:
		return SourceLapsed, f.Cut
	}
	return Warranted, nil
}

func (f *Facts) expired(today item.Date) bool {
	return f.Meta.ValidUntil != "" && f.Meta.ValidUntil < today
}
