package standing

import (
	"slices"

	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/item"
)

// A Pin is the commit in which an item was last checked against the world, and its grounds.
type Pin struct {
	Commit  git.ID `json:"commit"`
	Grounds string `json:"grounds"`
}

// A Warrant is the one behind an item's present words.
type Warrant struct {
	Commit  git.ID    `json:"commit"`
	Grounds string    `json:"grounds"`
	Author  string    `json:"author,omitempty"`
	Date    item.Date `json:"date,omitempty"`
	Agent   string    `json:"agent,omitempty"` // that wrote it in the author's name, if one did
	// ApprovedBy is empty while the words await approval, and where their landing or an agent's leave stands for it.
	ApprovedBy []string `json:"approved_by,omitempty"`
}

// noteWarrants gives each file the warrant behind its words, reading old versions and authors in bulk.
func (x *examiner) noteWarrants(all []Facts, lives []gate.Life) {
	var versions []git.File
	for _, life := range lives {
		if len(life.Events) > 1 {
			versions = append(versions, versionsAround(life.Events[len(life.Events)-1])...)
		}
	}
	x.archive.BodyIDs(versions)
	grants := make([]*gate.Grant, len(all))
	var commits []git.ID
	for i := range all {
		behind := x.behindWords(lives[i])
		w := x.ledger.Warrants[behind.Commit]
		all[i].Warrant = Warrant{Commit: behind.Commit, Grounds: w.Grounds, Agent: w.Agent}
		commits = append(commits, behind.Commit)
		grants[i] = x.ledger.Approval(behind.Commit, behind.Path)
		if grants[i] != nil {
			commits = append(commits, grants[i].Commit)
		}
	}
	authors := x.archive.Authors(commits)
	for i := range all {
		w := &all[i].Warrant
		if w.Commit == "" {
			continue
		}
		w.Author = authors[w.Commit].Name
		w.Date = item.DateOf(authors[w.Commit].Time)
		switch grant := grants[i]; {
		case all[i].Unapproved != nil:
		case grant != nil && grant.Signers != nil:
			w.ApprovedBy = grant.Signers
		case grant != nil:
			w.ApprovedBy = []string{authors[grant.Commit].Name}
		case w.Agent == "" && !x.ledger.ApprovedByLanding(w.Commit):
			w.ApprovedBy = []string{w.Author}
		}
	}
}

// behindWords returns the commit whose warrant stands behind a file's present words, with the file's
// path in it. That is the last to change them or, if it had no warrant, the first to ratify them.
// It is zero if there is none.
func (x *examiner) behindWords(life gate.Life) gate.Pin {
	for _, e := range slices.Backward(x.withoutDetours(life.Events)) {
		if !x.changesWords(e, life) {
			continue
		}
		if x.ledger.Warrants[e.Commit].Valid() && !e.Doubt {
			return gate.Pin{Commit: e.Commit, Path: e.Path}
		}
		for _, pin := range slices.Backward(life.Renewals) {
			if x.ledger.Leads(e.Commit, pin.Commit) {
				return pin
			}
		}
		break
	}
	return gate.Pin{}
}

// withoutDetours leaves out the changes that were taken back before anyone approved them.
func (x *examiner) withoutDetours(events []gate.Event) []gate.Event {
	var kept []gate.Event
	for _, e := range events {
		kept = append(kept, e)
		if !x.ledger.Restores(e) {
			continue
		}
		for i := len(kept) - 2; i >= 0; i-- {
			if kept[i].After == e.After {
				kept = kept[:i+1]
				break
			}
		}
	}
	return kept
}

// changesWords reports whether an event gives a file its words. A move does so only if it ratifies
// them at their new place, as adopting does, and a change to the frontmatter alone does not.
func (x *examiner) changesWords(e gate.Event, life gate.Life) bool {
	if e.From != "" {
		return slices.Contains(life.Renewals, gate.Pin{Commit: e.Commit, Path: e.Path})
	}
	versions := versionsAround(e)
	if versions == nil {
		return e.Kind != gate.Removed
	}
	bodies := x.archive.BodyIDs(versions)
	return bodies[0] != bodies[1]
}

// versionsAround returns a regular file as it was before and after an edit, and nothing for another event.
func versionsAround(e gate.Event) []git.File {
	if e.From != "" || !e.Before.IsFile() || !e.After.IsFile() {
		return nil
	}
	return []git.File{{Path: e.Path, Entry: e.Before}, {Path: e.Path, Entry: e.After}}
}
