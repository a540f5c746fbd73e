package standing

import (
	"poolgit/internal/claims"
	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/provenance"
)

// A CauseKind is one of the ways in which a reason comes about.
type CauseKind uint8

// The kinds of cause. Each comment names the fields of Cause that go with it.
const (
	NotLanded         CauseKind = iota + 1 // Text is the trunk's name; Fault, if it would be refused
	RemovalNotLanded                       // Text is the trunk's name
	NoTrunk                                //
	BeyondShallow                          //
	ChangeUnwarranted                      // Event
	ChangeUnapproved                       // Request
	RuleFailed                             // Fault
	StatusNotAccepted                      // Text is the status
	DatePassed                             // Text is the date
	WatchChanged                           // Lapse and its Path, since Commit
	ClaimFalse                             // Lapse and its Path
	SourceUnseen                           // Path changed on its way to Commit, and the checked version is gone
	SourceCut                              // Path and Loss
	SourceWithdrawn                        // Path
	SourceUnsound                          // Path and Reason
	SourceDropped                          // Path had the Reason when Commit dropped it
	OriginChanged                          // Text is the followed pool's name
	OriginWithdrew                         // Text is the followed pool's name
	OriginUnsound                          // Text is the followed pool's name, and Reason the item's there
	OriginUnlisted                         // Text is the name that the copy gives
	Contradicts                            // Path
	ContradictedBy                         // Path
)

// A Cause is what brought about an item's reason. The package advice puts it in words.
type Cause struct {
	Kind    CauseKind
	Path    string // the other file that it concerns
	Commit  git.ID
	Text    string
	Reason  Reason
	Loss    provenance.Loss
	Lapse   *claims.Lapse
	Event   *gate.Event
	Request *gate.Request
	Fault   *gate.Finding
}
