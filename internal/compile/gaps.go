package compile

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"poolgit/internal/advice"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
)

// An Omission is an item that would be in the slice, and why it is not.
type Omission struct {
	Path   string `json:"path"`
	Reason Why    `json:"reason"`
}

// Why is the reason for an Omission.
type Why string

// The reasons for leaving an item out.
const (
	OverBudget Why = "budget"
	Refuted    Why = "refuted"
	Duplicate  Why = "duplicate"
)

const (
	maxOmitted = 200 // of those over the budget, how many are listed
	maxNamed   = 3   // in one gap
)

// withheldGaps tells of the push items among the given ones that are not injected.
func (c *cutter) withheldGaps(items []*standing.Item) []string {
	withheld := map[standing.Reason][]*standing.Item{}
	for _, it := range items {
		if it.Place.Shelf == tiers.Push && it.Reason.Demoted() && c.Sees(it) {
			withheld[it.Reason] = append(withheld[it.Reason], it)
		}
	}
	var gaps []string
	for _, reason := range slices.Sorted(maps.Keys(withheld)) {
		items := withheld[reason]
		gaps = append(gaps, fmt.Sprintf("Push items withheld as %s: %s.%s",
			reason, plain.FirstFew(standing.PathsOf(items)), c.repairNote(items[0])))
	}
	return gaps
}

// surfaceGaps tells of the files that an agent has loaded by itself and must not trust.
func (c *cutter) surfaceGaps() []string {
	var gaps []string
	for _, it := range c.pool.Surfaces {
		if it.Place.Policy && (it.Reason == standing.Unwarranted || it.Reason == standing.Unapproved) {
			gaps = append(gaps, fmt.Sprintf("The policy %s is "+string(it.Reason)+" (%s).%s",
				it.Path, advice.Explain(it.Cause), c.repairNote(it)))
		}
		if it.Place.Policy && it.Reason == standing.Pending {
			gaps = append(gaps,
				"The policy "+it.Path+" has changes that are not on the trunk, so they do not apply yet.")
		}
		if !it.Place.Surface || it.Reason == standing.Warranted || c.actor.Exclude.Match(it.Path) {
			continue
		}
		state := string(it.Reason)
		if it.Reason == standing.Pending {
			state = "locally edited (pending)"
		}
		gaps = append(gaps, fmt.Sprintf("The instruction file %s is %s: consult it, but do not rely on it.%s",
			it.Path, state, c.repairNote(it)))
	}
	return append(gaps, c.citationGaps()...)
}

// citationGaps tells of the instruction files that cite what the code has lost.
func (c *cutter) citationGaps() []string {
	var gaps, others []string
	for _, it := range c.pool.Surfaces {
		switch {
		case it.Broken() == nil || c.actor.Exclude.Match(it.Path):
		case len(gaps) == maxNamed:
			others = append(others, it.Path)
		default:
			gaps = append(gaps, fmt.Sprintf("The instruction file %s is partly out of date: %s.",
				it.Path, strings.Join(c.BrokenCitations(it), "; ")))
		}
	}
	if others != nil {
		gaps = append(gaps, "`poolgit drift` also lists broken citations in "+plain.FirstFew(others)+".")
	}
	return gaps
}

// exportGaps tells of the exports that still give a rule as it no longer stands.
func (c *cutter) exportGaps() []string {
	paths := slices.DeleteFunc(c.pool.MisleadingExports(), c.actor.Exclude.Match)
	if len(paths) == 0 {
		return nil
	}
	return []string{"Rules in " + plain.FirstFew(paths) + " have been retracted or changed, or have lapsed, " +
		"since they were exported. Rely only on the push items as they are given here."}
}

func (c *cutter) repairNote(it *standing.Item) string {
	if command := c.Repair(it); command != "" && !c.forAgent {
		return " " + repairKey + code(command)
	}
	return ""
}

func refutedGaps(omitted []Omission) []string {
	refuted := 0
	for _, o := range omitted {
		if o.Reason == Refuted {
			refuted++
		}
	}
	if refuted == 0 {
		return nil
	}
	return []string{"Left out as refuted by a reliable item: " + plain.Count(refuted, "note") + "."}
}

// A shortfall counts what the budget left out, and the items that it cut short.
type shortfall struct{ pull, push, gaps, cut int }

// gap says so, with the commands that fetch the best of it, if any are given.
func (s shortfall) gap(best []string) string {
	var parts []string
	for _, part := range []struct {
		n          int
		lead, noun string
	}{{s.pull, "", "item"}, {s.push, "", "push item"}, {s.gaps, "", "gap"}, {s.cut, "part of ", "item"}} {
		if part.n > 0 {
			parts = append(parts, part.lead+plain.Count(part.n, part.noun))
		}
	}
	commands := []string{code("poolgit show PATH")}
	for i, path := range best {
		commands = append(commands[:i], code("poolgit show "+advice.PathArg(path)))
	}
	return "Left out for the budget: " + strings.Join(parts, ", ") +
		". Raise --budget, or run " + strings.Join(commands, ", ") + "."
}

// requiredItems returns the items that the actor requires, and a gap for each entry
// that gives none. An entry is a path, or else a folder or a glob.
func (c *cutter) requiredItems() (items []*standing.Item, gaps []string) {
	hidden := 0
	for _, entry := range c.actor.Require {
		named := c.pool.Versions(entry)
		if path, ok := c.pool.Policy.Resolve("", entry); ok && len(named) == 0 {
			named = c.pool.Versions(path)
		}
		if glob := (tiers.Globs{entry}); len(named) == 0 {
			unmatched := func(it *standing.Item) bool { return !glob.Match(it.Path) }
			named = slices.DeleteFunc(slices.Clone(c.pool.Items), unmatched)
		}
		seen := slices.DeleteFunc(slices.Clone(named), func(it *standing.Item) bool { return !c.Sees(it) })
		switch {
		case len(seen) > 0:
			items = append(items, seen...)
		case len(named) > 0 || !c.SeesPath(entry):
			hidden++
		default:
			gaps = append(gaps, "A required item is missing: "+entry+".")
		}
	}
	if hidden > 0 {
		gaps = append(gaps, "Missing, as outside this situation's view: "+plain.Count(hidden, "required item")+".")
	}
	return items, gaps
}
