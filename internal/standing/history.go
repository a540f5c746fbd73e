package standing

import (
	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/provenance"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
)

// A history is the gate's ledger up to one tip.
type history struct {
	Tip      git.ID
	Defaults bool // no policy file was in force
	Ledger   gate.Ledger
}

// A delta is what sets one tip apart from another.
type delta struct {
	from     git.ID        // the earlier tip
	commits  []git.Commit  // those that it lacks
	touched  tiers.PathSet // paths that changed, or that have other events
	ratified tiers.PathSet // paths and folders whose ratifications changed
}

func (d delta) addEntries(events []gate.Event, warrants []provenance.Warrant) {
	for _, e := range events {
		d.touched.Add(e.Path)
	}
	for _, w := range warrants {
		d.ratified.Add(w.Ratifies...)
	}
}

// advance brings h, or with none the stored history, to tip, which may be the last of
// some drafts. It also returns how the ledger changed.
func (u *updater) advance(h *history, pools *snapshot.Pools, tip git.ID, drafts []git.Commit) (*history, delta) {
	if h == nil {
		h = u.histories.Load()
	}
	defaults := pools.Defaults != nil
	if h == nil || h.Defaults != defaults || u.archive.Commit(string(h.Tip)) == "" {
		h = &history{Defaults: defaults}
	}
	d := delta{from: h.Tip, touched: tiers.PathSet{}, ratified: tiers.PathSet{}}
	if h.Tip == tip {
		return h, d
	}
	commits := u.newCommits(h, tip, drafts)
	if policy := pools.At(tip).Policy; policy != nil {
		u.archive.Prefetch(commits, func(name string) bool { return policy.Place(name).Gated() })
	}
	commits = append(commits, drafts...)
	d.commits = commits
	known := len(h.Ledger.Events)
	h.Ledger.Extend(u.archive, pools, commits, u.progress("reading the history"))
	d.addEntries(h.Ledger.Events[known:], nil)
	for _, c := range commits {
		d.ratified.Add(h.Ledger.Warrants[c.ID].Ratifies...)
	}
	d.addEntries(h.Ledger.Prune(tip))
	h.Tip = tip
	return h, d
}

// newCommits returns the stored commits behind tip and the drafts that the history lacks, parents first.
func (u *updater) newCommits(h *history, tip git.ID, drafts []git.Commit) []git.Commit {
	wanted := []git.ID{tip}
	for _, draft := range drafts {
		wanted = append(wanted, draft.Parents...)
	}
	var commits []git.Commit
	known := []git.ID{h.Tip}
	listed := map[git.ID]bool{}
	for _, id := range wanted {
		if u.archive.IsDraft(id) || h.Ledger.Has(id) {
			continue
		}
		for _, c := range u.archive.History(git.Selection{Tip: id, Not: known}) {
			if !listed[c.ID] && !h.Ledger.Has(c.ID) { // wrong clocks can bring in old ones
				listed[c.ID] = true
				commits = append(commits, c)
			}
		}
		known = append(known, id)
	}
	return commits
}
