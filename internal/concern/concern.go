// Package concern says what there is to know about a gated file that is not simply sound, and how
// to repair it. Both `status` and the inbox list what it finds.
package concern

import (
	"fmt"
	"slices"
	"strings"

	"poolgit/internal/advice"
	"poolgit/internal/claims/citation"
	"poolgit/internal/gate"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
)

// Notice is how many days ahead an expiry is announced.
const Notice = 14

// The concerns that change no reliance. The others are the reasons of standing.
const (
	Expiring       standing.Reason = "expiring"
	AwaitsApproval standing.Reason = "unapproved-ratification"
	BrokenCitation standing.Reason = "broken-citation"
	DeadCondition  standing.Reason = "dead-condition"
	WatchesFile    standing.Reason = "watches-file"
	IgnoredValue   standing.Reason = "ignored-value"
	Misspelt       standing.Reason = "misspelt-key"
	Ungated        standing.Reason = "not-gated" // Agents load it, and only a later version of the policy gates it.
)

// A Concern is one thing about a gated file.
type Concern struct {
	Path     string            `json:"path"`
	Tier     tiers.Tier        `json:"tier"`
	Reliance standing.Reliance `json:"reliance"`
	Reason   standing.Reason   `json:"reason"`
	Detail   string            `json:"detail"`
	Repair   string            `json:"repair,omitempty"`
	Steps    []standing.Repair `json:"-"` // what Repair carries out
}

// Fails reports whether a scheduled check should fail for it. What cannot be
// verified does too, since it may hide anything.
func (c Concern) Fails() bool {
	return c.Reason == standing.Unwarranted || c.Reason == standing.Unapproved || c.Reason == standing.Unverified ||
		c.Reason.Lapsed() || c.Reason == DeadCondition
}

// Of returns all that there is to say about one gated file.
func Of(pool *standing.Pool, it *standing.Item) []Concern {
	l := list{item: it}
	if it.Reason == standing.Warranted {
		l.addForSound(pool)
	} else {
		l.add(it.Reason, advice.Explain(it.Cause), pool.Repairs(it)...)
	}
	if it.Origin != standing.FromTrunk {
		return l.concerns
	}
	if _, waits := slices.BinarySearch(pool.AwaitingApproval(), it.Path); waits && it.Sound() {
		approval := standing.Repair{Kind: standing.Approve, Path: it.Path}
		l.add(AwaitsApproval, "it was ratified, and no person has approved that", approval)
	}
	for _, b := range it.Broken() {
		l.add(BrokenCitation, OnItsLine(b), standing.Repair{Kind: standing.Ratify, Path: it.Path})
	}
	if it.Place.Item() {
		l.addConditions(pool)
	}
	return l.concerns
}

// OnItsLine words a broken citation for a reader who knows its file.
func OnItsLine(b citation.Broken) string { return fmt.Sprintf("line %d: %s", b.Line, b) }

// A list is the concerns about one file.
type list struct {
	item     *standing.Item
	concerns []Concern
}

func (l *list) add(reason standing.Reason, detail string, steps ...standing.Repair) {
	l.concerns = append(l.concerns, Concern{
		Path: l.item.Path, Tier: l.item.Tier(), Reliance: l.item.Reason.Reliance(),
		Reason: reason, Detail: detail, Repair: advice.Command(steps...), Steps: steps,
	})
}

func (l *list) addForSound(pool *standing.Pool) {
	it := l.item
	meta := &it.Facts.Meta
	if it.Place.Item() && meta.ValidUntil != "" && meta.ValidUntil <= pool.Today.Plus(Notice) {
		l.add(Expiring, "it holds until "+string(meta.ValidUntil), pool.Renewal(it))
	}
	if meta.Slips != nil && gate.NeedsFrontmatter(pool.Policy, it.Path) {
		l.add(Misspelt, strings.Join(meta.Slips, " "))
	}
}

// addConditions adds the item's weak conditions, and the values that do not fit their keys.
func (l *list) addConditions(pool *standing.Pool) {
	for _, weak := range l.item.Weak() {
		if weak.Dead() {
			l.add(DeadCondition, advice.Weak(weak), l.item.Mend(pool.Today))
		} else {
			l.add(WatchesFile, advice.Weak(weak))
		}
	}
	for _, misfit := range l.item.Facts.Meta.Misfits {
		l.add(IgnoredValue, misfit.Error())
	}
}
