package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"poolgit/internal/advice"
	"poolgit/internal/commit"
	"poolgit/internal/inbox"
	"poolgit/internal/inspect"
	"poolgit/internal/item"
	"poolgit/internal/provenance"
	"poolgit/internal/standing"
	"poolgit/internal/textdiff"
	"poolgit/internal/verbs"
	"poolgit/internal/view"
)

// A dealer makes the card for an entry.
type dealer struct {
	w     *verbs.Writer
	seen  *view.View
	entry inbox.Entry
	err   error // the first from reading the pool
}

// maxTexts is how many of an entry's items are shown.
const maxTexts = 3

func (d *dealer) deal() *card {
	e := d.entry
	c := &card{key: keyOf(e), kind: e.Kind, subject: e.Subject(), why: e.Why, decisions: d.decisions()}
	if e.Kind == inbox.Recurring {
		c.sections = []section{{heading: "What they say", quotes: e.Evidence}}
		c.sections = append(c.sections, d.neighbours(item.Parse("", []byte(e.Evidence[0].Text)))...)
		return c
	}
	if e.Kind == inbox.Unapproved {
		awaited, whole := d.awaited()
		c.sections = awaited
		if whole {
			c.sections = append(c.sections, d.neighbours(d.doc(e.Items[0]))...)
			return c
		}
	}
	if e.Kind == inbox.BrokenCitation {
		c.sections = append(c.sections, d.citingLines(e.Items[0]))
	}
	for i, it := range e.Items[:min(len(e.Items), maxTexts)] {
		text := d.text(it)
		if len(e.Items) > 1 {
			text.heading = "[" + string(rune('1'+i)) + "] " + text.heading
			text.marked = e.Evidence[i].Text
		}
		c.sections = append(c.sections, text)
		c.sections = append(c.sections, d.differences(it)...)
	}
	if len(e.Items) > 1 && slices.ContainsFunc(c.sections, func(s section) bool { return len(s.lines) > shortText }) {
		c.sections = slices.Insert(c.sections, 0, section{heading: "Where they meet", quotes: e.Evidence})
	}
	if len(e.Items) == 1 {
		c.sections = append(c.sections, d.neighbours(d.doc(e.Items[0]))...)
	}
	return c
}

// shortText is how many lines a text may have for its evidence to be in sight without a quote of its own.
const shortText = 6

func (d *dealer) doc(it *standing.Item) *item.Doc {
	if it.ID == "" { // It is a removal, or a file that is no item.
		return item.Parse(it.Path, nil)
	}
	doc, err := d.w.Pool.Doc(it)
	d.err = cmp.Or(d.err, err)
	return doc
}

// text returns an item whole, with all that a promotion or a ratification would vouch for.
func (d *dealer) text(it *standing.Item) section {
	doc := d.doc(it)
	s := section{heading: it.Path, remark: string(it.Tier())}
	switch {
	case it.Origin == standing.FromPrivate:
		s.remark += ", private"
	case !it.Place.Item():
		s.remark = "gated"
	case it.Place.HighReach():
		s.remark += ", given to every agent"
	}
	if !doc.Binary {
		s.lines = strings.Split(view.Clean(string(doc.Body)), "\n")
	}
	fact := func(name string, values ...string) {
		if text := strings.Join(values, "; "); text != "" {
			s.facts = append(s.facts, name+": "+text)
		}
	}
	fact("title", doc.Title)
	if doc.Proposal != nil {
		fact("grounds", doc.Proposal.Grounds)
	}
	if it.Origin == standing.FromTrunk && it.Facts.Warrant.Commit != "" {
		fact("warrant", it.Facts.Warrant.Grounds+" ("+advice.Byline(it.Facts.Warrant)+")")
	}
	fact("scope", doc.Scope.String())
	fact("sources", doc.Sources...)
	fact("contradicts", doc.Contradicts...)
	fact("valid until", string(doc.ValidUntil))
	fact("holds while", doc.HoldsWhile...)
	fact("watch", doc.Watch...)
	fact("invalidated by", doc.InvalidatedBy...)
	fact("caveats", doc.Caveats...)
	return s
}

