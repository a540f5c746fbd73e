package inspect

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
	"poolgit/internal/view"
)

// A Filter picks items. An item must match one value of each list that has any.
type Filter struct {
	Tiers, Reliances, Reasons, Tags []string
	Paths                           []string // files, folders or globs, as on a command line
}

// A Row is an item in a list.
type Row struct {
	Path     string            `json:"path"`
	Title    string            `json:"title"`
	Tier     tiers.Tier        `json:"tier"`
	Reach    tiers.Reach       `json:"reach"`
	Reliance standing.Reliance `json:"reliance"`
	Reason   standing.Reason   `json:"reason"`
	Tags     []string          `json:"tags"`
}

// List returns the items that pass a filter, by path.
func List(pool *standing.Pool, f Filter) ([]Row, error) {
	if err := f.check(); err != nil {
		return nil, err
	}
	atPaths := f.pathTest(pool)
	items := slices.DeleteFunc(slices.Clone(pool.Items), func(it *standing.Item) bool {
		passes := allows(f.Tiers, string(it.Tier()), string(it.Reach())) &&
			allows(f.Reliances, string(it.Reason.Reliance())) &&
			allows(f.Reasons, string(it.Reason)) &&
			atPaths(it.Path)
		return !passes
	})
	rows := make([]Row, len(items))
	err := pool.Texts(items, func(i int, data []byte) {
		it := items[i]
		doc := item.Parse(it.Path, data)
		rows[i] = Row{
			Path: it.Path, Title: plain.Short(doc.Heading(), view.MaxTitle), Tags: append([]string{}, doc.Tags...),
			Tier: it.Tier(), Reach: it.Reach(), Reliance: it.Reason.Reliance(), Reason: it.Reason,
		}
	})
	return slices.DeleteFunc(rows, func(r Row) bool { return !allows(f.Tags, r.Tags...) }), err
}

// allows reports whether a list is empty or has one of the values, in any letter case.
func allows(wanted []string, values ...string) bool {
	return len(wanted) == 0 || slices.ContainsFunc(wanted, func(w string) bool {
		w = strings.TrimSpace(w)
		return slices.ContainsFunc(values, func(value string) bool { return strings.EqualFold(w, value) })
	})
}

func (f Filter) pathTest(pool *standing.Pool) func(path string) bool {
	var spellings []string
	for _, name := range f.Paths {
		spellings = append(spellings, pool.Spellings(name)...)
	}
	places := tiers.NewPathSet(spellings...)
	everything := len(f.Paths) == 0 || spellings[0] == "."
	return func(path string) bool { return everything || places.Covers(path) || tiers.Globs(spellings).Match(path) }
}

// check refuses a value that no item could have, since an empty list would hide the slip.
func (f Filter) check() error {
	reasons := []standing.Reason{
		standing.FreeTier, standing.Pending, standing.Unwarranted, standing.Unapproved, standing.Unverified,
		standing.NotAccepted, standing.Expired, standing.Stale, standing.SourceLapsed, standing.Conflict,
		standing.Warranted,
	}
	var globErr error
	for _, glob := range f.Paths {
		if err := tiers.CheckGlob(glob); err != nil && strings.ContainsAny(glob, "*?") {
			globErr = cmp.Or(globErr, fmt.Errorf("--path: %w", err))
		}
	}
	return cmp.Or(
		checkAmong("--tier", f.Tiers, "raw", "provisional", "canonical", "push"),
		checkAmong("--reliance", f.Reliances, standing.Rely, standing.Consult),
		checkAmong("--reason", f.Reasons, reasons...),
		globErr,
	)
}

func checkAmong[T ~string](flag string, values []string, known ...T) error {
	names := make([]string, len(known))
	for i, name := range known {
		names[i] = string(name)
	}
	for _, value := range values {
		if !allows([]string{value}, names...) {
			return fmt.Errorf("%s %s: expected one of %s", flag, plain.Short(value, 80), strings.Join(names, ", "))
		}
	}
	return nil
}
