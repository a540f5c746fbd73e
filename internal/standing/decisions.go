package standing

import (
	"poolgit/internal/decision"
	"poolgit/internal/tiers"
)

// isRecord reports whether the file keeps its own format, and so may be a decision record.
func (f *Facts) isRecord() bool { return f.Place.Mapped && f.Place.Item() }

// noteUnmappedStatus looks for a record's status in the files beside it that the policy does not map.
// Anyone can change those, so they may speak against a record but never for it.
func (x *examiner) noteUnmappedStatus(f *Facts) {
	if !f.isRecord() || !f.Stated.Holds() {
		return
	}
	for _, name := range decision.UsualDataFiles(f.Path) {
		if x.tip.Policy.Place(name).Shelf != tiers.Outside {
			continue
		}
		f.Depends = append(f.Depends, name)
		file := x.tip.File(name)
		if !file.IsFile() {
			continue
		}
		if status := decision.Read(x.archive.Doc(file)); !status.Holds() {
			f.Stated = status
			f.Stated.From = name
		}
	}
}

// resolveDecisions gives each record the status that counts for it. That depends on the records
// around it, so it is worked out afresh at each tip, from what each one states.
func resolveDecisions(files []Facts) {
	stated := map[string]decision.Status{}
	for i := range files {
		if files[i].isRecord() {
			stated[files[i].Path] = files[i].Stated
		}
	}
	resolved := decision.Resolve(stated)
	for i := range files {
		files[i].Decision = resolved[files[i].Path]
	}
}
