package compile

import (
	"cmp"

	"poolgit/internal/standing"
)

// watchFetched makes the items that the agent has read by itself subject to corrections. Their text does not
// count as given, since the agent's program may have cut it short.
func (r *recaller) watchFetched() {
	for _, name := range r.turn.Fetched {
		it := r.pool.Settled(name)
		if it == nil || it.Reason != standing.Warranted || !r.Sees(it) {
			continue
		}
		g := r.held.of(it)
		if g.ID != it.ID && !g.vouched() {
			g = Given{ID: it.ID}
		}
		g.Trunk = cmp.Or(g.Trunk, r.pool.Tip)
		r.held.Items[it.Path] = &g
	}
}
