package verbs

import (
	"fmt"
	"path"
	"strings"

	"poolgit/internal/commit"
	"poolgit/internal/plain"
	"poolgit/internal/tiers"
)

// Retract moves canonical items back to the provisional tier. What rested on them lapses.
func (w *Writer) Retract(names []string, warrant string) (*commit.Outcome, error) {
	origins, err := w.items(names)
	if err != nil {
		return nil, err
	}
	c := w.change("Retract "+commit.Describe(origins), warrant)
	moves := map[string]string{}
	writtenAt := map[string]string{}
	for _, from := range origins {
		if !w.Policy.Place(from).Gated() {
			return nil, fmt.Errorf("%s is not canonical, so there is nothing to retract", plain.Line(from))
		}
		to := c.demote(from)
		c.Show(to)
		moves[from] = to
		writtenAt[to] = from
	}
	c.repoint(moves)
	c.relink(writtenAt, moves)
	return c.Commit()
}

// demote plans to move a gated item to the provisional tier, and returns its path there.
func (c change) demote(from string) string {
	policy := c.w.Policy
	to := path.Join(policy.Folder(tiers.Provisional), policy.Below(from))
	if c.Taken(to) || CheckName(policy, to) != nil {
		to = strings.TrimSuffix(to, path.Ext(to)) + "-" + unique() + path.Ext(to)
	}
	c.Fail(CheckName(policy, to))
	c.move(from, to)
	return to
}