// citingLines returns the lines whose citations have broken, which in a long text are far out of sight.
func (d *dealer) citingLines(it *standing.Item) section {
	s := section{heading: "Where it cites what is gone"}
	lines := strings.Split(string(d.doc(it).Text), "\n")
	for _, broken := range it.Broken() {
		if broken.Line >= 1 && broken.Line <= len(lines) {
			s.lines = append(s.lines, fmt.Sprintf("%d: %s", broken.Line, view.Clean(lines[broken.Line-1])))
		}
	}
	s.lines = slices.Compact(s.lines)
	return s
}

// awaited returns what `approve` would ask about the entry's path, and whether that shows all its text.
func (d *dealer) awaited() (sections []section, whole bool) {
	questions, _ := d.w.Questions(d.entry.Paths) // If it has none, `approve` will say why.
	for _, q := range questions {
		whole = whole || !q.Before.Exists()
		sections = append(sections, section{
			heading: q.Path, remark: "what you would approve", isDiff: true,
			facts: []string{"grounds: " + strings.Join(q.Grounds, "; ")},
			lines: inspect.Difference(d.w.Pool.Archive, q.Statement),
		})
	}
	return sections, whole
}

// differences returns how an item differs from what was last checked, or from what it would revise.
func (d *dealer) differences(it *standing.Item) []section {
	var sections []section
	add := func(heading string, lines []string) {
		if lines != nil {
			sections = append(sections, section{heading: strings.TrimSuffix(heading, ":"), lines: lines, isDiff: true})
		}
	}
	pool := d.w.Pool
	switch kind := d.entry.Kind; {
	case kind == inbox.Proposal && len(pool.Versions(it.Ties.Proposal.Into)) > 0:
		old := pool.Versions(it.Ties.Proposal.Into)[0]
		add("How "+old.Path+" would change", textdiff.Marked(d.doc(old).Body, d.doc(it).Body))
	case kind == inbox.Unwarranted && it.Facts.Refusal != nil && (it.ID == "" || !it.Place.Item()):
		before := pool.Archive.Lookup(pool.Archive.FirstParent(it.Facts.Refusal.Commit), it.Path)
		change := provenance.Statement{Before: before, After: it.Facts.Entry}
		add("What changed", inspect.Difference(pool.Archive, change))
	case kind == inbox.Unwarranted || kind == inbox.Lapsed:
		changes := inspect.Since(pool, it.Path)
		for _, change := range changes[min(1, len(changes)):] { // The first repeats the entry.
			if it.Reason != standing.Stale || !slices.Equal(change.Lines, []string{it.Cause.Path}) {
				add(change.Heading, change.Lines)
			}
		}
		if it.Reason == standing.Stale {
			add("What changed in "+it.Cause.Path, d.watched(it))
		}
	}
	if it.Origin == standing.FromTrunk && it.ID != "" {
		here, err := commit.OnDisk(pool.Repo, it.Path)
		if err == nil && here.Exists {
			add("As it differs in your work tree", textdiff.Marked(d.doc(it).Text, item.Parse(it.Path, here.Data).Text))
		}
	}
	return sections
}

// watched returns how the file that made an item stale differs from what the item was checked against.
func (d *dealer) watched(it *standing.Item) []string {
	archive := d.w.Pool.Archive
	before := archive.Lookup(it.Facts.Pin.Commit, it.Cause.Path)
	after := archive.Lookup(d.w.Pool.Tip, it.Cause.Path)
	if before == after || !before.IsFile() && !after.IsFile() {
		return nil
	}
	return inspect.Difference(archive, provenance.Statement{Before: before, After: after})
}

func (d *dealer) neighbours(doc *item.Doc) []section {
	if len(doc.Body) == 0 || !item.Markdown(doc.Path) && doc.Path != "" {
		return nil
	}
	quotes, err := d.seen.Neighbours(doc)
	d.err = cmp.Or(d.err, err)
	if len(quotes) == 0 {
		return nil
	}
	return []section{{heading: "Neighbours", remark: "canonical items on the same subject", quotes: quotes}}
}
