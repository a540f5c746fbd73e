// Package fallout says what a change will do to the pool's claims: which citations it breaks, and
// which items it makes stale. Whoever makes the change hears it first, and it fails nothing.
package fallout

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"poolgit/internal/advice"
	"poolgit/internal/claims/citation"
	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/snapshot"
	"poolgit/internal/standing"
)

// An Effect is one thing that a change does to one gated file.
type Effect struct {
	Item   *standing.Item   // as it will stand
	Broken *citation.Broken // the citation that breaks; nil if the item goes stale
	Site   citation.Site    // the line of the change that does it

	commit git.ID // the one in which Site is numbered
}

// A Fallout is all the effects of a change.
type Fallout []Effect

// Between compares the pool before a change with the pool after it.
func Between(before, after *standing.Pool) Fallout {
	old := map[string]*standing.Item{}
	older := map[git.ID]bool{} // Adopting a text brings in the breaks of commits that are long past.
	for _, it := range slices.Concat(before.Items, before.Surfaces) {
		old[it.Path] = it
		for _, b := range it.Broken() {
			older[b.Commit] = true
		}
	}
	var effects Fallout
	for _, it := range slices.Concat(after.Items, after.Surfaces) {
		for _, b := range it.Broken() {
			if _, known := older[b.Commit]; !known && !after.Archive.IsDraft(b.Commit) {
				older[b.Commit] = after.Archive.Contains(before.Tip, b.Commit)
			}
			if !older[b.Commit] {
				effects = append(effects, Effect{Item: it, Broken: &b, Site: b.Site, commit: b.Commit})
			}
		}
		if was := old[it.Path]; it.Reason == standing.Stale && was != nil && was.Sound() {
			effects = append(effects, Effect{Item: it, Site: siteOf(it.Cause, was, before, after), commit: after.Tip})
		}
	}
	return effects
}

// siteOf returns the line that makes an item stale. Where the cause names none, that is the file's first changed line.
func siteOf(cause *standing.Cause, was *standing.Item, before, after *standing.Pool) citation.Site {
	site := citation.Site{Path: cause.Path, Line: cause.Lapse.Line}
	for _, v := range was.Facts.Claims {
		if v.Entry == cause.Lapse.Entry && v.Witness != "" { // The text has gone from where it stood.
			site = citation.Site{Path: v.Witness, Line: v.Line}
		}
	}
	store := after.Archive
	now := store.Find(after.Tip, site.Path)
	if !now.IsFile() {
		return citation.Site{Path: site.Path}
	}
	oldLines := bytes.Split(store.Doc(store.Find(before.Tip, site.Path)).Text, []byte("\n"))
	lines := slices.Collect(bytes.Lines(store.Doc(now).Text))
	if site.Line > 0 {
		return citation.Site{Path: site.Path, Line: min(site.Line, len(lines))}
	}
	same := 0
	last := min(len(oldLines), len(lines)-1)
	for same < last && bytes.Equal(bytes.TrimSpace(oldLines[same]), bytes.TrimSpace(lines[same])) {
		same++
	}
	return citation.Site{Path: site.Path, Line: same + 1}
}

// SiteIn returns the Site as another commit has it: the nearest line with the same text.
// Its Line is 0 if that commit has no such line.
func (e Effect) SiteIn(archive *snapshot.Archive, commit git.ID) citation.Site {
	linesAt := func(commit git.ID) []string {
		return strings.Split(string(archive.Doc(archive.Find(commit, e.Site.Path)).Text), "\n")
	}
	site := citation.Site{Path: e.Site.Path}
	known := linesAt(e.commit)
	if e.Site.Line == 0 || e.Site.Line > len(known) {
		return site
	}
	distance := func(line int) int { return max(line-e.Site.Line, e.Site.Line-line) }
	for i, text := range linesAt(commit) {
		if text == known[e.Site.Line-1] && (site.Line == 0 || distance(i+1) < distance(site.Line)) {
			site.Line = i + 1
		}
	}
	return site
}

// String says what happens, in one sentence that begins with the gated file.
func (e Effect) String() string {
	if e.Broken != nil {
		return fmt.Sprintf("%s:%d: %s", e.Item.Path, e.Broken.Line, e.Broken.Fate())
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
