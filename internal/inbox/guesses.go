package inbox

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"poolgit/internal/advice"
	"poolgit/internal/guess"
	"poolgit/internal/item"
	"poolgit/internal/likeness"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
	"poolgit/internal/view"
)

const (
	maxEvidence = 3 // how many of a guess's items are quoted
	maxSources  = 5 // how many of them a new item is made to rest on
	shortItem   = 3 // An item of more statements is edited where one of them is wrong, and not retracted.
)

// A text is an item that has been read.
type text struct {
	doc       *item.Doc
	sentences []string // those of guess.Sentences, once they are needed
}

func (l *lister) text(it *standing.Item) *text {
	if l.texts[it] == nil {
		doc, err := l.pool.Doc(it)
		l.err = cmp.Or(l.err, err)
		l.texts[it] = &text{doc: doc}
	}
	return l.texts[it]
}

// sentence returns the words that one side of a guess rests on.
func (l *lister) sentence(side guess.Side) string {
	t := l.text(side.Item)
	if t.sentences == nil {
		t.sentences = guess.Sentences(t.doc)
	}
	if side.Sentence >= len(t.sentences) { // It has no prose, or it has just been edited.
		return t.doc.Heading()
	}
	return t.sentences[side.Sentence]
}

func (l *lister) guessed(g guess.Guess) Entry {
	var items []*standing.Item
	for _, side := range g.Sides {
		items = append(items, side.Item)
	}
	e := newEntry(Kind(g.Kind), "", "", items...)
	for i, side := range g.Sides {
		e.texts = append(e.texts, side.Text)
		if i < maxEvidence {
			e.Evidence = append(e.Evidence, view.NewQuote(side.Item.Path, l.sentence(side)))
		}
	}
	switch e.Kind {
	case PossibleConflict:
		e.Why = "they have nearly the same sentence, but one denies what the other says"
		if g.Relation&likeness.Number != 0 {
			e.Why = "they have nearly the same sentence, but for a number or a day"
		}
		e.Command = settleConflict(g.Sides[0], g.Sides[1])
	case Recurring:
		e.Why = fmt.Sprintf("%d captures say this, and nothing canonical does", len(items))
		e.Command = promoteText(l.sentence(g.Sides[0]), items)
	default:
		e.Why = "they say the same thing"
		e.Command = l.settleDuplicate(g.Sides)
	}
	return e
}

// settleConflict returns the command that takes out the older side. Where one side is only a note,
// the canonical item stands until a person says otherwise.
func settleConflict(a, b guess.Side) string {
	if a.Item.Tier() != tiers.TierCanonical || b.Item.Tier() != tiers.TierCanonical {
		return DismissCommand([]string{a.Item.Path, b.Item.Path})
	}
	if older(a.Item, b.Item) == b.Item {
		a = b
	}
	if a.Statements > shortItem {
		return advice.Command(standing.Repair{Kind: standing.Ratify, Path: a.Item.Path, NeedsEdit: true})
	}
	return retraction(a.Item)
}

// promoteText returns the command that makes a rule of what some captures say.
// It names no private one, since a source is published whole.
func promoteText(sentence string, captures []*standing.Item) string {
	command := "poolgit promote --text " + plain.Arg(sentence) + " --to canonical"
	public := slices.DeleteFunc(slices.Clone(captures), func(it *standing.Item) bool {
		return it.Origin == standing.FromPrivate
	})
	for _, it := range public[:min(len(public), maxSources)] {
		command += " --source " + advice.PathArg(it.Path)
	}
	if len(public) < len(captures) {
		command += " --source " + plain.Arg(plain.Count(len(captures)-len(public), "private capture"))
	}
	return command + " --valid-until 90d" + warrantFlag
}

const warrantFlag = " --warrant '<why it holds>'"

// settleDuplicate returns the command that leaves one item of several. A followed pool's copy takes no part
// in a compaction, since the next update would bring it back. Our own item yields to a copy that says as much.
func (l *lister) settleDuplicate(sides []guess.Side) string {
	var own, copies []guess.Side
	var paths []string
	for _, side := range sides {
		paths = append(paths, side.Item.Path)
		if l.pool.Follow(side.Item) == nil {
			own = append(own, side)
		} else {
			copies = append(copies, side)
		}
	}
	switch {
	case len(own) > 1:
		return merge(own)
	case len(own) == 1 && byReach(slices.MaxFunc(copies, byReach), own[0]) >= 0:
		return retraction(own[0].Item)
	}
	return DismissCommand(paths)
}

// byReach orders duplicates by how far they reach, or else by how much they say.
func byReach(a, b guess.Side) int {
	return cmp.Or(cmp.Compare(a.Item.Place.Shelf, b.Item.Place.Shelf), cmp.Compare(a.Statements, b.Statements))
}

// merge returns the command that makes one item of several. It keeps the words of the one that reaches
// furthest, or else of the longest, and the sources and conditions of all.
func merge(sides []guess.Side) string {
	kept := slices.MaxFunc(sides, byReach)
	var paths []string
	for _, side := range sides {
		paths = append(paths, side.Item.Path)
	}
	return fmt.Sprintf("poolgit compact %s --into %s --summary %[2]s --warrant '<why nothing that matters is lost>'",
		pathArgs(paths), advice.PathArg(kept.Item.Path))
}

func pathArgs(paths []string) string {
	args := make([]string, len(paths))
	for i, path := range paths {
		args[i] = advice.PathArg(path)
	}
	return strings.Join(args, " ")
}
