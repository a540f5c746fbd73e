package commit

import (
	"slices"
	"strings"

	"poolgit/internal/advice"
	"poolgit/internal/claims"
	"poolgit/internal/gate"
	"poolgit/internal/item"
	"poolgit/internal/plain"
)

// Claim records the entries for holds_while that the user typed. They take the place of an item's false ones.
func (w *Writer) Claim(entries []string) { w.claimed = entries }

// settleClaims drops the items' false claims where true ones were typed in their place, and otherwise refuses.
func (c *Change) settleClaims(tree *claims.Tree, names []string) {
	var questions []claims.Question
	for _, name := range names {
		for _, entry := range c.Doc(name).HoldsWhile {
			questions = append(questions, claims.Question{Item: name, Entry: entry})
		}
	}
	typed := func(entry string) bool { return slices.Contains(c.w.claimed, entry) }
	for i, verdict := range tree.Judge(questions, nil) {
		name := questions[i].Item
		switch lapse := verdict.Lapse(); {
		case lapse == nil:
		case !slices.ContainsFunc(c.Doc(name).HoldsWhile, typed) || typed(lapse.Entry):
			c.Fail(Refuse("%s would be stale: %s; correct the entry, or put a true one in its place with "+
				"--holds-while 'PATH has TEXT'", plain.Line(name), plain.Line(advice.Lapse(*lapse, ""))))
		default:
			c.Note("%s: the condition %s is dropped, since it is false", name, lapse.Entry)
			c.Edit(name, func(e *item.Editor) {
				isFalse := func(entry string) bool { return entry == lapse.Entry }
				e.SetList(item.KeyHoldsWhile, slices.DeleteFunc(slices.Clone(e.Doc().HoldsWhile), isFalse))
			})
		}
	}
}

// offerConditions returns lines that offer true conditions for the first few items that lack one.
func (c *Change) offerConditions(findings []gate.Finding) string {
	const mostItems = 3
	var b strings.Builder
	var tree *claims.Tree
	lacking := slices.DeleteFunc(slices.Clone(findings), func(f gate.Finding) bool {
		return f.Rule != gate.InvalidationMissing
	})
	for _, f := range lacking[:min(len(lacking), mostItems)] {
		if tree == nil {
			tree = claims.NewTree(c.w.Head())
		}
		for i, entry := range tree.Offer(c.Doc(f.Path)) {
			if i == 0 {
				b.WriteString("\n  conditions for " + plain.Line(f.Path) + " that are true now:")
			}
			b.WriteString("\n    --holds-while " + plain.Arg(entry))
		}
	}
	return b.String()
}
