package gate

import (
	"cmp"
	"fmt"
	"slices"

	"poolgit/internal/git"
	"poolgit/internal/provenance"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
)

// Judge applies every rule.
func Judge(history History, in Input) (*Verdict, error) {
	j := newJudge(history, in)
	if j.cutShort() {
		return nil, ErrShallow
	}
	j.ledger.trace(history, j.pools, in.Commits, in.Progress, j.observe)
	if j.inDoubt() {
		return nil, ErrShallow
	}
	forced := j.forcedChanges()
	if in.Approvals != NotYet && in.Tip != "" && (in.Audit || j.mayNeedApproval() || j.forces()) {
		j.joinPast()
	}
	v := &Verdict{Ledger: j.ledger, Pools: j.pools, Whole: j.whole, Compactions: j.compactions()}
	v.Findings = j.unwarranted(v.Compactions)
	if j.whole != nil {
		v.Awaited = slices.Concat(
			j.whole.Awaited(j.pools),
			j.awaitedCompactions(v.Compactions),
			j.awaitedForced(forced),
		)
		v.Findings = append(v.Findings, j.unapproved(v.Awaited, v.Findings)...)
	}
	v.Findings = slices.Concat(v.Findings, j.newFaults(), j.unratified(forced))
	if err := history.Err(); err != nil {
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
	ledger     *Ledger // of the judged commits alone
	whole      *Ledger // of the tip's whole history, once that is needed
	citers     *provenance.Citers

	freeEdits []freeEdit
	changed   map[string]bool // the paths that changed, less the free files that were only added or edited
	relinked  bool            // they change or remove a link
	regated   bool            // the commits change which paths are gated
}

func newJudge(history History, in Input) *judge {
	pools := history.Pools(in.Tip, in.Trunk, in.After)
	tip := pools.At(in.Tip)
	trunk := pools.At(in.Trunk)
	citers := provenance.NewCiters(tip)
	citers.Start = func(policy *tiers.Policy) *provenance.CiterIndex {
		if in.Trunk == "" || policy == nil || !policy.SameGate(trunk.Policy) {
			return &provenance.CiterIndex{}
		}
		return history.CiterIndex(trunk)
	}
	if in.Trunk == "" { // a whole history is judged, and not what is added to one
		citers.Sources = snapshot.Snapshot.SourcesOfRecord
	}
	return &judge{
		Input: in, history: history, pools: pools, tip: tip, trunk: trunk,
		ledger: NewLedger(), citers: citers, changed: map[string]bool{},
	}
}

// cutShort reports whether a shallow clone hides where the range begins, or where it meets the trunk.
func (j *judge) cutShort() bool {
	isCut := func(c git.Commit) bool { return c.Cut }
	isRoot := func(c git.Commit) bool { return len(c.Parents) == 0 }
	return slices.ContainsFunc(j.Commits, isCut) ||
		j.Trunk != "" && slices.ContainsFunc(j.Commits, isRoot) && j.history.Shallow()
}

// inDoubt reports whether a shallow clone hides a merge base, or a policy, that the verdict depends on.
func (j *judge) inDoubt() bool {
	lacksWarrant := func(c git.Commit) bool { return !provenance.ParseMessage(c.Message).Valid() }
	return slices.ContainsFunc(j.ledger.Events, func(e Event) bool { return e.Doubt }) ||
		j.pools.Guessed && slices.ContainsFunc(j.Commits, lacksWarrant)
}

// observe notes what the rules other than warrant-missing need from a commit.
func (j *judge) observe(s step) {
	j.regated = j.regated || s.regated
	for _, r := range s.rows {
		for _, old := range r.before {
			if old != r.now {
				j.relinked = j.relinked || old.IsLink()
				j.citers.Add(git.File{Path: r.path, Entry: old})
			}
		}
		if !r.now.IsFile() || !j.tip.Policy.Place(r.path).Free() {
			j.changed[r.path] = true
		}
		j.observeFreeEdit(s, r)
	}
}

// unwarranted applies the rules that a warrant lifts, and returns the findings in the order of the commits.
func (j *judge) unwarranted(compactions []Compaction) []Finding {
	var findings []Finding
	refuse := func(rule Rule, commit git.ID, path, what string) {
		message := what + ", in a commit without a warrant"
		findings = append(findings, Finding{Rule: rule, Commit: commit, Path: path, Message: message})
	}
	for _, e := range j.ledger.Events {
		if j.ledger.Refused(e) {
			refuse(WarrantMissing, e.Commit, e.Path, e.String())
		}
	}
	for _, c := range compactions {
		if !j.ledger.warranted(c.Commit, c.Path) {
			refuse(CompactionUnwarranted, c.Commit, c.Path, c.String())
		}
	}
	slices.SortStableFunc(findings, j.byCommit)
	return findings
}

func (j *judge) byCommit(a, b Finding) int {
	return cmp.Compare(j.ledger.index[a.Commit], j.ledger.index[b.Commit])
}
