package compile

import (
	"cmp"
	"slices"
	"strings"

	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/search"
	"poolgit/internal/standing"
	"poolgit/internal/view"
)

// A card is an item on its way into a slice. It grows from nothing to its name,
// to an excerpt, to its whole text, and is paid for at each step.
type card struct {
	view.Item
	body     string
	markdown bool
	notes    string
	conflict *view.Conflict

	block string // its Markdown so far
	cost  size   // of that, and of its line under Conflicts

	passages    []search.Passage // best first
	passageSize int
}

// maxBytesPerToken is more than any real text comes to. It spares counting a
// body that is plainly too long.
const maxBytesPerToken = 12

func (c *cutter) card(it *standing.Item) *card {
	c.read([]*standing.Item{it})
	return cmp.Or(c.cards[it], new(card)) // after an error the slice is thrown away
}

// read makes the cards that items lack, asking Git for all of them at once.
func (c *cutter) read(items []*standing.Item) {
	if items = slices.DeleteFunc(slices.Clone(items), func(it *standing.Item) bool { return c.cards[it] != nil }); len(items) == 0 {
		return
	}
	docs := make([]*item.Doc, len(items))
	c.err = cmp.Or(c.err, c.Texts(items, func(i int, data []byte) { docs[i] = item.Parse(items[i].Path, slices.Clone(data)) }))
	for i, doc := range docs {
		if doc != nil {
			c.cards[items[i]] = c.newCard(items[i], doc)
		}
	}
}

func (c *cutter) newCard(it *standing.Item, doc *item.Doc) *card {
	k := &card{Item: c.Label(it, doc), body: string(doc.Body), markdown: item.Markdown(it.Path)}
	k.notes = notes(&k.Item, it)
	if conflict, disputed := c.disputes.Against(it); disputed {
		k.conflict = &conflict
	}
	return k
}

func (k *card) whole() bool { return k.block != "" && !k.Excerpt }

// nameBlock is the least that a push item shrinks to.
func (k *card) nameBlock() string { return label(&k.Item, extentName, "") + "\n" }

// name shows an item's title and path, if they fit in limit.
func (c *cutter) name(k *card, limit size) bool {
	block := k.nameBlock()
	return c.show(k, "", true, block, c.measure(block), limit)
}

// showWhole shows all of an item, if it fits in limit.
func (c *cutter) showWhole(k *card, limit size) bool {
	return k.whole() || len(k.body)/maxBytesPerToken <= limit.tokens && c.showText(k, view.Clean(k.body), false, limit)
}

// showBest shows all of an item or else the best excerpt that fits in limit, and
// reports whether it did. See excerpt for context.
func (c *cutter) showBest(k *card, limit, context size) bool {
	if limit = limit.atMost(c.room.plus(k.cost)); c.showWhole(k, limit) {
		return true
	}
	frame := c.measure(label(&k.Item, extentExcerpt, "") + k.notes + "\n").plus(c.conflictCost(k))
	text, partial := c.excerpt(k, limit.minus(frame), context)
	return len(text) > len(k.Text) && c.showText(k, text, partial, limit)
}

// showWarrant adds the grounds on which a shown item is warranted, if they fit.
func (c *cutter) showWarrant(k *card) {
	if k.Text != "" && (k.Reason == standing.Warranted || k.Reason == standing.InScope) {
		k.notes = bullet(warrantKey+plain.Short(k.Warrant.Grounds, maxGrounds)) + k.notes
		c.showText(k, k.Text, k.Excerpt, c.budget)
	}
}

func (c *cutter) showText(k *card, text string, excerpt bool, limit size) bool {
	extent := ""
	if excerpt {
		extent = extentExcerpt
	}
	block := label(&k.Item, extent, text) + k.notes
	if strings.TrimSpace(text) != "" {
		block += fenced(text)
	}
	block += "\n"
	return c.show(k, text, excerpt, block, c.measure(block).plus(c.conflictCost(k)), limit)
}

// show is the one place where a card takes room.
func (c *cutter) show(k *card, text string, excerpt bool, block string, cost, limit size) bool {
	room := c.room.plus(k.cost)
	if !cost.fits(limit.atMost(room)) {
		return false
	}
	k.Text, k.Excerpt, k.block, k.cost, c.room = text, excerpt, block, cost, room.minus(cost)
	return true
}

func (c *cutter) conflictCost(k *card) size {
	if k.conflict == nil {
		return size{}
	}
	return c.measure(conflictLine(*k.conflict))
}
