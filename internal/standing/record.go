package standing

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"

	"poolgit/internal/cache"
	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/provenance"
	"poolgit/internal/tiers"
)

// A record holds the facts of every gated file at one tip.
type record struct {
	Tip      git.ID
	Defaults bool         // no policy file was in force
	Files    []Facts      // by path
	Removals []gate.Event // deletions of gated files that still lack a warrant
}

// A history is the gate's ledger up to one tip.
type history struct {
	Tip      git.ID
	Defaults bool
	Ledger   gate.Ledger
}

// A keeper brings the stored record and history from their tip to another.
type keeper struct {
	archive   *provenance.Archive
	shallow   bool
	records   cache.Entry[record]
	histories cache.Entry[history]
	progress  func(what string) func(done, total int)
}

func newKeeper(archive *provenance.Archive) *keeper {
	repo := archive.Repo
	// A deeper fetch changes what the same tip is known to have come from.
	shallow, _ := os.ReadFile(filepath.Join(repo.CommonDir, "shallow")) // most clones have none
	return &keeper{
		archive:   archive,
		shallow:   len(shallow) > 0,
		records:   cache.Entry[record]{GitDir: repo.CommonDir, Name: "standing", Key: string(shallow)},
		histories: cache.Entry[history]{GitDir: repo.CommonDir, Name: "history", Key: string(shallow)},
		progress:  func(string) func(int, int) { return nil },
	}
}

// news is what sets one tip apart from another.
type news struct {
	paths    map[string]bool // changed, or with other events; in composed form
	ratified map[string]bool
}

func (n news) note(events []gate.Event, warrants []provenance.Warrant) {
	for _, e := range events {
		n.paths[plain.NFC(e.Path)] = true
	}
	for _, w := range warrants {
		for _, name := range w.Ratifies {
			n.ratified[name] = true
		}
	}
}

// history brings h, or with none the stored history, to tip, which may be the last of
// some drafts. It also returns the tip that it started from, and how the ledger changed.
func (k *keeper) history(h *history, pools *provenance.Pools, tip git.ID, drafts []git.Commit) (*history, git.ID, news) {
	if h == nil {
		h = k.histories.Load()
	}
	if h == nil || h.Defaults != (pools.Defaults != nil) || k.archive.Commit(string(h.Tip)) == "" {
		h = &history{Defaults: pools.Defaults != nil}
	}
	from, n := h.Tip, news{map[string]bool{}, map[string]bool{}}
	if from == tip {
		return h, from, n
	}
	wanted := []git.ID{tip}
	for _, draft := range drafts {
		wanted = append(wanted, draft.Parents...)
	}
	var commits []git.Commit
	known := []git.ID{from}
	for _, id := range wanted {
		if !k.archive.IsDraft(id) && !h.Ledger.Has(id) {
			commits, known = append(commits, k.archive.History(git.Selection{Tip: id, Not: known})...), append(known, id)
		}
	}
	listed := map[git.ID]bool{}
	commits = slices.DeleteFunc(commits, func(c git.Commit) bool { // wrong clocks can bring in old ones
		old := listed[c.ID] || h.Ledger.Has(c.ID)
		listed[c.ID] = true
		return old
	})
	if policy := pools.At(tip).Policy; policy != nil {
		k.archive.Prefetch(commits, func(name string) bool { return policy.Place(name).Gated() })
	}
	commits = append(commits, drafts...)
	before := len(h.Ledger.Events)
	h.Ledger.Extend(pools, commits, k.progress("reading the history"))
	n.note(h.Ledger.Events[before:], nil)
	for _, c := range commits {
		n.note(nil, []provenance.Warrant{h.Ledger.Warrants[c.ID]})
	}
	n.note(h.Ledger.Prune(tip))
	h.Tip = tip
	return h, from, n
}

