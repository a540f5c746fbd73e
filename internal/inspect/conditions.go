package inspect

import (
	"poolgit/internal/advice"
	"poolgit/internal/standing"
)

// The concerns about what an item's frontmatter fails to do. None of them changes its reliance.
const (
	DeadCondition standing.Reason = "dead-condition"
	WatchesFile   standing.Reason = "watches-file"
	IgnoredValue  standing.Reason = "ignored-value"
)

// conditionConcerns lists an item's weak conditions, and the values that do not fit their keys.
func conditionConcerns(pool *standing.Pool, it *standing.Item) []Concern {
	if it.Origin != standing.FromTrunk || !it.Place.Item() {
		return nil
	}
	var concerns []Concern
	add := func(reason standing.Reason, detail, repair string) {
		concerns = append(concerns, Concern{
			Path: it.Path, Tier: it.Tier(), Reliance: it.Reason.Reliance(), Reason: reason, Detail: detail, Repair: repair,
		})
	}
	for _, weak := range it.Weak() {
		if weak.Dead() {
			add(DeadCondition, advice.Weak(weak), advice.Command(it.Mend(pool.Today)))
		} else {
			add(WatchesFile, advice.Weak(weak), "")
		}
	}
	for _, misfit := range it.Facts.Meta.Misfits {
		add(IgnoredValue, misfit.Error(), "")
	}
	return concerns
}
