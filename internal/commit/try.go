package commit

import (
	"maps"
	"slices"

	"poolgit/internal/disk"
	"poolgit/internal/standing"
)

// MayRewrite reports whether a file can be changed without committing edits that the user did not name.
func (c *Change) MayRewrite(name string) bool {
	f := c.file(name)
	return f.planned || f.committed()
}

// Try plans some further steps, and keeps them only if the gate still passes the change
// and every gated file stands as it would without them. It reports whether it kept them.
func (c *Change) Try(plan func()) bool {
	if c.private != nil {
		plan()
		return true
	}
	without, passes := c.standings()
	if !passes {
		return true // Commit will say why, and nothing is written
	}
	saved := map[string]file{}
	for name, f := range c.files {
		saved[name] = *f
	}
	plan()
	with, passes := c.standings()
	if passes && maps.Equal(with, without) {
		return true
	}
	c.err = nil
	c.files = map[string]*file{}
	for name, f := range saved {
		c.files[name] = &f
	}
	return false
}

// standings returns each gated file's reasons once the change has landed, unapproved and approved,
// if the gate passes it.
func (c *Change) standings() (map[string]standing.Reason, bool) {
	trial := *c
	trial.ratifies = maps.Clone(c.ratifies)
	trial.ratifyCarried()
	_, after, err := trial.trial()
	if err != nil {
		return nil, false
	}
	approved, err := after.AsIfApproved() // awaiting approval would hide any other reason
	if err != nil {
		return nil, false
	}
	reasons := map[string]standing.Reason{}
	for _, it := range slices.Concat(after.Items, after.Surfaces, approved.Items) {
		reasons[it.Path] += it.Reason
	}
	return reasons, true
}

// ExpectLinks asks for a note on each link that the change breaks in a file, which was written at the path from.
func (c *Change) ExpectLinks(name, from string) { c.linking[name] = from }

func (c *Change) noteDeadLinks() {
	for _, name := range slices.Sorted(maps.Keys(c.linking)) {
		for _, link := range c.Doc(name).Links() {
			target := link.Resolve(name)
			was := link.Resolve(c.linking[name])
			if link.Wiki {
				target, _ = c.w.Policy.Resolve(name, "[["+link.Target+"]]")
				was = target
			}
			exists := disk.Exists(c.w.Repo.File(target))
			if f := c.files[target]; f != nil {
				exists = f.will.Exists
			}
			if !exists && disk.Exists(c.w.Repo.File(was)) {
				c.Note("%s:%d: the link to %s leads nowhere, and this command could not safely change it",
					name, link.Line, link.Target)
			}
		}
	}
}
