// Package gate holds the rules. Judge is the one function from a history to a
// verdict; the hooks, check, the Action and the writing commands all call it, and
// standing reads the same ledger and the same rules on the tip.
//
// The gate knows no clock, environment or ref name. When it cannot decide it
// returns an error, which every caller treats as a refusal.
package gate

import (
	"cmp"
	"errors"
	"fmt"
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

	ProvenanceMissing   Rule = "provenance-missing"
	InvalidationMissing Rule = "invalidation-missing"
	FrontmatterInvalid  Rule = "frontmatter-invalid"
	SourceMissing       Rule = "source-missing"
	Contamination       Rule = "contamination"
	PolicyInvalid       Rule = "policy-invalid"
	TrunkRewritten      Rule = "trunk-rewritten"
)

// NeedsWarrant reports whether the rule is one on each commit, which a warrant lifts.
func (r Rule) NeedsWarrant() bool { return r == WarrantMissing || r == CompactionUnwarranted }

// A Finding is one reason to refuse.
type Finding struct {
	Rule    Rule   `json:"rule"`
	Commit  git.ID `json:"commit"`
	Path    string `json:"path"`
	Line    int    `json:"line,omitempty"`
	Message string `json:"message"`
	Subject string `json:"-"` // which of the path's faults it is: a source, an import or a problem
	Target  string `json:"-"` // for contamination, the path that would have to be gated, if there is one
}

// Input is what is judged.
type Input struct {
	Tip     git.ID       // none if the trunk is deleted
	Commits []git.Commit // those judged, parents first; all lead to Tip
	Trunk   git.ID       // the trunk before these commits, if there is one
	After   git.ID       // the trunk afterwards, if that is another commit than Tip
	Lands   bool         // Tip takes the place of Trunk

	Audit    bool                  // also list the compactions that have a warrant
	Progress func(done, total int) // may be nil
}

// A Compaction is a commit that loses something from a relied-on file.
type Compaction struct {
	Commit git.ID
	Path   string
	Holder string // a gated item that relies on it
	Lost   provenance.Loss
}

// A Verdict is the gate's answer. The commits pass if it has no Findings.
type Verdict struct {
	Findings    []Finding
	Ledger      *Ledger // gated changes, warrants, ratifications and pins
	Compactions []Compaction
	Pools       *snapshot.Pools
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
}

// ErrShallow marks a range that a shallow clone cuts short.
var ErrShallow = errors.New("this clone is shallow, and the range is cut short; run `git fetch --unshallow`")

// Judge applies every rule.
func Judge(archive History, in Input) (*Verdict, error) {
	pools := archive.Pools(in.Tip, in.Trunk, in.After)
	j := newJudge(archive, pools, in)
	if slices.ContainsFunc(in.Commits, func(c git.Commit) bool { return c.Cut }) || j.startsTooEarly() {
		return nil, ErrShallow
	}
	j.ledger.trace(archive, pools, in.Commits, in.Progress, j.observe)
	v := &Verdict{Ledger: j.ledger, Pools: pools, Compactions: j.compactions()}
	if pools.Guessed && slices.ContainsFunc(in.Commits, func(c git.Commit) bool { return !j.warrant(c.ID).Valid() }) {
		return nil, ErrShallow
	}
	for _, e := range j.ledger.Events {
		if e.Doubt {
			return nil, ErrShallow
		}
		if j.ledger.Refused(e) {
			v.Findings = append(v.Findings, j.unwarranted(WarrantMissing, e.Commit, e.Path, e.String()))
		}
	}
	for _, c := range v.Compactions {
		if !j.warrant(c.Commit).Valid() && !j.ledger.ratified(c.Path, c.Commit) {
			v.Findings = append(v.Findings, j.unwarranted(CompactionUnwarranted, c.Commit, c.Path, c.Holder+" relies on it, and "+c.Lost.String()))
		}
	}
	slices.SortStableFunc(v.Findings, func(a, b Finding) int { return cmp.Compare(j.ledger.index[a.Commit], j.ledger.index[b.Commit]) })
	v.Findings = slices.Concat(v.Findings, j.newFaults(), j.rewrites())
	if err := archive.Err(); err != nil {
		return nil, fmt.Errorf("read the commits: %w", err)
	}
	return v, nil
}

// A judge is one run of Judge.
type judge struct {
	Input
	history    History
	pools      *snapshot.Pools
	tip, trunk snapshot.Snapshot
	ledger     *Ledger
	reliance   *provenance.Citers
	messages   map[git.ID]string

	rewritten []rewrite       // changes to free files
	touched   map[string]bool // paths at which the tip may have a new fault
	regated   bool            // the commits change which paths are gated
}

func newJudge(history History, pools *snapshot.Pools, in Input) *judge {
	j := &judge{
		Input: in, history: history, pools: pools, tip: pools.At(in.Tip), trunk: pools.At(in.Trunk), ledger: new(Ledger),
		messages: make(map[git.ID]string, len(in.Commits)), touched: map[string]bool{},
	}
	j.reliance = provenance.NewCiters(j.tip)
	for _, c := range in.Commits {
		j.messages[c.ID] = c.Message
	}
	return j
}

// startsTooEarly reports whether the range runs back to a root only because a
// shallow clone hides where it meets the trunk.
func (j *judge) startsTooEarly() bool {
	return j.Trunk != "" && slices.ContainsFunc(j.Commits, func(c git.Commit) bool { return len(c.Parents) == 0 }) && j.history.Shallow()
}

// observe notes what the rules other than warrant-missing need from a commit.
func (j *judge) observe(s step) {
	j.regated = j.regated || s.regated
	for _, row := range s.rows {
		for _, old := range row.before {
			if old != row.now {
				j.reliance.Add(git.File{Path: row.path, Entry: old})
			}
		}
		place := j.tip.Policy.Place(row.path)
		if place.Gated() || !row.now.IsFile() && (place.Free() || row.now.Exists()) {
			j.touched[row.path] = true
		}
		j.observeRewrite(s, row)
	}
}

func (j *judge) warrant(commit git.ID) provenance.Warrant {
	return provenance.ParseMessage(j.messages[commit])
}

func (j *judge) unwarranted(rule Rule, commit git.ID, path, what string) Finding {
	return Finding{Rule: rule, Commit: commit, Path: path, Message: what + ", in a commit without a warrant"}
}
