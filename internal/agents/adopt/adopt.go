// Package adopt brings the rules, records and notes that a team has into the
// pool, one item for each file, in one commit.
//
// No body and no glob is lost. A record that was not accepted never becomes
// canonical. An agent that loaded a rule still gets it: through an export in the
// same commit, or else because the original stays where it is.
package adopt

import (
	"errors"
	"slices"

	"poolgit/internal/agents"
	"poolgit/internal/agents/export"
	"poolgit/internal/agents/rulefile"
	"poolgit/internal/gate"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/provenance"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
	"poolgit/internal/verbs"
)

// A Request names what to adopt, and on what terms.
type Request struct {
	Paths   []string
	To      tiers.Shelf
	Into    string // a folder below the tier's, or the name of the one item
	InPlace bool
	verbs.Terms
	Warn func(string)
}

// A Report is what an adoption did.
type Report struct {
	*verbs.Outcome
	Adopted     int
	NotAccepted []Remark // with each record's status
	Remarks     []Remark // what else the user should know of an item
	Left        []Remark // the files that were not adopted, and why
}

// A Remark says something about one path.
type Remark struct{ Path, Text string }

// An adoption is one run of Adopt.
type adoption struct {
	Request
	w      *verbs.Writer
	c      *verbs.Change
	head   provenance.View
	meta   item.Meta // of the terms
	report Report
	taken  map[string]bool // the new items' paths, folded

	surfaces map[string]*standing.Item // HEAD's, by path
}

// Adopt carries out a request.
func Adopt(w *verbs.Writer, request Request) (*Report, error) {
	if request.To == tiers.Outside {
		return nil, errors.New("say where it goes: --to raw, provisional, canonical or push")
	}
	a := &adoption{Request: request, w: w, taken: map[string]bool{}, head: provenance.View{Archive: w.Pool.Archive, Commit: w.Pool.Head, Policy: w.Policy}}
	var err error
	if a.meta, err = w.Meta(request.Terms); err != nil {
		return nil, err
	}
	args, subject := make([]argument, len(request.Paths)), "Adopt"
	for i, name := range request.Paths {
		if args[i], err = locate(w, name); err != nil {
			return nil, err
		}
		subject += " " + args[i].path
	}
	originals, err := a.find(args)
	if err != nil {
		return nil, err
	}
	a.c = w.Change(subject+" as "+request.To.String(), request.Warrant)
	if request.InPlace {
		err = a.mapInPlace(args, originals)
	} else {
		err = a.move(originals)
	}
	if err == nil && a.report.Adopted == 0 {
		err = a.nothingToAdopt()
	}
	if err == nil {
		a.report.Outcome, err = a.c.Commit()
	}
	return &a.report, err
}

func (a *adoption) nothingToAdopt() error {
	if len(a.report.Left) == 0 {
		return verbs.Refuse("there is nothing to adopt there")
	}
	return verbs.Refuse("there is nothing to adopt there; %s was left because %s", plain.Line(a.report.Left[0].Path), a.report.Left[0].Text)
}

func (a *adoption) leave(name, why string) { a.report.Left = append(a.report.Left, Remark{name, why}) }

func (a *adoption) remark(name, text string) {
	a.report.Remarks = append(a.report.Remarks, Remark{name, text})
}

// move writes an item for each original, and takes away the originals that no agent needs.
func (a *adoption) move(originals []original) error {
	a.surfaces = map[string]*standing.Item{}
	for _, surface := range a.w.Branch.Surfaces {
		if surface.Facts != nil {
			a.surfaces[surface.Path] = surface
		}
	}
	var adoptees []*adoptee
	moved := map[string]string{}
	for _, o := range originals {
		n, err := a.newAdoptee(o, len(originals) == 1)
		if err != nil {
			return err
		}
		if n == nil {
			continue
		}
		if adoptees = append(adoptees, n); !n.stays {
			moved[o.path] = n.item
		}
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
	a.c.Extend = func(c *verbs.Change, after *standing.Pool) error {
		for _, n := range adoptees {
			if it := after.Settled(n.item); !n.stays && n.Reader != "" && !export.Takes(it) {
				return verbs.Refuse("%s would not be exported as %s, so its agent would lose it; nothing was written\n  %s", plain.Line(n.path), plain.Line(n.item), a.whyNot(n, it))
			}
		}
		return export.Keep(a.Warn, readers...)(c, after)
	}
	return a.quoteRefusedImports(adoptees)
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
			if moved[target] != "" && target != export.BlockFile(a.head) {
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
	return "it is " + string(it.Reason) + " (" + plain.Line(it.Detail) + ")"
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
	// A move keeps its pin, but the new conditions count from this warrant. A slip is not repaired in passing.
	if surface := a.surfaces[n.path]; surface != nil && surface.Sound() {
		a.c.Ratify(n.item)
	}
	a.c.Name(n.path)
	if n.block.Found {
		a.c.Write(n.path, rulefile.Block{}.With("")) // the export fills it again
	} else {
		a.c.Remove(n.path)
	}
	if readers = []agents.Agent{n.Reader}; n.path == export.BlockFile(a.head) {
		readers = append(readers, agents.Codex)
	}
	return slices.DeleteFunc(readers, func(reader agents.Agent) bool { return reader == "" })
}
