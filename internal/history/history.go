// Package history keeps what the gate knows of a whole history, and brings it up to date.
//
// Whether a change is approved depends on all that came before it, so the hooks and the readers
// need its ledger. Whether a file is relied on depends on the whole pool, so they need an index of
// sources. Both are stored as caches: losing one, or being unable to write it, costs time and changes no answer.
package history

import (
	"os"
	"path/filepath"

	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
)

// A History is the gate's ledger up to one tip.
type History struct {
	Tip      git.ID
	Defaults bool // no policy file was in force
	Ledger   *gate.Ledger

	unstored int // how many commits it has gained since it was loaded
}

// WorthStoring reports whether the stored copy should be replaced. Writing out a thousand
// entries costs about as much as reading one commit again, so a long history is let lag a little.
func (h *History) WorthStoring() bool {
	return h.unstored*1000 >= len(h.Ledger.Nodes)+len(h.Ledger.Events)
}

// A Delta is what sets one tip's ledger apart from another's.
type Delta struct {
	From     git.ID        // the earlier tip; none if the ledger was started afresh
	Commits  []git.Commit  // those that it lacked
	Touched  tiers.PathSet // paths that have other entries
	Ratified tiers.PathSet // paths and folders whose ratifications changed
}

// A Reader is a repository as the gate reads it.
type Reader struct {
	*snapshot.Archive
	Progress func(done, total int) // may be nil
}

// Judge asks the gate about commits of a repository.
func Judge(archive *snapshot.Archive, in gate.Input) (*gate.Verdict, error) {
	return gate.Judge(Reader{archive, in.Progress}, in)
}

// CacheKey returns what all that is stored about a history depends on, beside its commits:
// a deeper fetch changes what the same tip is known to have come from.
func CacheKey(commonDir string) string {
	shallow, _ := os.ReadFile(filepath.Join(commonDir, "shallow")) // most clones have none
	return string(shallow)
}

// Advance brings h, which may be nil, to tip, which may be the last of some drafts. The caller must not use h
// afterwards.
func (r Reader) Advance(h *History, pools *snapshot.Pools, tip git.ID, drafts []git.Commit) (*History, Delta) {
	defaults := pools.Defaults != nil
	anchor := r.Anchor()
	if h == nil || h.Defaults != defaults || h.Ledger.Anchor != anchor || r.Commit(string(h.Tip)) == "" {
		h = &History{Defaults: defaults, Ledger: gate.NewLedger()}
		h.Ledger.Anchor = anchor
	}
	d := Delta{From: h.Tip, Touched: tiers.PathSet{}, Ratified: tiers.PathSet{}}
	if h.Tip == tip {
		return h, d
	}
	wanted := []git.ID{tip}
	for _, draft := range drafts {
		wanted = append(wanted, draft.Parents...)
	}
	d.Commits = r.lacking(h, wanted)
	if policy := pools.At(tip).Policy; policy != nil {
		r.Prefetch(d.Commits, func(name string) bool {
			return policy.Place(name).Gated() || tiers.Within(name, tiers.ApprovalsFolder)
		})
	}
	d.Commits = append(d.Commits, drafts...)
	h.Ledger.Extend(r, pools, d.Commits, r.Progress)
	added := make(map[git.ID]bool, len(d.Commits))
	for _, c := range d.Commits {
		added[c.ID] = true
	}
	if d.From != "" {
		h.Ledger.Mentions(func(commit git.ID) bool { return added[commit] }, d.Touched, d.Ratified)
	}
	h.Ledger.Prune(tip).Mentions(func(git.ID) bool { return true }, d.Touched, d.Ratified)
	h.Tip = tip
	h.unstored += len(d.Commits)
	return h, d
}

// lacking returns the stored commits that the wanted ones reach and the history lacks, parents first.
func (r Reader) lacking(h *History, wanted []git.ID) []git.Commit {
	var commits []git.Commit
	known := []git.ID{h.Tip}
	listed := map[git.ID]bool{}
	for _, id := range wanted {
		if id == "" || r.IsDraft(id) || listed[id] || h.Ledger.Has(id) {
			continue
		}
		for _, c := range r.History(git.Selection{Tip: id, Not: known}) {
			if !listed[c.ID] && !h.Ledger.Has(c.ID) { // wrong clocks can bring in old ones
				listed[c.ID] = true
				commits = append(commits, c)
			}
		}
		known = append(known, id)
	}
	return commits
}
