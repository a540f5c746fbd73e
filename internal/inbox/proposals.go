package inbox

import (
	"cmp"
	"path"
	"slices"

	"poolgit/internal/advice"
	"poolgit/internal/captures"
	"poolgit/internal/guess"
	"poolgit/internal/item"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
	"poolgit/internal/view"
)

// proposals returns the free items that ask to be promoted.
func (l *lister) proposals() []Entry {
	var entries []Entry
	for _, it := range l.pool.Items {
		if it.Ties.Proposal == nil || it.Reason != standing.FreeTier || !l.seen.Sees(it) {
			continue
		}
		e := l.proposal(it, l.text(it).doc)
		if !l.granted(it) && !l.dismissed.Hide(guess.Kind(Proposal), e.texts...) {
			entries = append(entries, e)
		}
	}
	return entries
}

// granted reports whether a gated item rests on a proposal. One that others rest on, or that was shared,
// stays where it is when it is promoted. A teammate promotes the shared copy of a private one.
func (l *lister) granted(proposal *standing.Item) bool {
	shared := captures.SharedFolder(l.pool.Policy, "")
	isProposal := func(source string) bool {
		if source == proposal.Path {
			return true
		}
		if !tiers.Within(source, shared) || path.Base(source) != path.Base(proposal.Path) {
			return false
		}
		copies := l.pool.Versions(source)
		return len(copies) > 0 && guess.DigestOf(l.text(copies[0]).doc) == guess.DigestOf(l.text(proposal).doc)
	}
	return slices.ContainsFunc(l.pool.Items, func(it *standing.Item) bool {
		return it.Place.Gated() && slices.ContainsFunc(it.Ties.Sources, isProposal)
	})
}

func (l *lister) proposal(it *standing.Item, doc *item.Doc) Entry {
	asks := it.Ties.Proposal
	revises := len(l.pool.Versions(asks.Into)) > 0
	why := "it asks to be promoted to " + asks.Shelf().String()
	switch {
	case asks.Into == "" || !l.seen.SeesPath(asks.Into):
	case revises:
		why = "it asks to take the place of the text of " + asks.Into
	default:
		why = "it asks to be promoted to " + asks.Into
	}
	command := "poolgit promote " + advice.PathArg(it.Path)
	if revises && l.seen.SeesPath(asks.Into) && asks.Overtaken(l.text(l.pool.Versions(asks.Into)[0]).doc) {
		why += ", which has changed since it was proposed"
		command += " --into " + advice.PathArg(asks.Into)
	}
	for _, source := range l.pool.Named(it, it.Ties.Sources) {
		if versions := l.pool.Versions(source); len(versions) > 0 && versions[0].Origin == standing.FromPrivate &&
			l.seen.Sees(versions[0]) {
			command += " --source " + advice.PathArg(source)
			why += "; that publishes its private source " + source
		}
	}
	if !revises && asks.Shelf() == tiers.Push && !doc.Scope.Declared() {
		command += " --scope '<where it applies>'"
	}
	if !revises && !doc.HasCondition() || doc.ValidUntil != "" && doc.ValidUntil < l.pool.Today {
		command += " --valid-until 90d"
	}
	e := newEntry(Proposal, why, command+warrantFlag, it)
	e.Evidence = []view.Quote{
		view.NewQuote(it.Path, view.Quotable(doc)[0]),
		view.NewQuote(it.Path, "Grounds: "+cmp.Or(asks.Grounds, "none")),
	}
	if it.Origin == standing.FromShared { // Only whoever shared it can forget it.
		e.texts = []guess.Digest{guess.DigestOf(doc)}
	}
	return e
}
