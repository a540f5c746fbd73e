package gate

import (
	"maps"
	"slices"

	"poolgit/internal/git"
	"poolgit/internal/provenance"
	"poolgit/internal/snapshot"
)

// A Compaction is a commit that loses something from a relied-on file.
type Compaction struct {
	Commit        git.ID
	Path          string
	Before, After git.Entry
	Holder        string // a gated item that relies on it
	Lost          provenance.Loss
}

func (c Compaction) String() string { return c.Holder + " relies on it, and " + c.Lost.String() }

// A freeEdit is a commit's change to a free file that all its parents had.
type freeEdit struct {
	row
	commit  git.ID
	parents []snapshot.Snapshot
}

func (e freeEdit) blobs() provenance.Edit {
	return provenance.Edit{Before: e.before[0].ID, After: e.now.ID}
}

// manyEditedFiles is the number of files from which reading the pool once costs less than comparing each file.
const manyEditedFiles = 1000

func (j *judge) observeFreeEdit(s step, r row) {
	if slices.ContainsFunc(r.before, func(old git.Entry) bool { return !old.IsFile() || old == r.now }) {
		return
	}
	free := func(pool snapshot.Snapshot) bool { return pool.Policy.Place(r.path).Free() }
	if slices.ContainsFunc(s.parents, free) || free(j.trunk) {
		j.freeEdits = append(j.freeEdits, freeEdit{r, s.ID, s.parents})
		j.ledger.keepWarrant(s.ID, s.warrant)
	}
}

// compactions returns the edits that lose something from a relied-on file, and that need more than
// their own commit gives. An append loses nothing, so it never causes the pool to be read.
func (j *judge) compactions() []Compaction {
	edits := slices.DeleteFunc(j.freeEdits, func(e freeEdit) bool { return !j.Audit && j.vouchesForItself(e.commit) })
	if len(edits) > 0 {
		j.differencesFromTrunk()
	}
	var found []Compaction
	for _, e := range j.withoutAppends(edits) {
		if j.citers.Indexed() && j.holder(e) == "" {
			continue
		}
		before := make([]git.File, len(e.before))
		for i, entry := range e.before {
			before[i] = git.File{Path: e.path, Entry: entry}
		}
		lost := provenance.Lost(e.parents[0], git.File{Path: e.path, Entry: e.now}, before...)
		if !lost.Any() {
			continue
		}
		if holder := j.holder(e); holder != "" {
			found = append(found, Compaction{e.commit, e.path, e.before[0], e.now, holder, lost})
		}
	}
	return found
}

// withoutAppends leaves out the edits that only add lines at the end, which it finds in bulk.
func (j *judge) withoutAppends(edits []freeEdit) []freeEdit {
	byPath := map[string][]freeEdit{}
	for _, e := range edits {
		byPath[e.path] = append(byPath[e.path], e)
	}
	var toCompare []provenance.Edit
	for _, path := range slices.Sorted(maps.Keys(byPath)) {
		for _, e := range byPath[path] {
			if e.now.IsFile() && (len(byPath) < manyEditedFiles || j.holder(e) != "") {
				toCompare = append(toCompare, e.blobs())
			}
		}
	}
	appends := provenance.Appends(j.pools, toCompare)
	return slices.DeleteFunc(edits, func(e freeEdit) bool { return e.now.IsFile() && appends[e.blobs()] })
}

// holder returns a gated item for whose sake the edit must lose nothing: one that relies on
// the file in a parent, or one that does so both on the trunk and at the tip.
func (j *judge) holder(e freeEdit) string {
	for _, parent := range e.parents {
		if holder := j.citers.Holder(parent, e.path); holder != "" {
			return holder
		}
	}
	if j.citers.Holder(j.trunk, e.path) == "" {
		return ""
	}
	if !provenance.Lost(j.trunk, j.tip.File(e.path), j.trunk.File(e.path)).Any() {
		return ""
	}
	return j.citers.Holder(j.tip, e.path)
}

// differencesFromTrunk compares the tip with the trunk, where the judged commits do not begin
// at it. From then on the citers can answer for the trunk too.
func (j *judge) differencesFromTrunk() []git.Change {
	if j.Trunk == "" || j.ledger.Has(j.Trunk) {
		return nil
	}
	changes := j.pools.Diff(j.Trunk, j.Tip, nil)
	for _, c := range changes {
		j.citers.Add(git.File{Path: c.Path, Entry: c.Old})
	}
	return changes
}
