package inbox

import (
	"poolgit/internal/advice"
	"poolgit/internal/guess"
	"poolgit/internal/standing"
	"poolgit/internal/view"
)

// conflicts returns the contradictions of canonical items that somebody has declared.
func (l *lister) conflicts() []Entry {
	disputes := l.seen.Disputes()
	if !disputes.Any() {
		return nil
	}
	var entries []Entry
	for _, it := range l.pool.Items {
		conflict, _ := disputes.Against(it)
		for _, path := range conflict.With {
			if rival := l.pool.Settled(path); it.Path < path {
				const why = "one says that it contradicts the other, so neither is relied on"
				entries = append(entries, l.opposing(newEntry(Conflict, why, retraction(older(it, rival)), it, rival)))
			}
		}
		for _, note := range disputes.Doubts(it) {
			// An item that refutes the note, or was checked against it, has answered it, and so has
			// the note's own retraction. A proposal has its own entry.
			answered := disputes.Refuted(note) || it.RestsOn(note.Path) || l.retracted.Stands(note)
			proposesRevision := note.Ties.Proposal != nil && note.Ties.Proposal.Into == it.Path
			if answered || proposesRevision {
				continue
			}
			if e, shown := l.doubt(it, note); shown {
				entries = append(entries, e)
			}
		}
	}
	return entries
}

// doubt returns the entry for a note that contradicts a canonical item, unless it was dismissed.
func (l *lister) doubt(it, note *standing.Item) (e Entry, shown bool) {
	e = l.opposing(newEntry(Conflict, "a note says that it contradicts the canonical item", retraction(it), it, note))
	if note.Origin != standing.FromShared {
		e.Why += "; if the note is wrong, forget it"
		return e, true
	}
	// Only whoever shared a capture can forget it.
	e.Why += "; if the note is wrong, dismiss it"
	e.texts = []guess.Digest{guess.DigestOf(l.text(it).doc), guess.DigestOf(l.text(note).doc)}
	return e, !l.dismissed.Hide(guess.Kind(Conflict), e.texts...)
}

// opposing gives an entry about two items the sentences in which they come nearest.
func (l *lister) opposing(e Entry) Entry {
	first := l.text(e.Items[0])
	second := l.text(e.Items[1])
	nearest := l.reader.Nearest(view.Quotable(first.doc), view.Quotable(second.doc))
	answer := l.reader.Nearest(view.Quotable(second.doc), []string{nearest})
	e.Evidence = []view.Quote{view.NewQuote(e.Paths[0], nearest), view.NewQuote(e.Paths[1], answer)}
	return e
}

// older returns the one of two canonical items whose words were vouched for first.
func older(a, b *standing.Item) *standing.Item {
	// With the same date, one that says that it contradicts the other was written later.
	sameDay := a.Facts.Warrant.Date == b.Facts.Warrant.Date
	if b.Facts.Warrant.Date < a.Facts.Warrant.Date || sameDay && len(a.Ties.Contradicts) > len(b.Ties.Contradicts) {
		return b
	}
	return a
}

// retraction returns the command by which a canonical item yields.
func retraction(it *standing.Item) string {
	return advice.Command(standing.Repair{Kind: standing.Retract, Path: it.Path})
}
