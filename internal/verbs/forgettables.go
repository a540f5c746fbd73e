package verbs

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"poolgit/internal/captures"
	"poolgit/internal/commit"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
)

// forgettables are all the things that the user may forget, by their paths in the pool.
type forgettables struct {
	w       *Writer
	private map[string]string // where each private capture lies on disk, in sight or not
	own     map[string]bool   // the user's shared captures
	copies  map[string]string // for each item that was shared from this clone, its shared copy
	files   map[string]bool   // the free files of the work tree, once they are named
}

func (w *Writer) forgettables() (forgettables, error) {
	all := forgettables{w: w, private: map[string]string{}, own: map[string]bool{}, files: map[string]bool{}}
	for _, store := range []captures.Store{w.Pool.Private().Compacted(), w.Pool.Private()} {
		for _, name := range store.Paths() {
			all.private[name] = store.File(name)
		}
	}
	all.copies = captures.LoadShares(w.Repo).Under(w.Pool.Policy)
	shared, err := captures.ScanShared(w.Repo)
	if err != nil || len(shared)+len(all.copies) == 0 {
		return all, err
	}
	identity, err := w.Repo.Identity()
	folders := map[string]bool{captures.SharedFolder(w.Pool.Policy, captures.Who(identity)): true}
	for _, twin := range all.copies {
		folders[path.Dir(twin)] = true // The user may have had another address then.
	}
	for _, f := range shared.Under(w.Pool.Policy) {
		if folders[path.Dir(f.Path)] {
			all.own[f.Path] = true
		}
	}
	return all, err
}

// choose returns the paths that a request means.
func (all forgettables) choose(request Forgetting) ([]string, error) {
	captured := slices.Concat(slices.Sorted(maps.Keys(all.private)), slices.Sorted(maps.Keys(all.own)))
	var paths []string
	if len(request.Items) == 0 {
		if request.OlderThan == "" {
			return nil, errors.New("name the items to forget, or give --older-than")
		}
		paths = captured
	}
	for _, name := range request.Items {
		found, err := all.named(name, captured)
		if err != nil {
			return nil, err
		}
		paths = plain.Union(paths, found)
	}
	if request.OlderThan == "" {
		return paths, nil
	}
	before, err := dayBefore(request.OlderThan, all.w.Pool.Today)
	return slices.DeleteFunc(paths, func(name string) bool { return all.begun(name) >= before }), err
}

// named returns what a name on the command line stands for: one thing, or all that are in a folder.
func (all forgettables) named(name string, captured []string) ([]string, error) {
	w := all.w
	found := filesAt(w.Repo, w.Policy, name)
	for _, file := range found {
		if w.Policy.Place(file).Gated() {
			return nil, commit.Refuse("%s is gated, so it cannot be forgotten; `poolgit retract` moves it down",
				plain.Line(file))
		}
		all.files[file] = true
	}
	// An empty name or a dot, as a slip in a script may give, must not stand for everything.
	spellings := slices.DeleteFunc(w.Pool.Spellings(name), func(spelling string) bool {
		return name == "" || w.Pool.Policy.Place(spelling).Shelf == tiers.Outside
	})
	named := tiers.NewPathSet(spellings...)
	for _, capture := range captured {
		if named.Covers(capture) {
			found = append(found, capture)
		}
	}
	if len(spellings) == 0 {
		return nil, fmt.Errorf("%q is not an item, or a folder in a free tier", name)
	}
	if len(found) > 0 {
		return found, nil
	}
	versions, err := w.Pool.Find(name)
	switch {
	case err != nil:
		return nil, err
	case versions[0].Origin == standing.FromShared:
		return nil, commit.Refuse("%s was shared by somebody else, and only they can forget it",
			plain.Line(versions[0].Path))
	}
	return nil, w.Absent(versions[0].Path)
}

// begun returns the day on which an item was begun: the one in its name, or the one on which
// its file last changed if that is earlier. An item of which neither is known counts as new.
func (all forgettables) begun(name string) item.Date {
	day := all.w.Pool.Today
	if date, dated := dateInName(name); dated {
		day = min(day, date)
	}
	if info, err := os.Lstat(cmp.Or(all.private[name], all.w.Repo.File(name))); err == nil {
		day = min(day, item.DateOf(info.ModTime()))
	}
	return day
}

// dayBefore reads --older-than as the first day whose items are kept.
func dayBefore(age string, today item.Date) (item.Date, error) {
	number, inDays := strings.CutSuffix(strings.ToLower(strings.TrimSpace(age)), "d")
	if days, err := strconv.ParseUint(number, 10, 16); inDays && err == nil {
		if days == 0 {
			return today.Plus(1), nil // whatever exists is older than no time at all
		}
		return today.Plus(-int(days)), nil
	}
	date, err := item.ParseDate(age)
	if err != nil {
		return "", fmt.Errorf("--older-than %q is neither a number of days, as in 90d, nor a date, as in 2026-01-31",
			age)
	}
	return date, nil
}
