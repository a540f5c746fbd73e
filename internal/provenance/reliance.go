package provenance

import (
	"maps"
	"slices"

	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/tiers"
)

// Reliance says which free files are relied on, at any commit of a history.
// It reads the pool once, and only when first asked: it gathers who names whom
// in any version, and then checks just those links at the commit in question.
type Reliance struct {
	tip    View
	older  map[string][]git.File                 // by composed path
	citers map[*tiers.Policy]map[string][]string // who ever names a path
}

// NewReliance prepares for questions about tip, and about any commit whose
// differing versions of files are given to Add.
func NewReliance(tip View) *Reliance {
	return &Reliance{tip, map[string][]git.File{}, map[*tiers.Policy]map[string][]string{}}
}

// Add records a version of a file that the tip may not have.
func (r *Reliance) Add(f git.File) {
	if hasMeta(f) {
		path := plain.NFC(f.Path)
		r.older[path] = append(r.older[path], f)
	}
}

// Known reports whether the pool has been read, after which questions are cheap.
func (r *Reliance) Known() bool { return len(r.citers) > 0 }

// Holder returns a gated item that relies on the free file in that view, or nothing.
func (r *Reliance) Holder(v View, path string) string {
	if !v.Policy.Place(path).Free() {
		return ""
	}
	citers := r.index(v.Policy)
	queue := []string{plain.NFC(path)}
	seen := map[string]bool{queue[0]: true}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, citer := range citers[queue[0]] {
			if seen[citer] {
				continue
			}
			f := v.File(citer)
			if !slices.Contains(v.Sources(f), queue[0]) {
				continue
			}
			if v.Policy.Place(citer).GatedItem() {
				return f.Path
			}
			seen[citer], queue = true, append(queue, citer)
		}
	}
	return ""
}

func (r *Reliance) index(policy *tiers.Policy) map[string][]string {
	for known, citers := range r.citers {
		if known.SameGate(policy) {
			return citers
		}
	}
	view := View{r.tip.Archive, r.tip.Commit, policy}
	level := view.GatedItems()
	for _, path := range slices.Sorted(maps.Keys(r.older)) {
		if policy.Place(path).GatedItem() {
			level = append(level, r.older[path]...)
		}
	}
	citers := map[string][]string{}
	for len(level) > 0 {
		view.Archive.Preload(level)
		var next []git.File
		for _, f := range level {
			for _, source := range view.Sources(f) {
				if citers[source] == nil && policy.Place(source).Free() {
					next = append(append(next, view.File(source)), r.older[source]...)
				}
				citers[source] = append(citers[source], plain.NFC(f.Path))
			}
		}
		level = next
	}
	r.citers[policy] = citers
	return citers
}
