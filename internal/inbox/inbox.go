// Package inbox lists what needs a person, the most harmful first, each with its evidence and the one
// command that settles it. It only reads, and it names nothing that its view hides.
package inbox

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"poolgit/internal/guess"
	"poolgit/internal/likeness"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
	"poolgit/internal/view"
)

// A Kind is one of the things that a person is needed for.
type Kind string

// The kinds of entry.
const (
	Unwarranted      Kind = "unwarranted"
	Unapproved       Kind = "unapproved"
	Conflict         Kind = "conflict"
	PossibleConflict      = Kind(guess.PossibleConflict)
	Lapsed           Kind = "lapsed"
	BrokenCitation   Kind = "broken-citation"
	DeadCondition    Kind = "dead-condition"
	Expiring         Kind = "expiring"
	Proposal         Kind = "proposal"
	Recurring             = Kind(guess.Recurring)
	Duplicate             = Kind(guess.Duplicate)
)

// Kinds lists the kinds, the most harmful first.
var Kinds = []Kind{
	Unwarranted, Unapproved, Conflict, PossibleConflict, Lapsed, BrokenCitation, DeadCondition, Expiring,
	Proposal, Recurring, Duplicate,
}

// Guess reports whether entries of the kind are found by their words, and so may be wrong.
func (k Kind) Guess() bool { return k == PossibleConflict || k == Recurring || k == Duplicate }

// An Entry is one thing that needs a person.
type Entry struct {
	Kind     Kind         `json:"kind"`
	Paths    []string     `json:"paths"`
	Why      string       `json:"why"` // It quotes no item.
	Command  string       `json:"command"`
	Evidence []view.Quote `json:"evidence,omitempty"`

	// Items are the versions that the entry is about, in the order of Paths. A removed file has one too.
	Items []*standing.Item `json:"-"`
	// Repairs are the steps of Command, for an entry about a single gated file.
	Repairs []standing.Repair `json:"-"`

	texts []guess.Digest // what a dismissal names; nil if the entry cannot be dismissed
}

func newEntry(kind Kind, why, command string, items ...*standing.Item) Entry {
	return Entry{Kind: kind, Paths: standing.PathsOf(items), Why: why, Command: command, Items: items}
}

// WithoutFreeText returns the entry with no word of a raw or a provisional item.
func (e Entry) WithoutFreeText(pool *standing.Pool) Entry {
	e.Evidence = slices.DeleteFunc(slices.Clone(e.Evidence), func(q view.Quote) bool {
		return !pool.Policy.Place(q.Path).Gated()
	})
	if e.Kind == Recurring {
		e.Command = promoteText("<what they say>", e.Items)
	}
	return e
}

// A lister makes one inbox.
type lister struct {
	pool      *standing.Pool
	seen      *view.View
	dismissed guess.Dismissals
	retracted *standing.Retractions
	texts     map[*standing.Item]*text
	reader    likeness.Reader
	loaded    []likeness.Statement // what the surfaces say, once it is needed
	err       error                // the first from reading an item
}

// Of returns the inbox of a pool as it is seen in a view.
func Of(pool *standing.Pool, seen *view.View) ([]Entry, error) {
	l := &lister{
		pool: pool, seen: seen, dismissed: guess.ReadDismissals(pool), retracted: pool.Retractions(),
		texts: map[*standing.Item]*text{},
	}
	guesses, err := guess.All(pool, seen.Sees)
	if err != nil {
		return nil, err
	}
	entries := append([]Entry{}, l.concerns()...)
	entries = append(entries, l.conflicts()...)
	entries = append(entries, l.proposals()...)
	for _, g := range guesses {
		if !l.answered(g) {
			entries = append(entries, l.guessed(g))
		}
	}
	slices.SortStableFunc(entries, func(a, b Entry) int {
		return cmp.Or(
			cmp.Compare(slices.Index(Kinds, a.Kind), slices.Index(Kinds, b.Kind)),
			cmp.Compare(b.harm(), a.harm()),
			strings.Compare(a.Paths[0], b.Paths[0]),
		)
	})
	return entries, cmp.Or(l.err, pool.Archive.Err())
}

// harm orders the entries of one kind. What every agent is given unasked counts the most.
func (e Entry) harm() int {
	if e.Kind == Recurring {
		return len(e.Items)
	}
	harm := 0
	for _, it := range e.Items {
		if it.Place.HighReach() || it.Place.Policy {
			harm += 2
		} else if it.Place.Gated() {
			harm++
		}
	}
	return harm
}

// Subject names the entry's first few paths, on one line.
func (e Entry) Subject() string {
	subject := plain.Line(strings.Join(e.Paths[:min(len(e.Paths), maxEvidence)], ", "))
	if len(e.Paths) > maxEvidence {
		subject += fmt.Sprintf(" and %d more", len(e.Paths)-maxEvidence)
	}
	return subject
}
