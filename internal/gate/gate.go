// Package gate holds the rules. Judge is the one function from a history to a
// verdict; the hooks, check, the Action and the writing commands all call it, and
// standing reads the same ledger and the same rules on the tip.
//
// The gate knows no clock, environment or ref name. When it cannot decide it
// returns an error, which every caller treats as a refusal.
package gate

import (
	"errors"
	"slices"

	"poolgit/internal/git"
	"poolgit/internal/provenance"
	"poolgit/internal/snapshot"
)

// A Rule is the public name of a reason to refuse.
type Rule string

// The rules on each commit, then those on the tip.
const (
	WarrantMissing        Rule = "warrant-missing"
	CompactionUnwarranted Rule = "compaction-unwarranted"
	ApprovalMissing       Rule = "approval-missing"

	ProvenanceMissing   Rule = "provenance-missing"
	InvalidationMissing Rule = "invalidation-missing"
	FrontmatterInvalid  Rule = "frontmatter-invalid"
	SourceMissing       Rule = "source-missing"
	Contamination       Rule = "contamination"
	PolicyInvalid       Rule = "policy-invalid"
	TrunkRewritten      Rule = "trunk-rewritten"
)

// NeedsWarrant reports whether a warrant lifts the rule.
func (r Rule) NeedsWarrant() bool { return r == WarrantMissing || r == CompactionUnwarranted }

// NeedsEdit reports whether the rule is about what a file holds, so that only changing the file lifts it.
func (r Rule) NeedsEdit() bool {
	return !r.NeedsWarrant() && r != ApprovalMissing && r != TrunkRewritten
}

// A Finding is one reason to refuse.
type Finding struct {
	Rule    Rule   `json:"rule"`
	Commit  git.ID `json:"commit"`
	Path    string `json:"path"`
	Line    int    `json:"line,omitempty"`
	Message string `json:"message"`
	Subject string `json:"-"` // which of the path's faults it is: a source, a problem, or what is linked or imported
	Route   Route  `json:"-"` // for contamination, how ungated text would get through
	Target  string `json:"-"` // for contamination, the path that would have to be gated, if there is one
}

// Input is what is judged.
type Input struct {
	Tip     git.ID       // none if the trunk is deleted
	Commits []git.Commit // those judged, parents first; all lead to Tip
	Trunk   git.ID       // the trunk before these commits, if there is one
	After   git.ID       // the trunk afterwards, if that is another commit than Tip
	Lands   bool         // Tip takes the place of Trunk

	Approvals Approvals
	Audit     bool                  // also list the compactions that are vouched for
	Progress  func(done, total int) // may be nil
}

// Approvals says how the rule approval-missing is applied.
type Approvals uint8

// The ways of applying it.
const (
	AsLanding      Approvals = iota // the commits land as the policy says
	WithoutLanding                  // they skip the pull request, so landing approves nothing
	NotYet                          // they are still being written, so the rule is left out
)

// A Verdict is the gate's answer. The commits pass if it has no Findings.
type Verdict struct {
	Findings    []Finding
	Ledger      *Ledger // of the judged commits: gated changes, warrants, ratifications and pins
	Compactions []Compaction
	Pools       *snapshot.Pools

	// Whole is the ledger of the tip's whole history, with its approvals. It is nil
	// where the commits do nothing that could need one, unless Audit is set.
	Whole *Ledger
	// Awaited is all that lacks its approval at the tip, whether or not the judged commits brought it.
	Awaited []Awaited
}

// A History is what the gate reads of a repository, beside the files of its commits.
// It cannot write, and it knows no ref's name.
type History interface {
	Pools(tips ...git.ID) *snapshot.Pools
	Walk(commits []git.Commit, visit func(git.Commit, [][]git.Change))
	MergeBases(one git.ID, others ...git.ID) []git.ID
	Independent(commits []git.ID) []git.ID
	MergeBlobs(how git.TextMerge, base, ours, theirs git.ID) git.ID
	Shallow() bool
	Err() error

	// Past returns a ledger that holds the trunk and the other commits, with all their ancestors.
	// The caller may extend it.
	Past(pools *snapshot.Pools, trunk git.ID, others []git.ID) *Ledger

	// CiterIndex returns the index of the trunk's sources. The caller may extend it.
	CiterIndex(trunk snapshot.Snapshot) *provenance.CiterIndex
}

// ErrShallow marks a range that a shallow clone cuts short.
var ErrShallow = errors.New("this clone is shallow, and the range is cut short; run `git fetch --unshallow`")

// NeedingWarrant returns the sorted paths whose changes need a warrant, whether or not they have one.
// It is whole only if Audit was set.
func (v *Verdict) NeedingWarrant() []string {
	var paths []string
	for _, e := range v.Ledger.Events {
		paths = append(paths, e.Path)
	}
	for _, c := range v.Compactions {
		paths = append(paths, c.Path)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
