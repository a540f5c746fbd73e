// Package compile cuts a slice of the pool for one task: the situation, the push
// items, the most relevant pull items, their conflicts, and what is missing.
//
// A slice states tier and reliance for every item, and being found never makes
// an item reliable. It never exceeds its budget in o200k_base tokens. It holds
// neither the words nor the name of an item outside the actor's view. No item's
// text can pass for a label. The same inputs give the same bytes.
package compile

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"golang.org/x/sync/errgroup"

	"poolgit/internal/cache"
	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/provenance"
	"poolgit/internal/search"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
	"poolgit/internal/tokens"
	"poolgit/internal/view"
)

// DefaultBudget is the cap in tokens where neither the request nor the actor sets one.
const DefaultBudget = 8000

// A Request is the context that a slice is cut for. The zero Request gives the push items.
type Request struct {
	Task     string
	Actor    string
	Paths    []string // as on a command line: from the current folder, or absolute
	Tags     []string
	Budget   int      // in tokens; 0 means the actor's, or DefaultBudget
	MaxBytes int      // a second cap on the Markdown; 0 means none
	Rely     []string // free items to rely on in this slice alone
	Grounds  string   // for Rely
}

func (r Request) context() view.Context {
	return view.Context{Actor: r.Actor, Paths: r.Paths, Tags: r.Tags, Rely: r.Rely, Grounds: r.Grounds}
}

// A Situation is what the policy says of the actor.
type Situation struct {
	Actor    string   `json:"actor,omitempty"`
	Goal     string   `json:"goal,omitempty"`
	May      []string `json:"may,omitempty"`
	MayNot   []string `json:"may_not,omitempty"`
	Returns  []string `json:"returns,omitempty"`
	StopWhen []string `json:"stop_when,omitempty"`
}

// A Slice is the answer to a Request.
type Slice struct {
	Version   int             `json:"version"`
	Trunk     git.ID          `json:"trunk"`
	Situation Situation       `json:"situation"`
	Budget    int             `json:"budget"`
	Tokens    int             `json:"tokens"` // of Markdown
	Items     []view.Item     `json:"items"`
	Omitted   []Omission      `json:"omitted"`
	Conflicts []view.Conflict `json:"conflicts"`
	Gaps      []string        `json:"gaps"`
	Markdown  string          `json:"-"`
}

// Compile cuts a slice.
func Compile(pool *standing.Pool, request Request) (*Slice, error) {
	c, err := newCutter(pool, request)
	if err != nil {
		return nil, err
	}
	if err := c.noticeSurfaces(); err != nil {
		return nil, err
	}
	var searching errgroup.Group
	searching.Go(func() (err error) {
		c.found, err = c.Find(request.Task)
		return err
	})
	c.prepare(c.PushItems())
	if err := searching.Wait(); err != nil {
		return nil, err
	}
	return c.cut(c.makePlan(request))
}

// A cutter makes one slice.
type cutter struct {
	*view.View
	pool     *standing.Pool
	actor    tiers.Actor
	counter  *tokens.Counter // nil where only bytes are capped
	found    *search.Result
	disputes view.Disputes
	budget   size
	room     size // what is left of it
	cards    map[*standing.Item]*card
	forAgent bool  // it answers an agent's hook, where a repair that only a person may make is left out
	err      error // the first from reading an item
}

func newCutter(pool *standing.Pool, request Request) (*cutter, error) {
	if err := request.check(); err != nil {
		return nil, err
	}
	seen, err := view.In(pool, request.context())
	if err != nil {
		return nil, err
	}
	_, actor := seen.Actor()
	return &cutter{
		View:     seen,
		pool:     pool,
		actor:    actor,
		found:    search.NoResult(),
		disputes: seen.Disputes(),
		budget:   size{cmp.Or(request.Budget, actor.Budget, DefaultBudget), cmp.Or(request.MaxBytes, math.MaxInt32)},
		cards:    map[*standing.Item]*card{},
	}, nil
}

// noticeSurfaces looks for local edits to the instruction files that an agent loads where it works.
func (c *cutter) noticeSurfaces() error {
	return c.pool.NoticeSurfacesAbove(append([]string{c.pool.Repo.Prefix}, c.Paths()...))
}

// prepare does the work that does not depend on the task.
func (c *cutter) prepare(push []*standing.Item) {
	c.counter = tokens.Load(cache.Dir(c.pool.Repo.CommonDir))
	c.read(first(push, likelyPush))
}

func (r Request) check() error {
	switch {
	case r.Budget < 0 || r.MaxBytes < 0:
		return errors.New("a budget must be above zero")
	case len(r.Rely) > 0 && provenance.Placeholder(r.Grounds):
		return fmt.Errorf("--rely needs --grounds that say why %s holds", plain.Short(r.Rely[0], view.MaxTitle))
	case len(r.Rely) == 0 && r.Grounds != "":
		return errors.New("--grounds needs --rely to name the item")
	}
	return view.CheckQuery(r.Task)
}

func (c *cutter) measure(markdown string) size {
	if c.counter == nil {
		return size{bytes: len(markdown)}
	}
	return size{c.counter.Count(markdown), len(markdown)}
}

func (c *cutter) situation() Situation {
	name, actor := c.Actor()
	if _, declared := c.pool.Policy.Actors[name]; !declared {
		return Situation{}
	}
	return Situation{name, actor.Goal, actor.May, actor.MayNot, actor.Returns, actor.StopWhen}
}
