package gate

import (
	"slices"

	"poolgit/internal/git"
	"poolgit/internal/provenance"
)

// A rewrite is a commit's change to a free file that all its parents had.
type rewrite struct {
	row
	commit  git.ID
	parents []provenance.View
}

// manyRewrites is the number from which reading the pool once costs less than comparing each file.
const manyRewrites = 1000

func (j *judge) observeRewrite(s step, r row) {
	if slices.ContainsFunc(r.before, func(old git.Entry) bool { return !old.IsFile() || old == r.now }) {
		return
	}
	free := func(v provenance.View) bool { return v.Policy.Place(r.path).Free() }
	if (slices.ContainsFunc(s.parents, free) || free(j.trunk)) && (j.Audit || !j.warrant(s.ID).Valid()) {
		j.rewritten = append(j.rewritten, rewrite{r, s.ID, s.parents})
	}
}

// compactions returns the rewrites that lose something from a relied-on file.
// An append loses nothing, so it never causes the pool to be read.
func (j *judge) compactions() []Compaction {
	if len(j.rewritten) > 0 {
		j.knowTrunk()
	}
	var found []Compaction
	for _, r := range j.rewritten {
		if len(j.rewritten) >= manyRewrites && j.holder(r) == "" {
			continue
		}
		before := make([]git.File, len(r.before))
		for i, entry := range r.before {
			before[i] = git.File{Path: r.path, Entry: entry}
		}
		if lost := r.parents[0].Lost(git.File{Path: r.path, Entry: r.now}, before...); lost != "" {
			if holder := j.holder(r); holder != "" {
				found = append(found, Compaction{r.commit, r.path, holder, lost})
			}
		}
	}
	return found
}

// holder returns a gated item for whose sake the rewrite must lose nothing.
func (j *judge) holder(r rewrite) string {
	for _, parent := range r.parents {
		if holder := j.reliance.Holder(parent, r.path); holder != "" {
			return holder
		}
	}
	if j.reliance.Holder(j.trunk, r.path) == "" || j.trunk.Lost(j.tip.File(r.path), j.trunk.File(r.path)) == "" {
		return ""
	}
	return j.reliance.Holder(j.tip, r.path)
}

// knowTrunk lets reliance answer for the trunk, where the judged commits do not begin at it.
func (j *judge) knowTrunk() []git.Change {
	if j.Trunk == "" || j.ledger.Has(j.Trunk) {
		return nil
	}
	changes := j.pools.Diff(j.Trunk, j.Tip, nil)
	for _, c := range changes {
		j.reliance.Add(git.File{Path: c.Path, Entry: c.Old})
	}
	return changes
}
