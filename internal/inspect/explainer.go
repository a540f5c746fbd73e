package inspect

import (
	"poolgit/internal/item"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
	"poolgit/internal/view"
)

// An Explainer explains any number of items, and does once the work that they share.
type Explainer struct {
	pool    *standing.Pool
	seen    *view.View
	resting map[tiers.Key][]*standing.Item // by each source, the items that name it
	near    *view.Neighbourhood            // nil until it is needed

	retractions *standing.Retractions
}

// NewExplainer returns an explainer for what a view shows. The caller closes it.
func NewExplainer(pool *standing.Pool, seen *view.View) *Explainer {
	x := &Explainer{pool: pool, seen: seen, resting: map[tiers.Key][]*standing.Item{}}
	x.retractions = pool.Retractions()
	for _, it := range pool.Items {
		sources := pool.Named(it, it.Ties.Sources)
		if it.Origin == standing.FromTrunk {
			sources = append(sources, it.Facts.Lineage...)
		}
		for _, source := range sources {
			key := tiers.KeyOf(source)
			x.resting[key] = append(x.resting[key], it)
		}
	}
	return x
}

// Close releases the index of neighbours.
func (x *Explainer) Close() {
	if x.near != nil {
		x.near.Close()
	}
}

// Explain explains an item whose file is given. It leaves out the neighbours, which cost a search.
func (x *Explainer) Explain(it *standing.Item, doc *item.Doc) (*Explanation, error) {
	pool := x.pool
	ledger, err := pool.Ledger()
	if err != nil {
		return nil, err
	}
	e := &Explanation{Item: x.seen.Label(it, doc), History: []Step{}, Dependants: x.dependants(it)}
	t := newTracer(pool, x.seen)
	if it.Origin == standing.FromTrunk {
		life := ledger.Life(it.Path)
		e.History = history(ledger, life, it.Facts.Pin.Commit)
		t.recall(life)
	} else if retraction, found := x.retractions.Of(it); found && x.seen.SeesPath(retraction.Path) {
		grounds := ledger.Warrants[retraction.Commit].Grounds
		e.History = []Step{{Commit: retraction.Commit, Change: "retracted from " + retraction.Path, Grounds: grounds}}
	}
	t.follow(it.Path, it.Ties, pool.Head, 1)
	e.Lineage = t.links
	e.LostCaveats = t.lost(e.Caveats)
	return e, pool.Archive.Err()
}

// Neighbours returns the canonical items that are on the same subject as a text.
func (x *Explainer) Neighbours(doc *item.Doc) ([]view.Quote, error) {
	if x.near == nil {
		near, err := x.seen.Neighbourhood()
		if err != nil {
			return nil, err
		}
		x.near = near
	}
	return x.near.Of(doc)
}

// dependants returns what rests on an item, nearest first.
func (x *Explainer) dependants(on *standing.Item) []Dependant {
	found := []Dependant{}
	visited := map[string]bool{on.Path: true}
	for queue := []string{on.Path}; len(queue) > 0; queue = queue[1:] {
		for _, it := range x.resting[tiers.KeyOf(queue[0])] {
			if !visited[it.Path] && x.seen.Sees(it) {
				visited[it.Path] = true
				queue = append(queue, it.Path)
				found = append(found, Dependant{it.Path, queue[0], it.Reason})
			}
		}
	}
	return found
}
