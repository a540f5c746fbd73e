package site

import (
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/width"

	"poolgit/internal/plain"
	"poolgit/internal/site/markup"
)

// The measures of the picture, in pixels.
const (
	boxWidth  = 240
	boxHeight = 54
	gapAcross = 16
	gapDown   = 42
	margin    = 4
)

const (
	boxesPerLevel = 3  // The last one stands for the rest, if there are more.
	titleColumns  = 29 // how many narrow letters fit in a box
)

// A box is one file in the picture.
type box struct {
	title, note string
	href        string
	tone        tone
	own         bool // it is the page's item
	absent      bool // it is no item of the pool

	level, place int
	stands       int // for how many files
}

// An arrow leads down from a source to what rests on it or has replaced it.
type arrow struct {
	from, to *box
	replaces bool
}

// A graph has boxes on levels. The page's item is on level 0, and its sources are above it:
//
//	-1   [source] [source] [3 more]
//	 0            [item]
//	+1      [dependant] [dependant]
type graph struct {
	boxes  map[string]*box // by name
	levels map[int][]*box
	arrows []arrow
}

func newGraph(name string, own box) *graph {
	return &graph{boxes: map[string]*box{name: &own}, levels: map[int][]*box{0: {&own}}}
}

// attach puts a file one step above (-1) or below (+1) a known one, and joins the two.
func (g *graph) attach(known, name string, step int, replaces bool, describe func() box) {
	near := g.boxes[known]
	if near == nil {
		return
	}
	if g.boxes[name] == nil {
		g.boxes[name] = g.add(near.level+step, describe)
	}
	far := g.boxes[name]
	joint := arrow{from: near, to: far, replaces: replaces}
	if step < 0 {
		joint = arrow{from: far, to: near, replaces: replaces}
	}
	if far.level == near.level+step && !slices.Contains(g.arrows, joint) {
		g.arrows = append(g.arrows, joint)
	}
}

func (g *graph) add(level int, describe func() box) *box {
	boxes := g.levels[level]
	if len(boxes) == boxesPerLevel {
		rest := boxes[len(boxes)-1]
		stands := rest.stands + 1
		*rest = box{
			title: number(stands) + " more", note: "Listed below", tone: neutral, absent: true,
			level: level, place: rest.place, stands: stands,
		}
		return rest
	}
	added := describe()
	added.level = level
	added.place = len(boxes)
	added.stands = 1
	g.levels[level] = append(boxes, &added)
	return &added
}

// draw returns the graph as SVG.
func (g *graph) draw() markup.HTML {
	levels := slices.Sorted(maps.Keys(g.levels))
	widest := 0
	for _, boxes := range g.levels {
		widest = max(widest, len(boxes))
	}
	corner := func(b *box) (x, y int) {
		indent := (widest - len(g.levels[b.level])) * (boxWidth + gapAcross) / 2
		return margin + indent + b.place*(boxWidth+gapAcross), margin + (b.level-levels[0])*(boxHeight+gapDown)
	}
	shapes := markup.Each(g.arrows, func(a arrow) markup.HTML {
		fromX, fromY := corner(a.from)
		toX, toY := corner(a.to)
		return drawArrow(fromX+boxWidth/2, fromY+boxHeight, toX+boxWidth/2, toY, a.replaces)
	})
	for _, level := range levels {
		shapes += markup.Each(g.levels[level], func(b *box) markup.HTML { return b.draw(corner(b)) })
	}
	across := 2*margin + widest*(boxWidth+gapAcross) - gapAcross
	down := 2*margin + len(levels)*(boxHeight+gapDown) - gapDown
	return markup.Fill(`<div class="graph"><svg class="across-%s" viewBox="0 0 %s %s" width="%s" role="group" `+
		`aria-label="Its sources above, and what rests on it below">%s</svg></div>`,
		widest, across, down, across, shapes)
}

func drawArrow(fromX, fromY, toX, toY int, replaces bool) markup.HTML {
	const head = 7
	class := "arrow"
	if replaces {
		class += " replaces"
	}
	middle := (fromY + toY - head) / 2
	return markup.Fill(`<path class="%s" d="M%s %sC%s %s %s %s %s %s"/><path class="head" d="M%s %sl-4 -%sh8z"/>`,
		class, fromX, fromY, fromX, middle, toX, middle, toX, toY-head, toX, toY-1, head)
}

func (b *box) draw(x, y int) markup.HTML {
	class := "box " + string(b.tone)
	if b.own {
		class += " own"
	}
	if b.absent {
		class += " absent"
	}
	title := strings.ReplaceAll(plain.Line(b.title), "`", "")
	drawn := markup.Fill(`<g class="%s" transform="translate(%s %s)"><title>%s</title>`+
		`<rect width="%s" height="%s" rx="10"/><circle cx="18" cy="37" r="3.5"/>`+
		`<text x="14" y="22">%s</text><text class="note" x="27" y="41">%s</text></g>`,
		class, x, y, title, boxWidth, boxHeight, fitted(title), b.note)
	if b.href == "" {
		return drawn
	}
	return markup.Fill(`<a href="%s">%s</a>`, b.href, drawn)
}

// fitted cuts a title to the width of a box.
func fitted(title string) string {
	columns := 0
	for at, r := range title {
		columns++
		if width.LookupRune(r).Kind() == width.EastAsianWide {
			columns++
		}
		if columns > titleColumns {
			return strings.TrimSpace(title[:at]) + "…"
		}
	}
	return title
}
