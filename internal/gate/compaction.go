package gate

import (
	"maps"
	"slices"

	"poolgit/internal/git"
	"poolgit/internal/provenance"
	"poolgit/internal/snapshot"
)

// A rewrite is a commit's change to a free file that all its parents had.
type rewrite struct {
	row
	commit  git.ID
	parents []snapshot.Snapshot
}

// manyRewrites is the number of files from which reading the pool once costs less than comparing each file.
const manyRewrites = 1000

func (j *judge) observeRewrite(s step, r row) {
	if slices.ContainsFunc(r.before, func(old git.Entry) bool { return !old.IsFile() || old == r.now }) {
		return
	}
	free := func(v snapshot.Snapshot) bool { return v.Policy.Place(r.path).Free() }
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
	for _, r := range j.mayLose() {
		if j.reliance.Indexed() && j.holder(r) == "" {
			continue
		}
		before := make([]git.File, len(r.before))
		for i, entry := range r.before {
			before[i] = git.File{Path: r.path, Entry: entry}
		}
		if lost := provenance.Lost(r.parents[0], git.File{Path: r.path, Entry: r.now}, before...); lost.Any() {
			if holder := j.holder(r); holder != "" {
				found = append(found, Compaction{r.commit, r.path, holder, lost})
			}
		}
	}
	return found
}

// mayLose returns the rewrites less those that plainly are no compaction, which it finds in bulk.
func (j *judge) mayLose() []rewrite {
	byPath := map[string][]rewrite{}
	for _, r := range j.rewritten {
		byPath[r.path] = append(byPath[r.path], r)
	}
	free := func(r rewrite) bool { return len(byPath) >= manyRewrites && j.holder(r) == "" }
	edit := func(r rewrite) provenance.Edit { return provenance.Edit{Before: r.before[0].ID, After: r.now.ID} }
	var edits []provenance.Edit
	for _, path := range slices.Sorted(maps.Keys(byPath)) {
		for _, r := range byPath[path] {
			if r.now.IsFile() && !free(r) {
				edits = append(edits, edit(r))
			}
		}
	}
	appends := provenance.Appends(j.pools, edits)
	return slices.DeleteFunc(j.rewritten, func(r rewrite) bool { return r.now.IsFile() && appends[edit(r)] })
}

// holder returns a gated item for whose sake the rewrite must lose nothing.
func (j *judge) holder(r rewrite) string {
	for _, parent := range r.parents {
		if holder := j.reliance.Holder(parent, r.path); holder != "" {
			return holder
		}
	}
	if j.reliance.Holder(j.trunk, r.path) == "" || !provenance.Lost(j.trunk, j.tip.File(r.path), j.trunk.File(r.path)).Any() {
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
