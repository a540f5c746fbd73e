// Package fallout says what a change will do to the pool's claims: which citations it breaks, and
// which items it makes stale. Whoever makes the change hears it first, and it fails nothing.
package fallout

import (
	"bytes"
	"fmt"
	"slices"

	"poolgit/internal/advice"
	"poolgit/internal/claims/citation"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
)

// An Effect is one thing that a change does to one gated file.
type Effect struct {
	Item   *standing.Item   // as it will stand
	Broken *citation.Broken // the citation that breaks; nil if the item goes stale
	Site   citation.Site    // the line of the change that does it
}

// A Fallout is all the effects of a change.
type Fallout []Effect

// Between compares the pool before a change with the pool after it.
func Between(before, after *standing.Pool) Fallout {
	old := map[string]*standing.Item{}
	brokenBefore := map[citation.Broken]bool{}
	for _, it := range slices.Concat(before.Items, before.Surfaces) {
		old[it.Path] = it
		for _, b := range it.Broken() {
			brokenBefore[anywhere(b)] = true
		}
	}
	var effects Fallout
	for _, it := range slices.Concat(after.Items, after.Surfaces) {
		for _, b := range it.Broken() {
			if !brokenBefore[anywhere(b)] {
				effects = append(effects, Effect{Item: it, Broken: &b, Site: b.Site})
			}
		}
		if was := old[it.Path]; it.Reason == standing.Stale && was != nil && was.Sound() {
			effects = append(effects, Effect{Item: it, Site: siteOf(it.Cause, before, after)})
		}
	}
	return effects
}

// anywhere is a break less its place in a text, so that moving the text is no news.
func anywhere(b citation.Broken) citation.Broken {
	return citation.Broken{Kind: b.Kind, Name: b.Name, Commit: b.Commit}
}

// siteOf returns the first changed line of the file that makes an item stale.
func siteOf(cause *standing.Cause, before, after *standing.Pool) citation.Site {
	store := after.Archive
	now := store.Find(after.Tip, cause.Path)
	if !now.IsFile() {
		return citation.Site{Path: cause.Path}
	}
	oldLines := bytes.Split(store.Doc(store.Find(before.Tip, cause.Path)).Text, []byte("\n"))
	lines := slices.Collect(bytes.Lines(store.Doc(now).Text))
	same := 0
	last := min(len(oldLines), len(lines)-1)
	for same < last && bytes.Equal(bytes.TrimSpace(oldLines[same]), bytes.TrimSpace(lines[same])) {
		same++
	}
	return citation.Site{Path: cause.Path, Line: same + 1}
}

// String says what happens, in one sentence that begins with the gated file.
func (e Effect) String() string {
	if e.Broken != nil {
		return fmt.Sprintf("%s:%d: %s", e.Item.Path, e.Broken.Line, e.Broken.News())
	}
	return fmt.Sprintf("%s will be stale: %s", e.Item.Path, advice.Explain(e.Item.Cause))
}

// maxLines is how many effects are named.
const maxLines = 10

// Lines words the first few effects, safely for a terminal, and counts the others.
func (f Fallout) Lines() []string {
	var lines []string
	for _, e := range f[:min(len(f), maxLines)] {
		line := e.String()
		if e.Site.Line > 0 {
			line += fmt.Sprintf(" (at %s:%d)", e.Site.Path, e.Site.Line)
		}
		lines = append(lines, plain.Line(line))
	}
	if len(f) > maxLines {
		lines = append(lines, fmt.Sprintf("and %d more", len(f)-maxLines))
	}
	return lines
}
