// Package view is the pool as one actor sees it while working on something: which items it
// may learn of, which rules are in scope, what matches its words, and how each item is described.
// It gives neither the words nor the name of an item that the actor may not see.
package view

import (
	"fmt"
	"os"
	"slices"
	"sync"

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
	folders []string // those of the paths that are folders
	tags    []string

	relied  []*standing.Item // free items, on grounds
	grounds string
	hidden  func(*standing.Item) bool

	trunk sync.Mutex // one Git process reads the trunk's items
}

// Everything returns a view that nothing bounds.
func Everything(pool *standing.Pool) *View { return &View{pool: pool} }

// Of returns an actor's view; for no name, that of the policy's default actor.
func Of(pool *standing.Pool, name string) (*View, error) {
	actor, err := pool.Policy.Actor(name)
	if _, declared := pool.Policy.Actors[tiers.DefaultActor]; name == "" && declared {
		name = tiers.DefaultActor
	}
	return &View{pool: pool, name: name, actor: actor}, err
}

// A Context is who is working, and on what.
type Context struct {
	Actor   string
	Paths   []string // as on a command line: from the current folder, or absolute
	Tags    []string
	Rely    []string // free items to rely on in this context alone
	Grounds string   // for Rely
}

// In returns the view of an actor in a context.
func In(pool *standing.Pool, context Context) (*View, error) {
	v, err := Of(pool, context.Actor)
	if err != nil {
		return nil, err
	}
	v.grounds = context.Grounds
	v.tags = slices.DeleteFunc(slices.Clone(context.Tags), func(tag string) bool { return tag == "" })
	for _, name := range context.Paths {
		if name != "" {
			v.addPath(v.locate(name))
		}
	}
	for _, name := range context.Rely {
		versions, err := pool.FindAmong(name, v.Sees)
		if err != nil {
			return nil, err
		}
		if versions[0].Reason != standing.FreeTier {
			return nil, fmt.Errorf("--rely is for raw and provisional items; %s is gated, "+
				"so only a warrant makes it reliable", plain.Line(versions[0].Path))
		}
		if versions[0].Origin == standing.FromShared {
			return nil, fmt.Errorf("%s is a shared capture, which anyone who may push can have written, "+
				"so it is only ever consulted; promote it first", plain.Line(versions[0].Path))
		}
		v.relied = append(v.relied, versions[0])
	}
	return v, nil
}

func (v *View) addPath(path string) {
	v.paths = append(v.paths, path)
	if info, err := os.Stat(v.pool.Repo.File(path)); err == nil && info.IsDir() {
		v.folders = append(v.folders, path)
	}
}

// Actor returns the actor's name, which may be empty, and what the policy says of it.
func (v *View) Actor() (string, tiers.Actor) { return v.name, v.actor }

// Paths returns the paths of the context, from the repository root.
func (v *View) Paths() []string { return v.paths }

// Tags returns the tags of the context.
func (v *View) Tags() []string { return v.tags }

// Relied returns the free items that the context relies on.
func (v *View) Relied() []*standing.Item { return v.relied }

// Texts hands the bytes of many items to read, as Pool.Texts does. It may be called while Find is running.
func (v *View) Texts(items []*standing.Item, read func(i int, data []byte)) error {
	v.trunk.Lock()
	defer v.trunk.Unlock()
	return v.pool.Texts(items, read)
}

// locate returns a path from the repository root. A name is taken from the
// current folder, unless it exists only from the root.
func (v *View) locate(name string) string {
	spellings := v.pool.Spellings(name)
	for _, path := range spellings[:min(2, len(spellings))] {
		_, err := os.Lstat(v.pool.Repo.File(path))
		if err == nil && (path == spellings[0] || v.pool.Repo.Prefix != "") {
			return path
		}
	}
	return spellings[0]
}

// Hide leaves out of the view the items that a function picks, as if the actor could not see them.
func (v *View) Hide(picks func(*standing.Item) bool) { v.hidden = picks }

// Sees reports whether the actor may learn of an item.
func (v *View) Sees(it *standing.Item) bool {
	if v.hidden != nil && v.hidden(it) {
		return false
	}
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

// PushItems returns the items in view that enter every slice.
func (v *View) PushItems() []*standing.Item {
	var items []*standing.Item
	for _, it := range v.pool.Items {
		if it.Reach() == tiers.ReachPush && v.Sees(it) {
			items = append(items, it)
		}
	}
	return items
}

// Reason completes an item's standing with what depends on the context.
func (v *View) Reason(it *standing.Item) standing.Reason {
	switch {
	case it.Reason == standing.Warranted && it.Reach() == tiers.ReachPush:
		return v.JudgeScope(it.Facts.Meta.Scope)
	case slices.Contains(v.relied, it):
		return standing.Grounds
	}
	return it.Reason
}

// Relies reports whether an item may be relied on in this context.
func (v *View) Relies(it *standing.Item) bool { return v.Reason(it).Reliance() == standing.Rely }
