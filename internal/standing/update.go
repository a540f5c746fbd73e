package standing

import (
	"cmp"
	"maps"
	"slices"

	"poolgit/internal/cache"
	"poolgit/internal/claims"
	"poolgit/internal/claims/citation"
	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/history"
	"poolgit/internal/snapshot"
)

// An updater brings the stored record and history from their tip to another.
type updater struct {
	archive   *snapshot.Archive
	shallow   bool
	unread    git.ID // if set, the history up to this commit is left unread; see OpenToStart
	records   cache.Entry[record]
	histories cache.Entry[history.History]
	citations cache.Entry[citation.Index]
	progress  func(what string) func(done, total int)
}

func newUpdater(archive *snapshot.Archive) *updater {
	gitDir := archive.Repo.CommonDir
	shallow := history.CacheKey(gitDir)
	return &updater{
		archive:   archive,
		shallow:   len(shallow) > 0,
		records:   cache.Entry[record]{GitDir: gitDir, Name: "standing", Key: shallow},
		histories: cache.Entry[history.History]{GitDir: gitDir, Name: "history", Key: shallow},
		citations: cache.Entry[citation.Index]{GitDir: gitDir, Name: "citations", Key: shallow},
		progress:  func(string) func(int, int) { return nil },
	}
}

// advance brings h, or with none the stored history, to tip.
func (u *updater) advance(
	h *history.History, pools *snapshot.Pools, tip git.ID, drafts []git.Commit,
) (*history.History, history.Delta) {
	if h == nil {
		h = u.storedHistory()
	}
	reader := history.Reader{Archive: u.archive, Progress: u.progress("reading the history")}
	return reader.Advance(h, pools, tip, drafts)
}

// storedHistory returns the history to start from, or nil.
func (u *updater) storedHistory() *history.History {
	if u.unread == "" {
		return u.histories.Load()
	}
	h := &history.History{Tip: u.unread, Ledger: gate.NewLedger()}
	h.Ledger.Anchor = u.archive.Anchor()
	return h
}

// historyOf returns the stored history, which may lag, as it was at a record's tip. It is nil if there is none.
func (u *updater) historyOf(r *record) *history.History {
	h := u.storedHistory()
	if h == nil || r.Tip == "" || h.Tip == r.Tip || h.Defaults != r.Defaults {
		return h
	}
	if !u.archive.IsDraft(r.Tip) && u.archive.Commit(string(r.Tip)) != "" {
		h, _ = u.advance(h, u.archive.Pools(r.Tip), r.Tip, nil)
	}
	return h
}

// update returns the record at tip. h is the old record's history, or nil, and must not be used afterwards. The
// new record's history is returned too, if it had to be read.
func (u *updater) update(old *record, h *history.History, tip git.ID, drafts []git.Commit) (*record, *history.History) {
	if old == nil || old.Anchor != u.archive.Anchor() {
		old = new(record)
	}
	switch tip {
	case "", u.unread:
		return new(record), nil
	case old.Tip:
		return old, h
	}
	if h == nil {
		h = u.historyOf(old)
	}
	pools := u.archive.Pools(tip)
	h, d := u.advance(h, pools, tip, drafts)
	before, now := pools.At(d.From).Policy, pools.At(tip).Policy
	if old.Tip != d.From || old.Defaults != h.Defaults || !before.SameGate(now) || !before.SameFollows(now) {
		old = new(record)
	}
	return u.revise(old, pools, tip, h.Ledger, d), h
}

// revise returns the record that a ledger gives at tip. It examines only the files that the delta can affect.
func (u *updater) revise(old *record, pools *snapshot.Pools, tip git.ID, ledger *gate.Ledger, d history.Delta) *record {
	old.shareMetas(u.archive)
	tree := claims.NewTree(pools.At(tip))
	current, outdated, changes := u.sortOut(old, tree, d)
	examined := newExaminer(u.archive, pools, tree, ledger).examineAll(outdated, u.progress("checking items"))
	r := &record{Tip: tip, Defaults: pools.Defaults != nil, Anchor: ledger.Anchor, Waiting: ledger.Waiting()}
	r.Files = current
	r.Files = append(r.Files, examined...)
	slices.SortFunc(r.Files, func(a, b Facts) int { return cmp.Compare(a.Path, b.Path) })
	resolveDecisions(r.Files)
	judgeClaims(r.Files, old, tree, changes)
	if u.unread == "" {
		u.noteCitations(r, old, pools.At(tip).Policy, ledger, d.Commits)
	}
	for _, e := range ledger.Removals() {
		removed := Facts{Path: e.Path, Unapproved: ledger.Unapproved(e.Path)}
		if ledger.Refused(e) {
			removed.Refusal = &e
		}
		r.Removals = append(r.Removals, removed)
	}
	return r
}

// sortOut returns the old facts that still hold at the tip, the tip's other gated files, and
// the changes since the old record, if there is one.
func (u *updater) sortOut(old *record, tip *claims.Tree, d history.Delta) ([]Facts, []git.File, *claims.Changes) {
	current := make([]Facts, 0, len(old.Files)+1)
	var outdated []git.File
	var changed []string
	diff := u.archive.Diff(old.Tip, tip.Commit, nil)
	for _, c := range diff {
		changed = append(changed, c.Path)
		if c.New.Exists() && tip.Policy.Place(c.Path).Gated() {
			outdated = append(outdated, git.File{Path: c.Path, Entry: c.New})
		}
	}
	if old.Tip == "" {
		return nil, outdated, nil
	}
	maps.Copy(d.Touched, gate.Touched(slices.Values(changed)))
	changes := tip.Since(diff)
	for i := range old.Files {
		f := &old.Files[i]
		_, replaced := slices.BinarySearch(changed, f.Path)
		switch {
		case replaced:
		case affects(d, f) || changes.Affect(f.Meta.Watch, &f.Watched):
			outdated = append(outdated, f.File())
		default:
			current = append(current, *f)
		}
	}
	return current, outdated, changes
}

// affects reports whether the delta can change a file's facts, other than by what it watches.
func affects(d history.Delta, f *Facts) bool {
	concerns := func(name string) bool { return d.Touched.Has(name) || d.Ratified.Covers(name) }
	return concerns(f.Path) || slices.ContainsFunc(f.Depends, concerns) || slices.ContainsFunc(f.Lineage, d.Touched.Has)
}

// store keeps a record and its history for the next run.
func (u *updater) store(r *record, h *history.History) {
	if h.WorthStoring() {
		u.histories.Store(h)
	}
	if r.citations != nil {
		u.citations.Store(r.citations)
	}
	u.records.Store(r)
}
