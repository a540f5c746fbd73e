package verbs

import (
	"path"

	"poolgit/internal/item"
	"poolgit/internal/tiers"
)

// asked returns where a promotion takes an item: where the flags say, or else where the item asks to go.
func (w *Writer) asked(p Promotion, from string) Promotion {
	versions := w.Pool.Versions(from)
	if len(versions) == 0 || versions[0].Place.Gated() || versions[0].Ties.Proposal == nil || p.Into != "" {
		return p
	}
	if asks := versions[0].Ties.Proposal; p.To == tiers.Outside || p.To == asks.Shelf() {
		p.To = asks.Shelf()
		if asks.Into != "" {
			p.Into = w.Repo.File(path.Clean(asks.Into))
		}
	}
	return p
}

// destinations is targets for a promotion in which proposals say where they go.
func (w *Writer) destinations(p *Promotion, origins []string) ([]string, error) {
	if p.Into != "" || len(origins) == 1 {
		*p = w.asked(*p, origins[0])
		return w.targets(p, origins)
	}
	flags := *p
	var targets []string
	for _, from := range origins {
		own := w.asked(flags, from)
		target, err := w.targets(&own, []string{from})
		if err != nil {
			return nil, err
		}
		p.To = own.To
		targets = append(targets, target...)
	}
	return targets, nil
}

// overtaken reports whether a proposal would replace words that its author never saw.
func (c change) overtaken(from, to string) bool {
	asks := c.Doc(from).Proposal
	return asks != nil && asks.Overtaken(c.Doc(to))
}

// grant takes the request out of an item that has reached a gated tier.
func (c change) grant(name string) {
	if c.w.Policy.Place(name).Gated() && c.Doc(name).Proposal != nil {
		c.Edit(name, func(e *item.Editor) { e.SetProposal(nil) })
	}
}
