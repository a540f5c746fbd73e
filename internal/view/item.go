package view

import (
	"cmp"
	"slices"
	"strings"

	"poolgit/internal/advice"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
)

// An Item is an item as a slice or a search gives it.
type Item struct {
	Path     string            `json:"path"`
	Title    string            `json:"title"`
	Tier     tiers.Tier        `json:"tier"`
	Reach    tiers.Reach       `json:"reach"`
	Reliance standing.Reliance `json:"reliance"`
	Reason   standing.Reason   `json:"reason"`
	Text     string            `json:"text"`
	Excerpt  bool              `json:"excerpt"`
	Caveats  []string          `json:"caveats"`       // its own, broken citations, dead conditions, its sources'
	Warrant  standing.Warrant  `json:"warrant"`       // the one behind its present words
	Pin      *standing.Pin     `json:"pin,omitempty"` // where it was last checked, if that is another commit

	Description string   `json:"description,omitempty"`
	Aliases     []string `json:"aliases,omitempty"`
	Keywords    []string `json:"keywords,omitempty"`

	CaveatSources map[string]string `json:"caveat_sources,omitempty"` // the source of each caveat that is not its own
	InvalidatedBy []string          `json:"invalidated_by"`
	HoldsWhile    []string          `json:"holds_while,omitempty"`
	Watch         []string          `json:"watch,omitempty"`
	ValidUntil    item.Date         `json:"valid_until,omitempty"`
	Detail        string            `json:"detail,omitempty"` // what brought the reason about
	Repair        string            `json:"repair,omitempty"` // the command that makes it sound again
}

// Standing gives the tier, and the reason unless that is just the tier.
func (i *Item) Standing() string {
	if i.Reason == standing.FreeTier {
		return string(i.Tier)
	}
	return string(i.Tier) + ", " + string(i.Reason)
}

// CaveatLines gives the caveats, each of a source's with that source's name.
func (i *Item) CaveatLines() []string {
	lines := slices.Clone(i.Caveats)
	for n, text := range lines {
		if source := i.CaveatSources[text]; source != "" {
			lines[n] += " (from its source " + source + ")"
		}
	}
	return lines
}

// Describe returns an item with its whole text, and no word of what the view hides.
func (v *View) Describe(it *standing.Item) (Item, error) {
	doc, err := v.pool.Doc(it)
	described := v.Label(it, doc)
	described.Text = Clean(string(doc.Body))
	return described, err
}

// Label returns all about an item but its text.
func (v *View) Label(it *standing.Item, doc *item.Doc) Item {
	reason := v.Reason(it)
	described := Item{
		Path: it.Path, Title: plain.Short(doc.Heading(), MaxTitle),
		Tier: it.Tier(), Reach: it.Reach(), Reliance: reason.Reliance(), Reason: reason,
		Description: doc.Description, Aliases: doc.Aliases, Keywords: doc.Keywords,
		Caveats:       append([]string{}, doc.Caveats...),
		InvalidatedBy: append([]string{}, doc.InvalidatedBy...),
		ValidUntil:    doc.ValidUntil,
		Watch:         slices.DeleteFunc(slices.Clone(doc.Watch), func(glob string) bool { return !v.SeesPath(glob) }),
		HoldsWhile:    v.claims(doc),
		Detail:        v.detail(it, reason),
		Repair:        v.Repair(it),
	}
	if reason == standing.Grounds {
		described.Warrant.Grounds = v.grounds
	}
	if it.Origin != standing.FromTrunk {
		return described
	}
	if pin := it.Facts.Pin; pin.Commit != "" && pin.Commit != it.Facts.Warrant.Commit {
		described.Pin = &standing.Pin{Commit: pin.Commit, Grounds: plain.Line(pin.Grounds)}
	}
	described.Warrant = it.Facts.Warrant
	described.Warrant.Grounds = plain.Line(described.Warrant.Grounds)
	described.CaveatSources = map[string]string{}
	described.Caveats = append(described.Caveats, slices.Concat(v.BrokenCitations(it), v.deadConditions(it))...)
	described.Caveats = append(described.Caveats, v.pool.OriginCaveats(it)...)
	hidden := 0
	for _, caveat := range it.Facts.SourceCaveats {
		if v.SeesPath(caveat.Source) {
			described.Caveats = append(described.Caveats, caveat.Text)
			described.CaveatSources[caveat.Text] = caveat.Source
		} else {
			hidden++
		}
	}
	if hidden > 0 {
		unseen := "Its sources have " + plain.Count(hidden, "caveat") + " outside this situation's view"
		described.Caveats = append(described.Caveats, unseen)
	}
	return described
}

// detail explains a reason. Where the cause could name a hidden file, even one that is gone,
// a bounded view gets only its outline.
func (v *View) detail(it *standing.Item, reason standing.Reason) string {
	switch reason {
	case standing.InScope, standing.OutOfScope, standing.ScopeUnknown:
		return advice.Scope(it.Facts.Meta.Scope, reason)
	case standing.Stale:
		if v.SeesPath(cmp.Or(it.Cause.Path, it.Cause.Lapse.Entry)) {
			return advice.Explain(it.Cause)
		}
	}
	if outline := advice.Outline(reason); outline != "" && v.bounded() {
		return outline
	}
	return advice.Explain(it.Cause)
}

// Repair returns the command that repairs an item, unless that names a hidden one.
func (v *View) Repair(it *standing.Item) string {
	repairs := v.pool.Repairs(it)
	namesHidden := func(r standing.Repair) bool { return r.Path != "" && r.Path != it.Path && !v.SeesPath(r.Path) }
	if slices.ContainsFunc(repairs, namesHidden) {
		return ""
	}
	return advice.Command(repairs...)
}

// Clean returns an item's text as a slice holds it: with no control characters,
// no white space on blank lines, and no blank lines around it.
func Clean(text string) string {
	var b strings.Builder
	b.Grow(len(text))
	for line := range strings.Lines(plain.Block(text)) {
		if strings.TrimSpace(line) == "" {
			line = "\n"
		}
		b.WriteString(line)
	}
	return strings.Trim(b.String(), "\n")
}

// MaxTitle is the length in characters past which a title is cut.
const MaxTitle = 120
