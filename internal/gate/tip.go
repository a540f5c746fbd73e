package gate

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
)

// Faults applies the rules on the tip to one file of a view.
func Faults(v snapshot.Snapshot, f git.File) []Finding {
	if v.Policy == nil || !f.Exists() || f.IsDir() {
		return nil
	}
	faults := contamination(v, f)
	if f.Path == tiers.PolicyFile {
		file, _ := v.Archive.PolicyAt(v.Commit)
		for _, p := range file.Problems {
			faults = append(faults, Finding{Rule: PolicyInvalid, Line: p.Line, Message: p.Error(), Subject: p.Message})
		}
	}
	if NeedsFrontmatter(v.Policy, f.Path) && f.IsFile() {
		faults = append(faults, itemFaults(v, f)...)
	}
	for i := range faults {
		faults[i].Commit, faults[i].Path = v.Commit, f.Path
	}
	return faults
}

// NeedsFrontmatter reports whether an item at the path must give its provenance
// and an invalidation condition. Any other gated file keeps its own format.
func NeedsFrontmatter(policy *tiers.Policy, path string) bool {
	place := policy.Place(path)
	return place.Native() && place.Item() && !place.Surface && item.Markdown(path)
}

func itemFaults(v snapshot.Snapshot, f git.File) []Finding {
	meta := v.Archive.Meta(f)
	switch {
	case meta.Binary:
		return []Finding{{Rule: FrontmatterInvalid, Message: "it holds a NUL byte, so it is not read as text; save it as UTF-8"}}
	case meta.TooLarge:
		return []Finding{{Rule: FrontmatterInvalid, Message: "the item is " + item.OverLimit + ", so no slice would hold it; split it"}}
	}
	var faults []Finding
	for _, p := range meta.Problems {
		faults = append(faults, Finding{Rule: FrontmatterInvalid, Line: p.Line, Message: p.Error(), Subject: p.Message})
	}
	if faults == nil && !meta.HasProvenance() {
		faults = append(faults, Finding{Rule: ProvenanceMissing, Message: "it does not say where it came from: it has neither sources nor replaces"})
	}
	if meta.Problems == nil && !meta.HasCondition() {
		faults = append(faults, Finding{Rule: InvalidationMissing, Message: "it does not say when it stops holding: it has no valid_until, watch or invalidated_by"})
	}
	for i := len(meta.Problems); i < len(faults) && meta.Slips != nil; i++ {
		faults[i].Message += " (" + strings.Join(meta.Slips, " ") + ")"
	}
	for _, source := range v.Sources(f) {
		what := "does not exist"
		switch found := v.File(source); {
		case found.IsFile():
			continue
		case found.IsDir():
			what = "is a folder; name the files in it"
		case found.Exists():
			what = "is a link; name the file itself"
		}
		faults = append(faults, Finding{Rule: SourceMissing, Message: fmt.Sprintf("its source %s %s", source, what), Subject: source})
	}
	return faults
}

// newFaults returns the tip's faults that none of the commits it builds on had.
func (j *judge) newFaults() []Finding {
	files := j.suspects()
	j.pools.Preload(slices.DeleteFunc(slices.Clone(files), func(f git.File) bool { return !NeedsFrontmatter(j.tip.Policy, f.Path) }))
	var faults []Finding
	for _, f := range files {
		faults = append(faults, Faults(j.tip, f)...)
	}
	if faults == nil {
		return nil
	}
	var bases []git.ID
	for _, node := range j.ledger.Nodes {
		if node.Outside {
			bases = append(bases, node.ID)
		}
	}
	for _, base := range j.history.Independent(bases) {
		view := j.pools.At(base)
		faults = slices.DeleteFunc(faults, func(fault Finding) bool {
			return slices.ContainsFunc(Faults(view, view.File(fault.Path)), func(old Finding) bool {
				return old.Rule == fault.Rule && old.Subject == fault.Subject && (old.Subject != SubjectLink || old.Message == fault.Message)
			})
		})
	}
	return faults
}

// suspects returns the tip's files in which the judged commits may have caused a fault.
func (j *judge) suspects() []git.File {
	if j.regated {
		return j.pools.Files(j.Tip, nil)
	}
	suspects := map[string]git.File{}
	gone := map[string]bool{}
	var changed []git.File
	for path := range j.touched {
		f, place := git.File{Path: path, Entry: j.pools.Lookup(j.Tip, path)}, j.tip.Policy.Place(path)
		suspects[path] = f
		if !f.IsFile() && place.Shelf != tiers.Outside {
			gone[plain.NFC(path)] = true
		}
		if place.Gated() || f.IsLink() {
			changed = append(changed, f)
		}
	}
	// A link, or a pull item with a bad import, does harm where something else leads to it.
	j.pools.Preload(changed)
	if slices.ContainsFunc(changed, func(f git.File) bool { return f.IsLink() || j.pools.Meta(f).HasAt && badImports(j.tip, f) != nil }) {
		return j.pools.Files(j.Tip, nil)
	}
	if len(gone) > 0 {
		for _, f := range j.tip.GatedItems() {
			if slices.ContainsFunc(j.tip.Sources(f), func(source string) bool { return gone[source] }) {
				suspects[f.Path] = f
			}
		}
	}
	files := make([]git.File, 0, len(suspects))
	for _, path := range slices.Sorted(maps.Keys(suspects)) {
		files = append(files, suspects[path])
	}
	return files
}

// Dependencies returns the other paths at which a change can give a file a fault, or mend one.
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
