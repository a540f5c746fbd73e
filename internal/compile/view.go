package compile

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"

	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
)

// A View is the pool as one actor sees it, in one context. Like the pool, it is
// for one goroutine at a time.
type View struct {
	pool    *standing.Pool
	name    string // of the actor
	actor   tiers.Actor
	paths   []string // from the repository root
	folders []string // those of the paths that are
	tags    []string

	relied  []*standing.Item // free items, on grounds
	grounds string

	trunk sync.Mutex // one Git process reads the trunk's items
}

// Everything returns a view that nothing bounds.
func Everything(pool *standing.Pool) *View { return &View{pool: pool} }

// ViewOf returns an actor's view; for no name, that of the policy's default actor.
func ViewOf(pool *standing.Pool, name string) (*View, error) {
	actor, err := pool.Policy.Actor(name)
	if _, declared := pool.Policy.Actors[tiers.DefaultActor]; name == "" && declared {
		name = tiers.DefaultActor
	}
	return &View{pool: pool, name: name, actor: actor}, err
}

func viewFor(pool *standing.Pool, request Request) (*View, error) {
	v, err := ViewOf(pool, request.Actor)
	if err != nil {
		return nil, err
	}
	v.grounds = request.Grounds
	for _, tag := range request.Tags {
		if tag != "" {
			v.tags = append(v.tags, tag)
		}
	}
	for _, name := range request.Paths {
		if name != "" {
			path := v.locate(name)
			v.paths = append(v.paths, path)
			if info, err := os.Stat(pool.Repo.File(path)); err == nil && info.IsDir() {
				v.folders = append(v.folders, path)
			}
		}
	}
	for _, name := range request.Rely {
		versions, err := pool.FindAmong(name, v.Sees)
		if err != nil {
			return nil, err
		}
		if it := versions[0]; it.Reason != standing.FreeTier {
			return nil, fmt.Errorf("--rely is for raw and provisional items; %s is gated, so only a warrant makes it reliable", plain.Line(it.Path))
		}
		v.relied = append(v.relied, versions[0])
	}
	return v, nil
}

// locate returns a path from the repository root. A name is taken from the
// current folder, unless it exists only from the root.
func (v *View) locate(name string) string {
	spellings := v.pool.Spellings(name)
	for _, path := range spellings[:min(2, len(spellings))] {
		if _, err := os.Lstat(v.pool.Repo.File(path)); err == nil && (path == spellings[0] || v.pool.Repo.Prefix != "") {
			return path
		}
	}
	return spellings[0]
}

// Sees reports whether the actor may learn of an item.
func (v *View) Sees(it *standing.Item) bool {
	return !v.bounded() || v.admits(it.Path, it.Tier())
}

func (v *View) bounded() bool { return v.actor.Sees != nil || len(v.actor.Exclude) > 0 }

func (v *View) admits(path string, tier tiers.Tier) bool {
	return (v.actor.Sees == nil || slices.Contains(v.actor.Sees, tier)) && !v.actor.Exclude.Match(path)
}

// SeesPath is Sees for a path that need not be an item, or no longer is.
func (v *View) SeesPath(path string) bool {
	if versions := v.pool.Versions(path); len(versions) > 0 {
		return v.Sees(versions[0])
	}
	if shelf := v.pool.Policy.Place(path).Shelf; shelf != tiers.Outside {
		return v.admits(path, shelf.Tier())
	}
	return !v.actor.Exclude.Match(path)
}

func (v *View) pushItems() []*standing.Item {
	var items []*standing.Item
	for _, it := range v.pool.Items {
		if it.Reach() == tiers.ReachPush && v.Sees(it) {
			items = append(items, it)
		}
	}
	return items
}

// reason completes an item's standing with what depends on the context.
func (v *View) reason(it *standing.Item) standing.Reason {
	switch {
	case it.Reason == standing.Warranted && it.Reach() == tiers.ReachPush:
		return v.judge(it.Meta.Scope)
	case slices.Contains(v.relied, it):
		return standing.Grounds
	}
	return it.Reason
}

func (v *View) relies(it *standing.Item) bool { return v.reason(it).Reliance() == standing.Rely }

func (v *View) judge(scope item.Scope) standing.Reason {
	if scope.Always {
		return standing.InScope
	}
	among := func(names []string) func(string) bool {
		return func(value string) bool {
			return slices.ContainsFunc(names, func(name string) bool { return plain.Fold(name) == plain.Fold(value) })
		}
	}
	var actors []string
	if v.name != "" {
		actors = []string{v.name}
	}
	open := !scope.Declared()
	for _, dimension := range []struct {
		declared, given []string
		matches         func(string) bool
		wider           bool // a given value takes in some of what is declared
	}{
		{scope.Paths, v.paths, func(path string) bool { return !strings.HasPrefix(path, "../") && scope.Paths.Match(path) }, slices.ContainsFunc(v.folders, scope.Paths.MayHold)},
		{scope.Actors, actors, among(scope.Actors), false},
		{scope.Tags, v.tags, among(scope.Tags), false},
	} {
		switch {
		case len(dimension.declared) == 0 || slices.ContainsFunc(dimension.given, dimension.matches):
		case len(dimension.given) == 0 || dimension.wider:
			open = true
		default:
			return standing.OutOfScope
		}
	}
	if open {
		return standing.ScopeUnknown
	}
	return standing.InScope
}

func (v *View) situation() Situation {
	a := v.actor
	if _, declared := v.pool.Policy.Actors[v.name]; !declared {
		return Situation{}
	}
	return Situation{v.name, a.Goal, a.May, a.MayNot, a.Returns, a.StopWhen}
}
