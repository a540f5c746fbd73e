package compile

import (
	"cmp"
	"slices"
	"strings"

	"poolgit/internal/plain"
	"poolgit/internal/search"
)

const (
	ellipsis   = "[…]"
	minPassage = 100 // bytes; less says nothing
)

// excerpt returns the best passages of a card's body that fit in limit, in their
// own order, or "". Passages that match come first; those around them are added
// only while the excerpt is within context.
func (c *cutter) excerpt(card *card, limit, context size) string {
	for passageSize := min(search.PassageSize, limit.bytes); passageSize >= minPassage; passageSize /= 2 {
		if card.passageSize != passageSize {
			card.passageSize = passageSize
			card.passages = bestFirst(c.found.Passages(card.body, card.markdown, passageSize))
		}
		var taken []search.Passage
		var used size
		for _, p := range card.passages {
			grown := used.plus(c.measure(clean(card.body[p.Start:p.End]) + "\n\n"))
			if !grown.fits(limit) || len(taken) > 0 && !p.Matches && !grown.fits(context) {
				break
			}
			taken, used = append(taken, p), grown
		}
		// The marks between passages, and the fence, may still be too much.
		for ; len(taken) > 0; taken = taken[:len(taken)-1-len(taken)/16] {
			if text := join(card.body, taken); c.measure(fenced(text)).fits(limit) {
				return text
			}
		}
	}
	return ""
}

// bestFirst orders passages: those that match by score, then the others by how
// close they lie to one that does, or else to the beginning.
func bestFirst(passages []search.Passage) []search.Passage {
	distance := make(map[int]int, len(passages)) // by start
	last := -len(passages)
	for i, p := range passages {
		if p.Matches {
			last = i
		}
		distance[p.Start] = i - last
	}
	next := 3 * len(passages)
	for i, p := range slices.Backward(passages) {
		if p.Matches {
			next = i
		}
		distance[p.Start] = min(distance[p.Start], 2*(next-i)) // what follows a match tends to say more
	}
	slices.SortStableFunc(passages, func(a, b search.Passage) int {
		return cmp.Or(cmp.Compare(distance[a.Start], distance[b.Start]), cmp.Compare(b.Score, a.Score))
	})
	return passages
}

// join puts passages in their own order, and marks each place where text is left out.
func join(body string, passages []search.Passage) string {
	var b strings.Builder
	end := 0
	for _, p := range slices.SortedFunc(slices.Values(passages), func(a, b search.Passage) int { return a.Start - b.Start }) {
		if p.Start > end {
			if !strings.HasSuffix(b.String(), "\n") {
				b.WriteString("\n")
			}
			b.WriteString(ellipsis)
			if p.Heading != "" && p.SectionStart >= end {
				b.WriteString(" under “" + plain.Short(p.Heading, maxTitle) + "”:")
			}
			b.WriteString("\n")
		}
		b.WriteString(body[p.Start:p.End])
		end = p.End
	}
	if end < len(body) {
		return clean(b.String()) + "\n" + ellipsis
	}
	return clean(b.String())
}
