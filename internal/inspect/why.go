package inspect

import (
	"slices"

	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/standing"
	"poolgit/internal/view"
)

// An Explanation says why an item stands as it does, and where it came from.
type Explanation struct {
	view.Item
	Pending     bool              `json:"pending"` // another version waits on this branch or in the work tree
	History     []Step            `json:"history"`
	Lineage     []Link            `json:"lineage"`
	LostCaveats []standing.Caveat `json:"lost_caveats"`
	Dependants  []Dependant       `json:"dependants"`
	Neighbours  []view.Quote      `json:"neighbours"`
}

// A Step is one commit in the life of a gated item.
type Step struct {
	Commit  git.ID `json:"commit"`
	Change  string `json:"change"`
	Grounds string `json:"grounds"` // empty if it has no warrant
	Pin     bool   `json:"pin"`
}

// A Dependant is an item that rests on another.
type Dependant struct {
	Path   string          `json:"path"`
	Via    string          `json:"via"` // what it rests on directly, or through free files
	Reason standing.Reason `json:"reason"`
}

// Why explains the item that a user names. It holds no name and no word of what the view hides.
func Why(pool *standing.Pool, seen *view.View, name string) (*Explanation, error) {
	versions, err := pool.FindAmong(name, seen.Sees)
	if err != nil {
		return nil, err
	}
	doc, err := pool.Doc(versions[0])
	if err != nil {
		return nil, err
	}
	x := NewExplainer(pool, seen)
	defer x.Close()
	e, err := x.Explain(versions[0], doc)
	if err != nil {
		return nil, err
	}
	e.Pending = len(versions) > 1
	e.Neighbours, err = x.Neighbours(doc)
	return e, err
}

// history lists an item's changes and ratifications, newest first.
func history(ledger *gate.Ledger, life gate.Life, pin git.ID) []Step {
	steps := []Step{}
	add := func(commit git.ID, change string) {
		steps = append(steps, Step{commit, change, ledger.Warrants[commit].Grounds, commit == pin})
	}
	renewals := map[git.ID]bool{}
	for _, renewal := range life.Renewals {
		renewals[renewal.Commit] = true
	}
	for _, e := range life.Events {
		change := e.String()
		switch {
		case e.Doubt:
			change = "the history of this shallow clone ends here"
		case renewals[e.Commit] && (e.Kind != gate.Added || e.From != ""):
			change += " and ratified"
		}
		add(e.Commit, change)
		delete(renewals, e.Commit)
	}
	for commit := range renewals {
		add(commit, "ratified")
	}
	slices.SortStableFunc(steps, func(a, b Step) int { return ledger.Order(b.Commit, a.Commit) })
	return steps
}
