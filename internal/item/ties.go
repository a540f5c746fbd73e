package item

import "poolgit/internal/tiers"

// Ties are the keys by which an item bears on other files. They are all that is needed of
// every item in a pool at once, so they are kept for each, while the rest is read on demand.
type Ties struct {
	Sources     []string
	Replaces    []string
	Contradicts []string
	Caveats     []string
	Watch       tiers.Globs
	Proposal    *Proposal
}

// Ties returns the part of the frontmatter that bears on other files.
func (m *Meta) Ties() Ties {
	return Ties{m.Sources, m.Replaces, m.Contradicts, m.Caveats, m.Watch, m.Proposal}
}

// Any reports whether any of the keys has an entry.
func (t *Ties) Any() bool {
	return len(t.Sources)+len(t.Replaces)+len(t.Contradicts)+len(t.Caveats)+len(t.Watch) > 0 || t.Proposal != nil
}