// update returns the record at tip, examining only the files that the news since
// the old record can affect. It uses up h, the old record's history if that is at
// hand, and returns the new one's if it had to read it. With keep it stores both.
func (k *keeper) update(old *record, h *history, tip git.ID, drafts []git.Commit, keep bool) (*record, *history) {
	switch {
	case tip == "":
		return new(record), nil
	case old != nil && old.Tip == tip:
		return old, h
	}
	pools := k.archive.Pools(tip)
	h, from, n := k.history(h, pools, tip, drafts)
	view := pools.At(tip)
	r := &record{Tip: tip, Defaults: h.Defaults}
	if old == nil || old.Tip != from || old.Defaults != h.Defaults || !pools.At(from).Policy.SameGate(view.Policy) {
		old, from = new(record), ""
	}
	old.teach(k.archive)
	var dirty []git.File
	var changed []string
	for _, c := range k.archive.Diff(from, tip, nil) {
		if c.New.Exists() && view.Policy.Place(c.Path).Gated() {
			dirty = append(dirty, git.File{Path: c.Path, Entry: c.New})
		}
		if from != "" {
			changed, n.paths[plain.NFC(c.Path)] = append(changed, c.Path), true
		}
	}
	watchesChange := tiers.MatchAny(slices.DeleteFunc(slices.Clone(changed), func(name string) bool { return view.Policy.Place(name).Free() }))
	for _, f := range old.Files {
		switch _, replaced := slices.BinarySearch(changed, f.Path); {
		case replaced:
		case n.affects(&f) || watchesChange(f.Meta.Watch):
			dirty = append(dirty, git.File{Path: f.Path, Entry: f.Entry})
		default:
			r.Files = append(r.Files, f)
		}
	}
	r.Files = append(r.Files, newExaminer(pools, tip, &h.Ledger).examineAll(dirty, k.progress("checking items"))...)
	slices.SortFunc(r.Files, func(a, b Facts) int { return cmp.Compare(a.Path, b.Path) })
	r.Removals = h.Ledger.RefusedRemovals()
	if keep && k.archive.Err() == nil {
		k.histories.Store(h)
		k.records.Store(r)
	}
	return r, h
}

// affects reports whether the news can change a file's facts, other than by what it watches.
func (n news) affects(f *Facts) bool {
	// What a link or an import leads to can lie anywhere.
	if f.Entry.IsLink() || f.Place.HighReach() && f.Meta.HasAt {
		return true
	}
	touched := func(name string) bool { return n.paths[name] }
	ratified := func(name string) bool {
		for ; len(n.ratified) > 0 && name != "."; name = path.Dir(name) {
			if n.ratified[name] || n.ratified["."] {
				return true
			}
		}
		return false
	}
	own := plain.NFC(f.Path)
	return touched(own) || ratified(own) || slices.ContainsFunc(f.Lineage, touched) ||
		slices.ContainsFunc(f.Depends, touched) || slices.ContainsFunc(f.Depends, ratified)
}

// teach spares an archive from reading the record's files again.
func (r *record) teach(archive *provenance.Archive) {
	for i := range r.Files {
		f := &r.Files[i]
		archive.Remember(git.File{Path: f.Path, Entry: f.Entry}, &f.Meta)
	}
}

// AtCommit returns the gated items as they would stand if tip were the trunk.
// tip is a commit, or the last of the drafts. The pool has no free or pending
// items, and closing it closes the archive.
func AtCommit(archive *provenance.Archive, tip git.ID, drafts []git.Commit, today item.Date) (*Pool, error) {
	k := newKeeper(archive)
	return k.atCommit(k.records.Load(), nil, tip, drafts, today)
}

// AtCommit is the function of that name, for a caller that has a pool open.
func (p *Pool) AtCommit(tip git.ID, drafts []git.Commit) (*Pool, error) {
	h := p.history
	p.history = nil
	return p.keeper.atCommit(p.record, h, tip, drafts, p.Today)
}

func (k *keeper) atCommit(old *record, h *history, tip git.ID, drafts []git.Commit, today item.Date) (*Pool, error) {
	p := &Pool{Repo: k.archive.Repo, Archive: k.archive, Tip: tip, Head: tip, Today: today, keeper: k, drafts: drafts}
	p.Policy = cmp.Or(k.archive.Pools(tip).At(tip).Policy, tiers.Default())
	p.record, p.history = k.update(old, h, tip, drafts, false)
	p.assemble(nil)
	if err := k.archive.Err(); err != nil {
		return nil, fmt.Errorf("read the pool: %w", err)
	}
	return p, nil
}
