// Package adopt brings the rules, records and notes that a team has into the
// pool, one item for each file, in one commit.
//
// No body and no glob is lost. A record that was not accepted never becomes
// canonical. An agent that loaded a rule still gets it: through an export in the
// same commit, or else because the original stays where it is.
package adopt

import (
	"errors"

	"poolgit/internal/commit"
	"poolgit/internal/decision"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/snapshot"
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
	*commit.Outcome
	Adopted     int
	NotAccepted []Remark // with each record's status
	Statuses    []Tally  // the statuses that were read, the most frequent first
	Remarks     []Remark // what else the user should know of an item
	Left        []Remark // the files that were not adopted, and why
}

// A Remark says something about one path.
type Remark struct{ Path, Text string }

// An adoption is one run of Adopt.
type adoption struct {
	Request
	w      *verbs.Writer
	c      *commit.Change
	head   snapshot.Snapshot
	meta   item.Meta // of the terms
	report Report
	taken  map[string]bool // the new items' paths, folded

	surfaces  map[string]*standing.Item  // HEAD's, by path
	decisions map[string]decision.Status // by the original's path
}

// Adopt carries out a request.
func Adopt(w *verbs.Writer, request Request) (*Report, error) {
	if request.To == tiers.Outside {
		return nil, errors.New("say where it goes: --to raw, provisional, canonical or push")
	}
	meta, err := w.Meta(request.Terms)
	if err != nil {
		return nil, err
	}
	a := &adoption{Request: request, w: w, meta: meta, taken: map[string]bool{}}
	a.head = snapshot.Snapshot{Archive: w.Pool.Archive, Commit: w.Pool.Head, Policy: w.Policy}
	args := make([]argument, len(request.Paths))
	subject := "Adopt"
	for i, name := range request.Paths {
		args[i], err = locate(w, name)
		if err != nil {
			return nil, err
		}
		subject += " " + args[i].path
	}
	originals, err := a.find(args)
	if err != nil {
		return nil, err
	}
	a.readDecisions(originals)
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
		return commit.Refuse("there is nothing to adopt there")
	}
	first := a.report.Left[0]
	return commit.Refuse("there is nothing to adopt there; %s was left because %s", plain.Line(first.Path), first.Text)
}

func (a *adoption) leave(name, why string) { a.report.Left = append(a.report.Left, Remark{name, why}) }

func (a *adoption) remark(name, text string) {
	a.report.Remarks = append(a.report.Remarks, Remark{name, text})
}
