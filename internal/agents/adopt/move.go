package adopt

import (
	"cmp"
	"path"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"poolgit/internal/advice"
	"poolgit/internal/agents"
	"poolgit/internal/agents/export"
	"poolgit/internal/agents/rulefile"
	"poolgit/internal/claims/citation"
	"poolgit/internal/commit"
	"poolgit/internal/gate"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
)

// move writes an item for each original, and takes away the originals that no agent needs.
func (a *adoption) move(originals []original) error {
	a.surfaces = map[string]*standing.Item{}
	for _, surface := range a.w.Branch.Surfaces {
		if surface.Origin == standing.FromTrunk {
			a.surfaces[surface.Path] = surface
		}
	}
	adoptees := make([]*adoptee, len(originals))
	moved := map[string]string{}
	for i, o := range originals {
		adoptees[i] = &adoptee{original: o}
	}
	if err := sideBySide(adoptees, (*adoptee).parse); err != nil {
		return err
	}
	for _, n := range adoptees {
		if err := a.settle(n, len(originals) == 1); err != nil {
			return err
		}
		if n.item != "" && !n.stays {
			moved[n.path] = n.item
		}
	}
	adoptees = slices.DeleteFunc(adoptees, func(n *adoptee) bool { return n.item == "" })
	if err := sideBySide(adoptees, a.convert); err != nil {
		return err
	}
	var readers []agents.Agent
	if a.reachedIndirectly(moved) {
		readers = append(readers, agents.Claude)
	}
	for _, n := range adoptees {
		if err := a.write(n, moved); err != nil {
			return err
		}
		readers = append(readers, a.release(n)...)
	}
	a.report.Adopted = len(adoptees)
	a.c.Extend = func(c *commit.Change, after *standing.Pool) error {
		for _, n := range adoptees {
			it := after.Settled(n.item)
			if !n.stays && n.Reader != "" && (!export.Takes(it) || it.Reason.Lapsed()) {
				return commit.Refuse("%s would not hold as %s, so its agent would lose it; "+
					"nothing was written\n  %s", plain.Line(n.path), plain.Line(n.item), a.whyNot(n, it))
			}
		}
		if err := export.Keep(a.Warn, readers...)(c, after); err != nil {
			return err
		}
		return a.settleCitations(after, moved)
	}
	return a.quoteRefusedImports(adoptees)
}

// settleCitations deals with the texts that cite a file which has moved. An export may have refilled that file,
// so the exports' caveats are worked out once more. What stays broken is reported.
func (a *adoption) settleCitations(beforeExports *standing.Pool, moved map[string]string) error {
	if citing(beforeExports, moved) == nil {
		return nil
	}
	after, err := a.c.AsPlanned()
	if err != nil {
		return err
	}
	if files := citing(after, moved); files != nil {
		a.c.Note("the old paths are still cited in %s; `poolgit drift` lists the lines",
			plain.Count(len(files), "file"))
	}
	warnedAlready := func(string) {}
	return export.Keep(warnedAlready)(a.c, after)
}

// citing returns the gated files that have a broken citation of a file that has moved.
func citing(pool *standing.Pool, moved map[string]string) []string {
	names := map[string]bool{}
	for name := range moved {
		names[path.Base(name)] = true
	}
	citesMoved := func(b citation.Broken) bool { return names[path.Base(b.Name)] }
	var files []string
	for _, it := range slices.Concat(pool.Items, pool.Surfaces) {
		if slices.ContainsFunc(it.Broken(), citesMoved) {
			files = append(files, it.Path)
		}
	}
	return files
}

// sideBySide does work on each adoptee, on all processors. It returns the first one's error.
func sideBySide(adoptees []*adoptee, work func(*adoptee) error) error {
	errs := make([]error, len(adoptees))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, n := range adoptees {
		group.Go(func() error {
			errs[i] = work(n)
			return nil
		})
	}
	return cmp.Or(group.Wait(), cmp.Or(errs...))
}

// reachedIndirectly reports whether a surface that stays imports, or links to, a file
// that goes. That is how teams give Claude Code the rules of other agents.
func (a *adoption) reachedIndirectly(moved map[string]string) bool {
	for _, surface := range a.w.Branch.Surfaces {
		f := a.head.File(surface.Path)
		if moved[f.Path] != "" || !surface.Place.Surface {
			continue
		}
		for _, target := range gate.Loads(a.head, f) {
			// The export of a folder's AGENTS.md goes back into that file, unless it is given another scope.
			refilled := target == export.BlockFile(a.head) ||
				target == path.Join(path.Dir(f.Path), rulefile.AgentsFile) && !a.meta.Scope.Declared()
			if moved[target] != "" && !refilled {
				return true
			}
		}
	}
	return false
}

// whyNot says why exports would not hold the item that an original becomes.
func (a *adoption) whyNot(n *adoptee, it *standing.Item) string {
	if surface := a.surfaces[n.path]; surface != nil && !surface.Sound() {
		return export.WhyNot(a.w.Branch, surface)
	}
	if it == nil {
		return "it is no item"
	}
	return "it is " + string(it.Reason) + " (" + plain.Line(advice.Explain(it.Cause)) + ")"
}

// release takes an original away, and returns the agents that now need an export.
func (a *adoption) release(n *adoptee) (readers []agents.Agent) {
	switch {
	case n.outside:
		return nil
	case n.stays:
		a.remark(n.path, "it stays where it is, because an agent loads it from there and no export takes its place")
		return nil
	}
	// A move keeps its pin, but the new conditions count from this warrant. A surface that was not sound is not
	// ratified, since adopting it must not repair it unseen.
	if surface := a.surfaces[n.path]; surface != nil && surface.Sound() {
		a.c.Ratify(n.item)
	}
	a.c.Name(n.path)
	if n.block.Found {
		a.c.Write(n.path, rulefile.Block{}.With("")) // the export fills it again
	} else {
		a.c.Remove(n.path)
	}
	readers = []agents.Agent{n.Reader}
	if n.path == export.BlockFile(a.head) {
		readers = append(readers, agents.Codex)
	}
	return slices.DeleteFunc(readers, func(reader agents.Agent) bool { return reader == "" })
}
