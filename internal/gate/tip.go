package gate

import (
	"slices"
	"strings"

	"poolgit/internal/fields"
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/provenance"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
)

// Faults applies the rules on the tip to one file of a snapshot that has landed.
func Faults(pool snapshot.Snapshot, f git.File) []Finding {
	return faultsOf(pool, f, snapshot.Snapshot.SourcesOfRecord)
}

func faultsOf(pool snapshot.Snapshot, f git.File, sources provenance.SourcesOf) []Finding {
	if pool.Policy == nil || !f.Exists() || f.IsDir() {
		return nil
	}
	faults := contamination(pool, f)
	if f.Path == tiers.PolicyFile {
		file, _ := pool.Archive.PolicyAt(pool.Commit)
		faults = append(faults, problemFindings(PolicyInvalid, file.Problems)...)
	}
	if NeedsFrontmatter(pool.Policy, f.Path) && f.IsFile() {
		faults = append(faults, itemFaults(pool, f, sources)...)
	}
	for i := range faults {
		faults[i].Commit = pool.Commit
		faults[i].Path = f.Path
	}
	return faults
}

// NeedsFrontmatter reports whether an item at the path must give its provenance
// and an invalidation condition. Any other gated file keeps its own format.
func NeedsFrontmatter(policy *tiers.Policy, path string) bool {
	place := policy.Place(path)
	return place.Native() && place.Item() && !place.Surface && item.Markdown(path)
}

func itemFaults(pool snapshot.Snapshot, f git.File, sources provenance.SourcesOf) []Finding {
	meta := pool.Archive.Meta(f)
	if why := whyNoText(meta); why != "" {
		return []Finding{{Rule: FrontmatterInvalid, Message: why}}
	}
	faults := problemFindings(FrontmatterInvalid, meta.Problems)
	lacks := func(rule Rule, message string) {
		if meta.Slips != nil {
			message += " (" + strings.Join(meta.Slips, " ") + ")"
		}
		faults = append(faults, Finding{Rule: rule, Message: message})
	}
	if meta.Problems == nil && !meta.HasProvenance() {
		lacks(ProvenanceMissing, "it does not say where it came from: it has neither sources nor replaces")
	}
	if meta.Problems == nil && !meta.HasCondition() {
		lacks(InvalidationMissing,
			"it does not say when it stops holding: it has no holds_while, watch, valid_until or invalidated_by")
	}
	return append(faults, missingSources(pool, sources(pool, f))...)
}

// whyNoText says why a Markdown file cannot be read as an item at all, or nothing.
func whyNoText(meta *item.Meta) string {
	switch {
	case meta.Binary:
		return "it holds a NUL byte, so it is not read as text; save it as UTF-8"
	case meta.TooLarge:
		return "the item is " + item.OverLimit + ", so no slice would hold it; split it"
	case meta.LFS:
		return "Git LFS holds its text, where the gate cannot read it; take the path out of .gitattributes"
	}
	return ""
}

func problemFindings(rule Rule, problems []fields.Problem) []Finding {
	var findings []Finding
	for _, p := range problems {
		findings = append(findings, Finding{Rule: rule, Line: p.Line, Message: p.Error(), Subject: p.Message})
	}
	return findings
}

func missingSources(pool snapshot.Snapshot, sources []string) []Finding {
	var faults []Finding
	for _, source := range sources {
		what := "does not exist"
		switch found := pool.File(source); {
		case found.IsFile():
			continue
		case found.IsDir():
			what = "is a folder; name the files in it"
		case found.Exists():
			what = "is a link; name the file itself"
		}
		message := "its source " + source + " " + what
		faults = append(faults, Finding{Rule: SourceMissing, Message: message, Subject: source})
	}
	return faults
}

// newFaults returns the tip's faults that none of the commits it builds on had.
func (j *judge) newFaults() []Finding {
	files := j.suspects()
	j.pools.Preload(slices.DeleteFunc(slices.Clone(files), func(f git.File) bool {
		return !NeedsFrontmatter(j.tip.Policy, f.Path)
	}))
	var faults []Finding
	for _, f := range files {
		faults = append(faults, faultsOf(j.tip, f, j.citers.Sources)...)
	}
	if faults == nil {
		return j.newMisfits(files)
	}
	for _, base := range j.history.Independent(j.bases()) {
		pool := j.pools.At(base)
		faults = slices.DeleteFunc(faults, func(fault Finding) bool {
			return slices.ContainsFunc(faultsOf(pool, pool.File(fault.Path), j.citers.Sources), fault.SameFault)
		})
	}
	return append(faults, j.newMisfits(files)...)
}

// SameFault reports whether two findings on one path are about the same thing, perhaps in different commits.
func (f Finding) SameFault(other Finding) bool {
	return f.Rule == other.Rule && f.Route == other.Route && f.Subject == other.Subject
}

// bases returns the commits that the judged ones build on.
func (j *judge) bases() []git.ID {
	var bases []git.ID
	for _, node := range j.ledger.Nodes {
		if node.Outside {
			bases = append(bases, node.ID)
		}
	}
	return bases
}
