package compile

import (
	"slices"
	"strings"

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
	Caveats  []string          `json:"caveats"` // its own, then its sources'
	Warrant  standing.Warrant  `json:"warrant"`

	CaveatSources map[string]string `json:"caveat_sources,omitempty"` // the source of each caveat that is not its own
	InvalidatedBy []string          `json:"invalidated_by"`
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
	described := v.describe(it, doc)
	described.Text = clean(string(doc.Body))
	return described, err
}

func (v *View) describe(it *standing.Item, doc *item.Doc) Item {
	reason := v.reason(it)
	described := Item{
		Path: it.Path, Title: plain.Short(doc.Heading(), maxTitle),
		Tier: it.Tier(), Reach: it.Reach(), Reliance: reason.Reliance(), Reason: reason,
		Caveats:       append([]string{}, doc.Caveats...),
		InvalidatedBy: append([]string{}, doc.InvalidatedBy...),
		ValidUntil:    doc.ValidUntil,
		Watch:         slices.DeleteFunc(slices.Clone(doc.Watch), func(glob string) bool { return !v.SeesPath(glob) }),
		Detail:        v.detail(it, reason),
		Repair:        v.repair(it),
	}
	if reason == standing.Grounds {
		described.Warrant.Grounds = v.grounds
	}
	if it.Facts == nil {
		return described
	}
	described.Warrant = it.Facts.Warrant
	described.Warrant.Grounds = plain.Line(described.Warrant.Grounds)
	described.CaveatSources = map[string]string{}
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
		described.Caveats = append(described.Caveats, "Its sources have "+plain.Count(hidden, "caveat")+" outside this situation's view")
	}
	return described
}

// detail explains a reason. Where the pool's own explanation could name a hidden
// file, even one that is gone, a bounded view gets a general one.
func (v *View) detail(it *standing.Item, reason standing.Reason) string {
	switch scope := it.Meta.Scope; {
	case reason == standing.ScopeUnknown && !scope.Declared():
		return "applies to no stated scope"
	case reason == standing.ScopeUnknown || reason == standing.OutOfScope:
		return "applies only to " + scope.String()
	case reason == standing.InScope && !scope.Always:
		return "applies to " + scope.String()
	case !v.bounded():
	case reason == standing.SourceLapsed:
		return "a source of it has changed or lapsed"
	case reason == standing.Unwarranted:
		return "it did not pass the gate"
	case reason == standing.Conflict:
		return "another canonical item says otherwise"
	case reason == standing.Stale && !v.SeesPath(it.Facts.Stale):
		return "a path that it watches has changed"
	}
	return it.Detail
}

// repair returns the command that repairs an item, unless that names a hidden one.
func (v *View) repair(it *standing.Item) string {
	command := v.pool.Repair(it)
	if command != "" && v.bounded() && slices.ContainsFunc(v.pool.Items, func(other *standing.Item) bool {
		return other.Facts != nil && !other.Sound() && !v.Sees(other) && strings.Contains(command, strings.Trim(plain.Arg(other.Path), "$'"))
	}) {
		return ""
	}
	return command
}
