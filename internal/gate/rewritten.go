package gate

import (
	"poolgit/internal/git"
	"poolgit/internal/provenance"
)

// rewrites applies trunk-rewritten.
func (j *judge) rewrites() []Finding {
	switch {
	case !j.Lands || j.Trunk == "" || j.Trunk == j.Tip || j.ledger.Has(j.Trunk):
		return nil
	case j.Tip == "":
		return []Finding{{Rule: TrunkRewritten, Commit: j.Trunk, Path: ".", Message: "the push deletes the trunk"}}
	}
	// The forced tip is compared with the trunk as if it were the trunk's child.
	s := newStep(j.history.Pools(j.Tip, j.Trunk, j.After), git.Commit{ID: j.Tip, Parents: []git.ID{j.Trunk}}, [][]git.Change{j.knowTrunk()})
	var findings []Finding
	refuse := func(path, what string) {
		if len(j.ledger.ratifications(path, j.Tip)) == 0 {
			findings = append(findings, Finding{Rule: TrunkRewritten, Commit: j.Tip, Path: path, Message: what + ", by forcing the trunk to another history"})
		}
	}
	for _, e := range ownEvents(s) {
		refuse(e.Path, e.String())
	}
	for _, r := range s.rows {
		if !j.trunk.Policy.Place(r.path).Free() {
			continue
		}
		if lost := provenance.Lost(j.trunk, git.File{Path: r.path, Entry: r.now}, git.File{Path: r.path, Entry: r.before[0]}); lost.Any() {
			if holder := j.reliance.Holder(j.trunk, r.path); holder != "" {
				refuse(r.path, holder+" relies on it, and "+lost.String())
			}
		}
	}
	return findings
}
