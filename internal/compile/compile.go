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
	"slices"

	"golang.org/x/sync/errgroup"

	"poolgit/internal/cache"
	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/provenance"
	"poolgit/internal/search"
	"poolgit/internal/standing"
	"poolgit/internal/tokens"
)

// DefaultBudget is the cap in tokens where neither the request nor the actor sets one.
const DefaultBudget = 8000

// MaxTask is the length in bytes of the longest task or query.
const MaxTask = 1 << 20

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

// A Slice is the answer to a Request.
type Slice struct {
	Version   int        `json:"version"`
	Trunk     git.ID     `json:"trunk"`
	Situation Situation  `json:"situation"`
	Budget    int        `json:"budget"`
	Tokens    int        `json:"tokens"` // of Markdown
	Items     []Item     `json:"items"`
	Omitted   []Omission `json:"omitted"`
	Conflicts []Conflict `json:"conflicts"`
	Gaps      []string   `json:"gaps"`
	Markdown  string     `json:"-"`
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

// Compile cuts a slice.
func Compile(pool *standing.Pool, request Request) (*Slice, error) {
	c, err := newCutter(pool, request)
	if err != nil {
		return nil, err
	}
	var searching errgroup.Group
	searching.Go(func() (err error) {
		c.found, err = c.find(c.query(request.Task))
		return err
	})
	c.prepare(c.pushItems())
	if err := searching.Wait(); err != nil {
		return nil, err
	}
	return c.cut(c.makePlan(request))
}

// InScope returns the push items that may be relied on in the request's context.
// It reads no text.
func InScope(pool *standing.Pool, request Request) ([]*standing.Item, error) {
	view, err := viewFor(pool, request)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(view.pushItems(), func(it *standing.Item) bool { return !view.relies(it) }), nil
}

// Rules cuts a slice of only the given items, which come from InScope.
func Rules(pool *standing.Pool, request Request, items []*standing.Item) (*Slice, error) {
	c, err := newCutter(pool, request)
	if err != nil {
		return nil, err
	}
	c.prepare(items)
	return c.cut(&plan{rules: items})
}

// A cutter makes one slice.
type cutter struct {
	*View
	counter  *tokens.Counter
	found    *search.Result
	disputes disputes
	budget   size
	room     size // what is left of it
	cards    map[*standing.Item]*card
	err      error // the first from reading an item
}

func newCutter(pool *standing.Pool, request Request) (*cutter, error) {
	if err := request.check(); err != nil {
		return nil, err
	}
	view, err := viewFor(pool, request)
	if err != nil {
		return nil, err
	}
	pool.NoticeSurfacesAbove(append([]string{pool.Repo.Prefix}, view.paths...))
	return &cutter{
		View:     view,
		found:    search.NoResult(),
		disputes: view.findDisputes(),
		budget:   size{cmp.Or(request.Budget, view.actor.Budget, DefaultBudget), cmp.Or(request.MaxBytes, math.MaxInt32)},
		cards:    map[*standing.Item]*card{},
	}, nil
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
		return fmt.Errorf("--rely needs --grounds that say why %s holds", plain.Short(r.Rely[0], maxTitle))
	case len(r.Rely) == 0 && r.Grounds != "":
		return errors.New("--grounds needs --rely to name the item")
	}
	return checkTask(r.Task)
}

func checkTask(task string) error {
	if len(task) > MaxTask {
		return errors.New("the text to search for is over the limit of 1 MiB; give the part that matters")
	}
	return nil
}

func (c *cutter) measure(markdown string) size {
	return size{c.counter.Count(markdown), len(markdown)}
}
