package gate

import (
	"slices"

	"poolgit/internal/git"
	"poolgit/internal/provenance"
	"poolgit/internal/tiers"
)

// A forcedChange is a way in which a forced tip differs from the trunk that it replaces.
type forcedChange struct {
	path          string
	before, after git.Entry
	what          string
}

// forces reports whether the tip takes the trunk's place without descending from it.
func (j *judge) forces() bool {
	return j.Lands && j.Trunk != "" && j.Tip != "" && j.Trunk != j.Tip && !j.ledger.Has(j.Trunk)
}

// forcedChanges compares a forced tip with the trunk, as if it were the trunk's child.
func (j *judge) forcedChanges() []forcedChange {
	if !j.forces() {
		return nil
	}
	asChild := git.Commit{ID: j.Tip, Parents: []git.ID{j.Trunk}}
	s := newStep(j.history.Pools(j.Tip, j.Trunk, j.After), asChild, [][]git.Change{j.differencesFromTrunk()})
	var changes []forcedChange
	for _, e := range ownEvents(s) {
		changes = append(changes, forcedChange{e.Path, e.Before, e.After, e.String()})
	}
	for _, r := range s.rows {
		if !j.trunk.Policy.Place(r.path).Free() {
			continue
		}
		c := Compaction{Path: r.path}
		before := git.File{Path: r.path, Entry: r.before[0]}
		c.Lost = provenance.Lost(j.trunk, git.File{Path: r.path, Entry: r.now}, before)
		if c.Lost.Any() {
			c.Holder = j.citers.Holder(j.trunk, r.path)
		}
		if c.Holder != "" {
			changes = append(changes, forcedChange{r.path, r.before[0], r.now, c.String()})
		}
	}
	return changes
}

// unratified applies trunk-rewritten.
func (j *judge) unratified(changes []forcedChange) []Finding {
	if j.Lands && j.Trunk != "" && j.Tip == "" {
		return []Finding{{Rule: TrunkRewritten, Commit: j.Trunk, Path: ".", Message: "the push deletes the trunk"}}
	}
	var findings []Finding
	for _, c := range slices.Concat(changes, j.forgottenApprovals(changes)) {
		if j.lastRatifier(c.path) == "" {
			message := c.what + ", by forcing the trunk to another history"
			findings = append(findings, Finding{Rule: TrunkRewritten, Commit: j.Tip, Path: c.path, Message: message})
		}
	}
	return findings
}

// lastRatifier returns the judged commit that ratifies a path, if it is the tip or only approvals follow it.
func (j *judge) lastRatifier(path string) git.ID {
	for _, c := range slices.Backward(j.Commits) {
		if slices.Contains(j.ledger.ratifications(path, c.ID), c.ID) {
			return c.ID
		}
		if len(c.Parents) != 1 || !j.onlyApproves(c) {
			break
		}
	}
	return ""
}

func (j *judge) onlyApproves(c git.Commit) bool {
	for change := range j.pools.Changes(c.Parents[0], c.ID, nil) {
		if !tiers.Within(change.Path, tiers.ApprovalsFolder) {
			return false
		}
	}
	return j.ledger.Warrants[c.ID].Approves != nil
}

// forgottenApprovals returns the other paths whose last signed approval a forced tip lacks.
// Without that one in the history, an older approval could be used a second time.
func (j *judge) forgottenApprovals(known []forcedChange) []forcedChange {
	if j.whole == nil || !j.forces() {
		return nil
	}
	trunk := j.whole.At(j.Trunk)
	var changes []forcedChange
	for _, path := range trunk.approvalPaths() {
		listed := slices.ContainsFunc(known, func(c forcedChange) bool { return c.path == path })
		if !listed && trunk.follows(path) != j.whole.follows(path) {
			entry := gatedAt(j.tip, path)
			changes = append(changes, forcedChange{path, entry, entry, "its last signed approval is dropped"})
		}
	}
	return changes
}

// awaitedForced returns the forced changes that lack an approval under the policy of the trunk that they
// replace. The tip's own policy has no say, since whoever forces the trunk could choose it.
func (j *judge) awaitedForced(changes []forcedChange) []Awaited {
	if !j.forces() {
		return nil
	}
	trunk := j.whole.At(j.Trunk)
	rules := trunk.regimeAfter(j.Trunk)
	var awaited []Awaited
	for _, c := range slices.Concat(changes, j.forgottenApprovals(changes)) {
		ratifier := j.lastRatifier(c.path)
		if ratifier == "" || j.ownWarrantCounts(ratifier, rules) {
			continue
		}
		statement := provenance.Statement{Path: c.path, Before: c.before, After: c.after, Ratifies: true}
		a := Awaited{Statement: statement, Commits: []git.ID{ratifier}, What: c.what, rules: rules}
		if !j.whole.approvesDirectly(&a, j.pools, trunk) {
			awaited = append(awaited, a)
		}
	}
	return awaited
}
