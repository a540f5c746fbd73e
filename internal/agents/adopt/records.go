package adopt

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"poolgit/internal/decision"
	"poolgit/internal/item"
)

// A Tally counts the records that have one status.
type Tally struct {
	Status   string // in lower case, and without the date or the remark that follows it
	Accepted bool
	Count    int
}

// readDecisions works out the status of each original. A rule has none, whatever headings it has.
// The files beside the originals count too, so a record has one status however it is named.
func (a *adoption) readDecisions(originals []original) {
	stated := map[string]decision.Status{}
	folders := map[string]string{} // on disk, by their path
	for _, o := range originals {
		if !o.Rule {
			stated[o.path] = decision.Read(item.Parse(o.path, o.data))
			folders[path.Dir(o.path)] = filepath.Dir(o.file)
		}
	}
	for dir, folder := range folders {
		entries, _ := os.ReadDir(folder) // What cannot be read states no status.
		for _, entry := range entries {
			name := path.Join(dir, entry.Name())
			_, known := stated[name]
			if known || !entry.Type().IsRegular() || !decision.IsData(name) && !decision.IsProse(name) {
				continue
			}
			if info, err := entry.Info(); err == nil && info.Size() <= item.MaxBytes {
				data, _ := os.ReadFile(filepath.Join(folder, entry.Name()))
				stated[name] = decision.Read(item.Parse(name, data))
			}
		}
	}
	a.decisions = decision.Resolve(stated)
}

// statusOf returns the status that counts for an original.
func (a *adoption) statusOf(o original) decision.Status {
	if o.Rule {
		return decision.Status{}
	}
	return a.decisions[o.path]
}

// reportStatus counts a record's status, and lists the record if that keeps it from its tier.
func (a *adoption) reportStatus(name string, status decision.Status) {
	if status.Stage == decision.Unstated || !a.To.Gated() {
		return
	}
	if !status.Holds() {
		a.report.NotAccepted = append(a.report.NotAccepted, Remark{name, status.Why()})
	}
	end := strings.IndexAny(status.Text+"(", "(（[,;:0123456789")
	words := strings.ToLower(strings.TrimSpace(status.Text[:end]))
	words = cmp.Or(words, status.Text, "none")
	tallies := a.report.Statuses
	at := slices.IndexFunc(tallies, func(t Tally) bool { return t.Status == words && t.Accepted == status.Holds() })
	if at < 0 {
		at = len(tallies)
		tallies = append(tallies, Tally{Status: words, Accepted: status.Holds()})
	}
	tallies[at].Count++
	slices.SortStableFunc(tallies, func(a, b Tally) int { return b.Count - a.Count })
	a.report.Statuses = tallies
}
