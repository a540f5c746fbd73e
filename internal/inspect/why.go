package inspect

import (
	"slices"

	"poolgit/internal/compile"
	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
)

// An Explanation says why an item stands as it does, and where it came from.
type Explanation struct {
	compile.Item
	Pending     bool              `json:"pending"` // another version waits on this branch or in the work tree
	History     []Step            `json:"history"`
	Lineage     []Link            `json:"lineage"`
	LostCaveats []standing.Caveat `json:"lost_caveats"`
	Dependants  []Dependant       `json:"dependants"`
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
func Why(pool *standing.Pool, view *compile.View, name string) (*Explanation, error) {
	versions, err := pool.FindAmong(name, view.Sees)
	if err != nil {
		return nil, err
	}
	it := versions[0]
	e := &Explanation{Pending: len(versions) > 1, History: []Step{}}
	if e.Item, err = view.Describe(it); err != nil {
		return nil, err
	}
	e.Text = ""
	t := newTracer(pool, view)
	if it.Facts != nil {
		life := pool.Ledger().Life(it.Path)
		e.History = history(pool.Ledger(), life, it.Facts.Warrant.Commit)
		t.recall(life)
	} else if retraction, found := retractionOf(pool, it); found && view.SeesPath(retraction.Path) {
		grounds := pool.Ledger().Warrants[retraction.Commit].Grounds
		e.History = []Step{{Commit: retraction.Commit, Change: "retracted from " + retraction.Path, Grounds: grounds}}
	}
	t.follow(it.Path, it.Meta, pool.Head, 1)
	e.Lineage, e.LostCaveats, e.Dependants = t.links, t.lost(e.Caveats), dependants(pool, view, it)
	return e, pool.Archive.Err()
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

// retractionOf finds the commit that moved a gated item down to where a free one now lies.
func retractionOf(pool *standing.Pool, it *standing.Item) (gate.Event, bool) {
	below := pool.Policy.Below(it.Path)
	for _, e := range slices.Backward(pool.Ledger().Events) {
		if e.Kind == gate.Removed && pool.Policy.Below(e.Path) == below && pool.Archive.Lookup(e.Commit, it.Path).Exists() &&
			!pool.Archive.Lookup(pool.Archive.Parents(e.Commit)[0], it.Path).Exists() {
			return e, true
		}
	}
	return gate.Event{}, false
}

// dependants returns what rests on an item, nearest first.
func dependants(pool *standing.Pool, view *compile.View, on *standing.Item) []Dependant {
	resting := map[string][]*standing.Item{}
	for _, it := range pool.Items {
		sources := pool.Named(it, it.Meta.Sources)
		if it.Facts != nil {
			sources = append(sources, it.Facts.Lineage...)
		}
		for _, source := range sources {
			resting[source] = append(resting[source], it)
		}
	}
	found, seen := []Dependant{}, map[string]bool{on.Path: true}
	for queue := []string{on.Path}; len(queue) > 0; queue = queue[1:] {
		for _, it := range resting[plain.NFC(queue[0])] {
			if !seen[it.Path] && view.Sees(it) {
				seen[it.Path], queue = true, append(queue, it.Path)
				found = append(found, Dependant{it.Path, queue[0], it.Reason})
			}
		}
	}
	return found
}
