package gate

import (
	"slices"

	"poolgit/internal/fields"
	"poolgit/internal/git"
	"poolgit/internal/item"
)

// newMisfits returns the values of holds_while and keywords that do not fit, and that the judged commits
// bring in. Those keys once had no meaning, so a value that the commits only keep or move is passed over,
// and so is every value of a history that builds on nothing. No misfit changes an item's standing.
func (j *judge) newMisfits(suspects []git.File) []Finding {
	var findings []Finding
	for _, f := range suspects {
		if !f.IsFile() || !NeedsFrontmatter(j.tip.Policy, f.Path) {
			continue
		}
		refused := slices.DeleteFunc(slices.Clone(j.pools.Meta(f).Misfits), func(p fields.Problem) bool {
			return p.Key != item.KeyHoldsWhile && p.Key != item.KeyKeywords
		})
		for _, finding := range problemFindings(FrontmatterInvalid, refused) {
			finding.Commit = j.tip.Commit
			finding.Path = f.Path
			findings = append(findings, finding)
		}
	}
	if findings == nil || j.bases() == nil {
		return nil
	}
	old := map[string]bool{}
	for _, base := range j.history.Independent(j.bases()) {
		var files []git.File
		for _, f := range suspects {
			files = append(files, j.pools.Find(base, f.Path))
		}
		for _, c := range j.pools.Diff(base, j.tip.Commit, nil) {
			files = append(files, git.File{Path: c.Path, Entry: c.Old})
		}
		j.pools.Preload(files)
		for _, f := range files {
			for _, p := range j.pools.Meta(f).Misfits {
				old[p.Message] = true
			}
		}
	}
	return slices.DeleteFunc(findings, func(f Finding) bool { return old[f.Subject] })
}
