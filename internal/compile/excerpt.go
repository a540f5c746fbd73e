package compile

import (
	"cmp"
	"slices"
	"strings"

	"poolgit/internal/plain"
	"poolgit/internal/search"
	"poolgit/internal/view"
)

const (
	ellipsis   = "[…]"
	minPassage = 100 // in bytes; a shorter passage is too short to be of use
)

// excerpt returns the best passages of a card's body that fit in limit, in their
// own order, or ""; and whether anything is left out. Passages that match come
// first; those around them are added only while the excerpt is within context.
func (c *cutter) excerpt(k *card, limit, context size) (text string, partial bool) {
	for passageSize := min(search.PassageSize, limit.bytes); passageSize >= minPassage; passageSize /= 2 {
		if k.passageSize != passageSize {
			k.passages = bestFirst(c.found.Passages(k.body, k.markdown, passageSize))
			k.passageSize = passageSize
		}
		// The fence and the marks between passages take room too, so the worst passages may have to go.
		for taken := c.take(k, limit, context); len(taken) > 0; taken = taken[:len(taken)-1-len(taken)/16] {
			text, partial = join(k.body, taken)
			if c.measure(fenced(text)).fits(limit) {
				return text, partial
			}
		}
	}
	return "", true
}

// take returns the passages whose sizes add up to no more than limit. Rather than
// leave much of it unused, it ends with the beginning of the next one.
func (c *cutter) take(k *card, limit, context size) []search.Passage {
	var taken []search.Passage
	var used size
	for _, p := range k.passages {
		text := k.body[p.Start:p.End]
		cost := c.measure(view.Clean(text) + "\n" + ellipsis + "\n")
		if len(taken) > 0 && !p.Matches && !p.Decides && !used.plus(cost).fits(context) {
			break
		}
		if left := limit.minus(used); !cost.fits(left) {
			part := min(left.bytes, len(text)*left.tokens/cost.tokens) * 4 / 5
			if len(taken) > 0 && part >= minPassage && left.tokens > limit.tokens/slackPart {
				p.End = p.Start + search.Cut(text, part)
				taken = append(taken, p)
			}
			break
		}
		taken = append(taken, p)
		used = used.plus(cost)
	}
	return taken
}

// bestFirst orders passages: those that match by score, then the others by how
// close they lie to one that does, or else to the beginning. A record's decision
// comes second at the latest: its context alone can read as what was decided.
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
	if at := slices.IndexFunc(passages, func(p search.Passage) bool { return p.Decides }); at > 1 {
		decision := passages[at]
		passages = slices.Insert(slices.Delete(passages, at, at+1), 1, decision)
	}
	return passages
}

// join puts passages in their own order, and marks each place where text is left out.
func join(body string, passages []search.Passage) (text string, partial bool) {
	var b strings.Builder
	end := 0
	byStart := func(a, b search.Passage) int { return a.Start - b.Start }
	for _, p := range slices.SortedFunc(slices.Values(passages), byStart) {
		if p.Start > end {
			partial = true
			if !strings.HasSuffix(b.String(), "\n") {
				b.WriteString("\n")
			}
			b.WriteString(ellipsis)
			if p.Heading != "" && p.SectionStart >= end {
				b.WriteString(" under “" + plain.Short(p.Heading, view.MaxTitle) + "”:")
			}
			b.WriteString("\n")
		}
		b.WriteString(body[p.Start:p.End])
		end = p.End
	}
	if end < len(body) {
		return view.Clean(b.String()) + "\n" + ellipsis, true
	}
	return view.Clean(b.String()), partial
}
