package gate

import (
	"slices"
	"strings"

	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/provenance"
	"poolgit/internal/tiers"
)

// mayNeedApproval reports whether the judged commits do anything that a warrant is for.
// A push of captures does not, so its verdict never depends on the history behind it.
func (j *judge) mayNeedApproval() bool { return len(j.ledger.Events)+len(j.ledger.Warrants) > 0 }

// joinPast puts the judged commits on top of the history that they build on, which says
// what policy was approved, what was waiting, and which approval came last at each path.
func (j *judge) joinPast() {
	bases := j.bases()
	if len(j.Commits) == 0 {
		bases = []git.ID{j.Tip}
	}
	past := j.history.Past(j.pools, j.Trunk, bases)
	commits := slices.DeleteFunc(slices.Clone(j.Commits), func(c git.Commit) bool { return past.Has(c.ID) })
	for _, c := range commits {
		past.add(c)
	}
	past.absorb(j.ledger, commits, j.pools, j.Approvals)
	j.whole = past.At(j.Tip)
}

// vouchesForItself reports whether a commit has a warrant, and needs nobody's approval beside it.
func (j *judge) vouchesForItself(commit git.ID) bool {
	if !j.ledger.Warrants[commit].Valid() {
		return false
	}
	return j.whole == nil || j.ownWarrantCounts(commit, j.rulesFor(commit))
}

func (j *judge) ownWarrantCounts(commit git.ID, rules Regime) bool {
	return rules.takesWarrant(j.ledger.Warrants[commit], j.Approvals)
}

// rulesFor returns the regime that a commit was made under, and the tip's keys if they came without it.
func (j *judge) rulesFor(commit git.ID) Regime {
	rules := j.whole.regimeBefore(commit)
	for _, terms := range j.whole.regimeAfter(j.Tip).signed() {
		if j.whole.concurrent(commit, terms.Since) {
			rules = append(slices.Clip(rules), terms)
		}
	}
	return rules
}

// awaitedCompactions returns the compactions that have their warrant and lack their approval.
func (j *judge) awaitedCompactions(compactions []Compaction) []Awaited {
	var awaited []Awaited
	for _, c := range compactions {
		if j.vouchesForItself(c.Commit) || !j.ledger.warranted(c.Commit, c.Path) {
			continue
		}
		rules := j.rulesFor(c.Commit)
		counts := func(ratifier git.ID) bool { return j.ownWarrantCounts(ratifier, rules) }
		if slices.ContainsFunc(j.ledger.ratifications(c.Path, c.Commit), counts) {
			continue
		}
		a := Awaited{
			Statement: provenance.Statement{Path: c.Path, Before: c.Before, After: c.After},
			Commits:   []git.ID{c.Commit}, What: c.String(), Agent: j.ledger.Warrants[c.Commit].Agent, rules: rules,
		}
		if !j.whole.approvesDirectly(&a, j.pools, nil) {
			awaited = append(awaited, a)
		}
	}
	return awaited
}

// unapproved applies approval-missing to what the judged commits asked for. A path that
// lacks its warrant is not named a second time.
func (j *judge) unapproved(awaited []Awaited, unwarranted []Finding) []Finding {
	named := tiers.PathSet{}
	for _, f := range unwarranted {
		named.Add(f.Path)
	}
	var findings []Finding
	for _, a := range awaited {
		own := slices.DeleteFunc(slices.Clone(a.Commits), func(commit git.ID) bool { return !j.judges(commit) })
		if len(own) > 0 && !named.Has(a.Path) {
			findings = append(findings, Finding{
				Rule: ApprovalMissing, Commit: own[len(own)-1], Path: a.Path, Message: a.String(),
			})
		}
	}
	slices.SortStableFunc(findings, j.byCommit)
	return findings
}

// judges reports whether a commit is one of those judged.
func (j *judge) judges(commit git.ID) bool {
	i, known := j.ledger.find(commit)
	return known && !j.ledger.Nodes[i].Outside
}

// String says what was done, and what it waits for.
func (a *Awaited) String() string {
	text := a.What
	switch {
	case a.Lacking > 0:
		text += "; it needs " + plain.Count(a.Lacking, "signature") + ", from " + strings.Join(a.Approvers(), " or ")
	case a.Agent != "":
		text += ", under the warrant of an agent (" + a.Agent + "); it awaits a person"
	default:
		text += "; it awaits a person"
	}
	if a.SignedBy != nil {
		text += " (" + strings.Join(a.SignedBy, " and ") + " has signed)"
	}
	if a.Damaged != "" {
		text += "; " + a.Damaged
	}
	return text
}
