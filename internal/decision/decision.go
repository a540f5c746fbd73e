// Package decision reads the status of decision records, such as ADRs, RFCs and proposals.
//
// Read looks at one file alone, so its result can be stored with that file. Resolve then gives a
// status to the files that state none, from the files around them. A status that is not understood
// is never accepted. Nothing here touches a disk or a repository.
package decision

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"poolgit/internal/fields"
	"poolgit/internal/item"
	"poolgit/internal/plain"
)

// A Stage is how far a decision has come.
type Stage int8

// The stages. A file that is Unstated is no decision record, and nothing speaks against it.
const (
	Unstated Stage = iota
	Unclear        // it has a status that is not understood, or lacks one where it should have one
	Open           // proposed, under review or put off
	Accepted
	Ended // rejected, withdrawn or superseded
)

// A Status is what is known of one record's decision.
type Status struct {
	Stage Stage
	Text  string // as it was written, on one short line
	From  string // the other file that states it, if the record does not
}

// Holds reports whether the status lets the file be relied on.
func (s Status) Holds() bool { return s.Stage == Unstated || s.Stage == Accepted }

// Why says why a status does not hold.
func (s Status) Why() string {
	switch {
	case s.Text == "":
		return "the records beside it state a status, and none can be read in it"
	case s.From != "":
		return `its status is "` + s.Text + `" in ` + plain.Line(s.From)
	}
	return `its status is "` + s.Text + `"`
}

func (s Status) understood() bool { return s.Stage > Unclear }

// IsProse reports whether a file of that name is a text that people read.
func IsProse(name string) bool {
	return item.Markdown(name) || hasExtension(name, ".rst", ".adoc", ".asciidoc", ".txt", ".org")
}

var dataExtensions = []string{".yaml", ".yml", ".toml", ".json"}

// IsData reports whether a file of that name may hold the status of a record beside it.
func IsData(name string) bool { return hasExtension(name, dataExtensions...) }

func hasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}

// Read returns the status that a file itself states.
func Read(doc *item.Doc) Status {
	switch {
	case doc.Binary:
		return Status{}
	case IsProse(doc.Path):
		status := weigh(slices.Concat(keyStatements(doc.Fields()), textStatements(doc)))
		if status.Stage != Accepted {
			return status
		}
		return cmp.Or(endingNotice(doc), status)
	case IsData(doc.Path):
		// Data files use the word status for many things, so only a decision's words count there.
		if status := weigh(dataStatements(doc)); status.understood() {
			return status
		}
	}
	return Status{}
}

// A statement is a value under a label that may give the record's status.
type statement struct {
	label label
	value string // its lines are the entries of a history, where there are several
}

// weigh chooses among a file's statements. The first status counts, unless a successor is named
// or the status is stated again as ended, as when only the text was brought up to date.
func weigh(statements []statement) Status {
	var firm, loose []Status
	for _, s := range statements {
		if s.label == successorLabel {
			alreadyEnded := len(firm) > 0 && firm[0].Stage == Ended
			if namesSomething(s.value) && !alreadyEnded {
				return Status{Stage: Ended, Text: summary("superseded by " + s.value)}
			}
			continue
		}
		status := judge(s.value)
		switch {
		case s.label == statusLabel && status.understood():
			firm = append(firm, status)
		case status.understood():
			loose = append(loose, status)
		// Below a line such as "state: published", a Status section in free words reports on progress.
		case s.label == statusLabel && status.Stage == Unclear && loose == nil:
			firm = append(firm, status)
		}
	}
	all := slices.Concat(firm, loose)
	switch {
	case len(all) == 0:
		return Status{}
	case len(firm) > 1 && firm[1].Stage == Ended:
		return firm[1]
	}
	return all[0]
}

// keyStatements returns the statements among the keys of frontmatter or of a data file.
func keyStatements(keys []fields.Field) []statement {
	var statements []statement
	var r fields.Reader // Its problems do not matter: a value of any shape is read as text.
	for _, f := range keys {
		if kind := labelOf(f.Name); kind != noLabel {
			statements = append(statements, statement{kind, strings.Join(r.List(f), "\n")})
		} else if (f.Name == "draft" || f.Name == "deprecated") && strings.EqualFold(f.Value.Value, "true") {
			statements = append(statements, statement{statusLabel, f.Name})
		}
		// Some tools keep their keys together under one.
		if !among(" metadata meta adr extra ", f.Name) {
			continue
		}
		for _, inner := range r.Fields(r.Mapping(f), nil) {
			if labelOf(inner.Name) == statusLabel {
				statements = append(statements, statement{looseLabel, r.Text(inner)})
			}
		}
	}
	return statements
}

func dataStatements(doc *item.Doc) []statement {
	if !mayHoldLabel(string(doc.Text)) {
		return nil
	}
	if top := new(fields.Reader).Parse(doc.Text); top != nil {
		return keyStatements(new(fields.Reader).Fields(top, nil))
	}
	return textStatements(doc) // It is TOML, or YAML with a mistake in it.
}

// summary returns a value as one short line without its emphasis.
func summary(value string) string {
	bare := strings.NewReplacer("*", "", `"`, "", "`", "").Replace(value)
	return plain.Short(strings.Join(strings.Fields(bare), " "), 80)
}
