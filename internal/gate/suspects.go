package gate

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"poolgit/internal/git"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
)

// Dependencies returns the other paths at which a change can give a file a fault, or mend one.
// The gate and standing both choose by it which files to look at again.
func Dependencies(s snapshot.Snapshot, f git.File) []string {
	recorder := &lookupRecorder{Reader: s.Archive}
	contamination(snapshot.Snapshot{Archive: recorder, Commit: s.Commit, Policy: s.Policy}, f)
	return append(recorder.paths, s.Sources(f)...)
}

// A lookupRecorder notes each path that is looked up through it.
type lookupRecorder struct {
	snapshot.Reader
	paths []string
}

func (r *lookupRecorder) Find(commit git.ID, path string) git.File {
	r.paths = append(r.paths, path)
	return r.Reader.Find(commit, path)
}

// Touched returns the paths that some changes touch: their own, and those of the folders above them.
func Touched(changed iter.Seq[string]) tiers.PathSet {
	touched := tiers.PathSet{}
	for name := range changed {
		for key := range tiers.KeyOf(name).Enclosing {
			if touched[key] {
				break
			}
			touched[key] = true
		}
	}
	return touched
}

// suspects returns the tip's files in which the judged commits may have caused a fault:
// those that changed, and those that depend on a path that did.
func (j *judge) suspects() []git.File {
	if j.regated {
		return j.pools.Files(j.Tip, nil)
	}
	var suspects, changed []git.File
	for name := range j.changed {
		f := git.File{Path: name, Entry: j.pools.Lookup(j.Tip, name)}
		changed = append(changed, f)
		if j.tip.Policy.Place(name).Gated() || !f.IsFile() {
			suspects = append(suspects, f)
		}
	}
	touched := Touched(maps.Keys(j.changed))
	for _, f := range j.possibleDependants(changed, touched) {
		if !j.changed[f.Path] && slices.ContainsFunc(Dependencies(j.tip, f), touched.Has) {
			suspects = append(suspects, f)
		}
	}
	slices.SortFunc(suspects, func(a, b git.File) int { return cmp.Compare(a.Path, b.Path) })
	return slices.Compact(suspects)
}

// possibleDependants lists the files that could be harmed by the changed ones. Most pushes
// can harm none, and then nothing more of the pool is read.
func (j *judge) possibleDependants(changed []git.File, touched tiers.PathSet) []git.File {
	var files []git.File
	mayBeLostSource := func(f git.File) bool { return !f.IsFile() && j.tip.Policy.Place(f.Path).Shelf != tiers.Outside }
	if slices.ContainsFunc(changed, mayBeLostSource) {
		files = j.possibleCiters(touched)
	}
	if j.mayHarmLoaders(changed) {
		notFree := func(dir string) bool {
			place := j.tip.Policy.Place(dir)
			return !place.Folder || place.Gated()
		}
		loaders := slices.DeleteFunc(j.pools.Files(j.Tip, notFree), func(f git.File) bool {
			return !f.IsLink() && !j.tip.Policy.Place(f.Path).HighReach()
		})
		j.pools.Preload(loaders)
		files = append(files, loaders...)
	}
	return files
}

// possibleCiters lists the tip's gated items that may name one of the paths as a source.
func (j *judge) possibleCiters(paths tiers.PathSet) []git.File {
	var files []git.File
	for source := range paths {
		for _, citer := range j.citers.Candidates(source) {
			if f := j.tip.File(citer); f.IsFile() && j.tip.Policy.Place(citer).GatedItem() {
				files = append(files, f)
			}
		}
	}
	j.pools.Preload(files)
	return files
}

// manyChangedFiles is the number of files from which reading every surface costs less than reading them.
const manyChangedFiles = 200

// mayHarmLoaders reports whether a surface, a push item or a link could lead to a changed file and be the worse for it.
func (j *judge) mayHarmLoaders(changed []git.File) bool {
	if j.tip.Policy == nil {
		return false
	}
	changed = slices.DeleteFunc(slices.Clone(changed), func(f git.File) bool {
		return j.tip.Policy.Place(f.Path).Free() || tiers.Within(f.Path, tiers.ApprovalsFolder)
	})
	goneOrUngated := func(f git.File) bool { return !f.IsFile() || ungatedText(j.tip, f.Path) != "" }
	if j.relinked || len(changed) > manyChangedFiles || slices.ContainsFunc(changed, goneOrUngated) {
		return true
	}
	j.pools.Preload(changed)
	return slices.ContainsFunc(changed, func(f git.File) bool { return badImports(j.tip, f) != nil })
}
