package review

import (
	"cmp"
	"slices"
	"strings"

	"poolgit/internal/commit"
	"poolgit/internal/inbox"
	"poolgit/internal/standing"
	"poolgit/internal/verbs"
	"poolgit/internal/view"
)

// A card is all that a person needs to decide on one entry. It holds nothing of an open pool.
type card struct {
	key       string // tells the entry from the others
	kind      inbox.Kind
	subject   string // its paths, in short
	why       string
	sections  []section
	decisions []decision
}

// A section is a part of a card, under a heading.
type section struct {
	heading, remark string
	facts           []string
	lines           []string
	isDiff          bool
	marked          string // a sentence to draw the eye to
	quotes          []view.Quote
}

func keyOf(e inbox.Entry) string {
	key := string(e.Kind) + "\x00" + strings.Join(e.Paths, "\x00")
	if e.Kind == inbox.Recurring { // The same conversations can make several points.
		key += e.Evidence[0].Text
	}
	return key
}

// next reads the pool as it is now, and returns the card of the first entry that has not been passed, or nil.
func (s *session) next() (*card, error) {
	w, err := verbs.Begin(s.repo, commit.Options{DryRun: true})
	if err != nil {
		return nil, err
	}
	defer w.Close()
	s.observe(w.Pool.Trunk, w.Policy, w.Pool.Head)
	seen := view.Everything(w.Pool)
	entries, err := inbox.Of(w.Pool, seen)
	if err != nil {
		return nil, err
	}
	entries = slices.DeleteFunc(entries, func(e inbox.Entry) bool {
		return s.passed[keyOf(e)] || settledOnBranch(w, e)
	})
	s.left = len(entries)
	if len(entries) == 0 {
		return nil, nil
	}
	// What has lapsed with its source waits for that source.
	at := max(0, slices.IndexFunc(entries, func(e inbox.Entry) bool { return len(e.Repairs) <= 1 }))
	d := dealer{w: w, seen: seen, entry: entries[at]}
	c := d.deal()
	return c, cmp.Or(d.err, w.Pool.Archive.Err())
}

// settledOnBranch reports whether an entry of the trunk's has been dealt with here, and only waits to land.
func settledOnBranch(w *verbs.Writer, e inbox.Entry) bool {
	if w.Branch == w.Pool || !slices.Contains(w.Pool.Archive.MergeBases(w.Pool.Head, w.Pool.Tip), w.Pool.Tip) {
		return false
	}
	return slices.ContainsFunc(e.Items, func(it *standing.Item) bool {
		if it.Origin != standing.FromTrunk || w.Pool.Settled(it.Path) != it {
			return false
		}
		here := w.Branch.Settled(it.Path)
		return here == nil || !e.Kind.Guess() && here.Sound() && here.Facts.Pin.Commit != it.Facts.Pin.Commit
	})
}
