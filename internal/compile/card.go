package compile

import (
	"cmp"
	"slices"
	"strings"

	"poolgit/internal/advice"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/search"
	"poolgit/internal/standing"
	"poolgit/internal/view"
)

// A card is an item on its way into a slice. It may show the item's name, an excerpt or the whole text, and each
// larger form takes more of the budget.
type card struct {
	view.Item
	form
	body     string
	markdown bool
	notes    string
	conflict *view.Conflict

	passages    []search.Passage // the body's passages, best first
	passageSize int              // the size that they were cut to
}

// A form is how much of an item a slice shows. The zero form shows nothing.
type form struct {
	text    string
	excerpt bool   // text is not all of the body
	block   string // the Markdown: label, notes and text
	cost    size   // the size of the block and of the item's line under Conflicts
}

// shownItem returns the item with the text that the slice shows of it.
func (k *card) shownItem() view.Item {
	shown := k.Item
	shown.Text = k.text
	shown.Excerpt = k.excerpt
	return shown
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
	items = slices.DeleteFunc(slices.Clone(items), func(it *standing.Item) bool { return c.cards[it] != nil })
	if len(items) == 0 {
		return
	}
	docs := make([]*item.Doc, len(items))
	err := c.Texts(items, func(i int, data []byte) { docs[i] = item.Parse(items[i].Path, slices.Clone(data)) })
	c.err = cmp.Or(c.err, err)
	for i, doc := range docs {
		if doc != nil {
			c.cards[items[i]] = c.newCard(items[i], doc)
		}
	}
}

func (c *cutter) newCard(it *standing.Item, doc *item.Doc) *card {
	labelled := c.Label(it, doc)
	if c.forAgent {
		labelled.Repair = ""
	}
	k := &card{Item: labelled, body: string(doc.Body), markdown: item.Markdown(it.Path), notes: notes(&labelled)}
	if conflict, disputed := c.disputes.Against(it); disputed {
		k.conflict = &conflict
	}
	return k
}

func (k *card) whole() bool { return k.block != "" && !k.excerpt }

// nameBlock is the least that a push item shrinks to.
func (k *card) nameBlock() string { return label(&k.Item, extentName, "") + "\n" }

// name shows an item's title and path, if they fit in limit.
func (c *cutter) name(k *card, limit size) bool {
	block := k.nameBlock()
	return c.show(k, form{excerpt: true, block: block, cost: c.measure(block)}, limit)
}

// showWhole shows all of an item, if it fits in limit.
func (c *cutter) showWhole(k *card, limit size) bool {
	mayFit := len(k.body)/maxBytesPerToken <= limit.tokens
	return k.whole() || mayFit && c.showText(k, view.Clean(k.body), false, limit)
}

// showBest shows all of an item or else the best excerpt that fits in limit, and reports whether it did. context
// limits the text around the matching passages.
func (c *cutter) showBest(k *card, limit, context size) bool {
	limit = limit.atMost(c.room.plus(k.cost))
	if c.showWhole(k, limit) {
		return true
	}
	frame := c.measure(label(&k.Item, extentExcerpt, "") + k.notes + "\n").plus(c.conflictCost(k))
	text, partial := c.excerpt(k, limit.minus(frame), context)
	return len(text) > len(k.text) && c.showText(k, text, partial, limit)
}

// showWarrant adds the grounds on which a shown item is warranted, if they fit.
func (c *cutter) showWarrant(k *card) {
	if k.text != "" && (k.Reason == standing.Warranted || k.Reason == standing.InScope) {
		grounds := plain.Short(k.Warrant.Grounds, maxGrounds)
		byline := advice.Byline(k.Warrant)
		if k.Pin != nil {
			byline += "; last checked in " + k.Pin.Commit.Short()
		}
		k.notes = bullet(warrantKey+grounds+" ("+byline+")") + k.notes
		c.showText(k, k.text, k.excerpt, c.budget)
	}
}

func (c *cutter) showText(k *card, text string, excerpt bool, limit size) bool {
	extent := ""
	if excerpt {
		extent = extentExcerpt
	}
	block := k.quote(extent, k.notes, text)
	cost := c.measure(block).plus(c.conflictCost(k))
	return c.show(k, form{text: text, excerpt: excerpt, block: block, cost: cost}, limit)
}

// quote returns the Markdown of a card's label, some notes and a text, which may be empty.
func (k *card) quote(extent, notes, text string) string {
	block := label(&k.Item, extent, text) + notes
	if strings.TrimSpace(text) != "" {
		block += fenced(text)
	}
	return block + "\n"
}

// answerNotes are a card's notes in a conversation, where no section lists the conflicts.
func (k *card) answerNotes() string {
	if k.conflict == nil || k.conflict.Free == 0 {
		return k.notes
	}
	return k.notes + bullet("It "+doubted(k.conflict.Free))
}

// show gives a card a new form, if that fits in limit and in the room that is left.
// It is the only place where a card takes room.
func (c *cutter) show(k *card, shown form, limit size) bool {
	room := c.room.plus(k.cost)
	if !shown.cost.fits(limit.atMost(room)) {
		return false
	}
	k.form = shown
	c.room = room.minus(shown.cost)
	return true
}

func (c *cutter) conflictCost(k *card) size {
	if k.conflict == nil {
		return size{}
	}
	return c.measure(conflictLine(*k.conflict))
}
