package action

import (
	"slices"

	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
)

// label gives each change the warrant behind its present words, with the reviews that approve it.
func (j *job) label(r *report) error {
	if len(r.changes) == 0 || r.Tip == "" {
		return nil
	}
	pool := r.after
	if pool == nil {
		var err error
		pool, err = standing.AtCommit(j.archive, r.Tip, nil, item.DateOf(j.now))
		if err != nil {
			return err
		}
	}
	for i := range r.changes {
		c := &r.changes[i]
		var w standing.Warrant
		if it := pool.Settled(c.path); it != nil && c.kind != gate.Removed {
			w = it.Facts.Warrant
		} else {
			w = r.lastWarrant(c.path)
		}
		if w.Commit == "" {
			continue
		}
		if j.archive.IsDraft(w.Commit) { // GitHub makes the pull request's author that of the squashed commit.
			w.Author = r.pull.GetUser().GetLogin()
			w.ApprovedBy = slices.DeleteFunc(slices.Clone(w.ApprovedBy), func(name string) bool { return name == "" })
		}
		if reviewers := r.reviewedBy(c.path); reviewers != nil && r.holds(w.Commit) {
			w.ApprovedBy = plain.Union(reviewers)
		}
		c.warrant = w
	}
	return r.quote(pool)
}

// lastWarrant returns the warrant of the last change at a path, for a file that has no standing.
func (r *report) lastWarrant(path string) standing.Warrant {
	ledger := r.verdict.Ledger
	for _, e := range slices.Backward(ledger.Events) {
		w := ledger.Warrants[e.Commit]
		if e.Path != path {
			continue
		}
		if !w.Valid() {
			break
		}
		author := r.archive.Authors([]git.ID{e.Commit})[e.Commit]
		return standing.Warrant{
			Commit: e.Commit, Grounds: w.Grounds, Agent: w.Agent, Author: author.Name, Date: item.DateOf(author.Time),
		}
	}
	return standing.Warrant{}
}
