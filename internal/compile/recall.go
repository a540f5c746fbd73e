package compile

import (
	"cmp"
	"slices"
	"strings"

	"poolgit/internal/agents"
	"poolgit/internal/cache"
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/standing"
	"poolgit/internal/tokens"
)

// A Turn is one event in a conversation.
type Turn struct {
	Actor    string
	Prompt   string   // the words to look up, if there are any
	Paths    []string // what the prompt names or a tool touches, as in a Request
	MaxBytes int

	// ByPath leaves out the rules that do not depend on a path. It is for a conversation of which nothing
	// is remembered, as that would get them at every event.
	ByPath bool
	// Gaps asks for what is wrong with the pool.
	Gaps bool
	// Fetched are the paths of the items that the agent has just read by itself, as ones to rely on.
	Fetched []string
	// Breaks are what an edit has broken.
	Breaks []Break
	// Own, if set, reports whether an item is a record of this very conversation.
	Own func(*standing.Item) bool
	// Loads is the agent whose exports the conversation began with, if it began with any.
	Loads agents.Agent
}

// A Break is a sentence about what an edit does to one gated file.
type Break struct{ Path, Sentence string }

const (
	// leastRecall is the budget in tokens that an answer has however small the actor's is.
	leastRecall = 600
	// maxRemark is the length in characters past which an answer cuts a gap or a cause.
	maxRemark = 500
)

// Recall returns what a conversation lacks at this turn, as a slice of at most turn.MaxBytes, and adds it to held.
// The slice is empty if nothing is lacking. What does not fit stays out of held, and so comes with a later turn.
func Recall(pool *standing.Pool, turn Turn, held *Held) (string, error) {
	r, err := newRecaller(pool, turn, held)
	if err != nil {
		return "", err
	}
	matches, err := r.findMatches()
	if err != nil {
		return "", err
	}
	starting := !held.Begun
	r.begin()
	r.watchFetched()
	r.correct()
	r.tellBreaks()

	// While rules wait, the matches get a third of the room, so that a question is still answered.
	var reserve size
	if len(matches) > 0 {
		reserve = r.room.over(3)
	}
	waiting := r.giveFirstRules(r.dueRules(), reserve)
	if turn.Gaps {
		r.remark(gapsHeading, r.gaps(starting)...)
	}
	r.giveMatches(matches)
	waiting = r.giveLastRules(waiting)
	r.remark(gapsHeading, r.possibleConflicts(r.given, briefBody)...)
	held.Lull = r.lull(len(waiting))
	return r.finish(len(waiting)), cmp.Or(r.err, pool.Archive.Err())
}

// A recaller makes one answer in a conversation.
type recaller struct {
	*cutter
	turn     Turn
	held     *Held
	touched  []string             // the turn's paths, from the repository root
	given    []*standing.Item     // the items whose labels are in the answer
	missing  []string             // the gaps about required items
	opening  string               // the situation, if it has not been given yet
	crowded  bool                 // a correction had no room
	sections map[string][]string  // the blocks of the answer, by heading
	versions map[git.ID]*item.Doc // those that corrections have read
}

func newRecaller(pool *standing.Pool, turn Turn, held *Held) (*recaller, error) {
	paths := slices.DeleteFunc(slices.Clone(turn.Paths), func(name string) bool { return name == "" })
	fresh := len(paths)
	for _, path := range held.Paths {
		paths = append(paths, pool.Repo.File(path))
	}
	c, err := newCutter(pool, Request{Actor: turn.Actor, Paths: paths, MaxBytes: turn.MaxBytes})
	if err != nil {
		return nil, err
	}
	if turn.Gaps {
		if err := c.noticeSurfaces(); err != nil {
			return nil, err
		}
	}
	c.forAgent = true
	c.Hide(turn.Own)
	c.budget.tokens = c.budget.bytes
	if c.actor.Budget > 0 {
		c.budget.tokens = max(c.actor.Budget, leastRecall)
		c.counter = tokens.Load(cache.Dir(pool.Repo.CommonDir))
	}
	c.room = c.budget.minus(c.measure(legend + gapsHeading + moreRules(len(pool.Items))))
	if held.Items == nil {
		held.Items = map[string]*Given{}
	}
	return &recaller{
		cutter: c, turn: turn, held: held, touched: c.Paths()[:fresh],
		sections: map[string][]string{}, versions: map[git.ID]*item.Doc{},
	}, nil
}

// begin gives the situation if it is new, and takes note of the rules that the agent has loaded by itself.
func (r *recaller) begin() {
	situation := r.situation().markdown()
	if situation != "" && !r.turn.ByPath && !r.held.Heard(situation) {
		r.held.Remarks = append(r.held.Remarks, digestOf(situation))
		r.opening = strings.TrimSpace(r.longestStart(situation, r.room.over(2))) + "\n\n"
		r.room = r.room.minus(r.measure(r.opening))
	}
	if !r.held.Begun && r.turn.Loads != "" {
		for path := range r.pool.LoadedBy(r.turn.Loads) {
			r.noteLoaded(r.pool.Settled(path))
		}
	}
	r.held.Begun = true
}

// noteLoaded counts a rule as given, because the agent has it from a current export.
func (r *recaller) noteLoaded(it *standing.Item) {
	if g := r.held.of(it); !r.Sees(it) || g.vouched() && r.owesCorrection(it, g) {
		return
	}
	r.held.Items[it.Path] = &Given{
		ID: it.ID, Reliance: it.Reason.Reliance(), Whole: true,
		Trunk: r.pool.Tip, Withdrawn: it.Reason != standing.Warranted,
	}
}
