package action

import (
	"fmt"
	"strings"

	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
	"poolgit/internal/view"
)

const (
	maxTexts     = 50 // how many of a landing's items are quoted
	maxTextLines = 60
)

// quote gives the first items that enter or change in the canonical tier their text and their neighbours,
// so that a reviewer reads what is vouched for beside what it may contradict.
func (r *report) quote(after *standing.Pool) error {
	var quoted []*change
	for i := range r.changes {
		if c := &r.changes[i]; c.kind != gate.Removed && after.Settled(c.path) != nil && len(quoted) < maxTexts {
			quoted = append(quoted, c)
		}
	}
	if quoted == nil {
		return nil
	}
	near, err := view.Everything(after).Neighbourhood()
	if err != nil {
		return err
	}
	defer near.Close()
	for _, c := range quoted {
		doc := r.archive.Doc(git.File{Path: c.path, Entry: after.Settled(c.path).Facts.Entry})
		c.text = strings.Split(view.Clean(string(doc.Body)), "\n")
		c.neighbours, err = near.Of(doc)
		if err != nil {
			return err
		}
	}
	return nil
}

// texts writes what an item says, and what its neighbours do.
func (p *page) texts(c change) {
	for _, near := range c.neighbours {
		p.bullet(1, say("On the same subject, %s says %s", near.Path, near.Text))
	}
	var shown []string
	for _, line := range c.text[:min(len(c.text), p.longest, maxTextLines)] {
		shown = append(shown, plain.Short(strings.ReplaceAll(line, "\t", "    "), maxLine))
	}
	if shown == nil {
		return
	}
	p.block("text", shown)
	if len(shown) < len(c.text) {
		fmt.Fprintf(p, "\nThe file has %s.\n", plain.Count(len(c.text)-len(shown), "more line"))
	}
	p.WriteString("\n")
}

// maxLine is the length in characters past which a line of an item is cut.
const maxLine = 2000
