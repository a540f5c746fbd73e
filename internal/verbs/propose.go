package verbs

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"poolgit/internal/commit"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/provenance"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
)

// A Proposal asks a person for a promotion. The Warrant of its terms is its grounds.
type Proposal struct {
	Promotion
	Title    string
	Keywords []string
	Caveats  []string
	// Auto marks one that an agent made through its tools. It stays private, and its sources are taken as they are.
	Auto bool
}

// Propose prepares a provisional note for each item, or for the text, that records what is asked for.
// It writes none of them.
func (w *Writer) Propose(p Proposal, now time.Time) ([]Note, error) {
	switch {
	case (len(p.Items) == 0) == (strings.TrimSpace(p.Text) == ""):
		return nil, errors.New("name the items to propose, or give a text, but not both")
	case provenance.Placeholder(p.Warrant):
		return nil, errors.New("a proposal needs grounds: say why the team should rely on it")
	case p.To == tiers.Outside && p.Into == "":
		p.To = tiers.Canonical
	}
	sources := p.Sources
	if p.Auto {
		p.Sources = nil
	}
	meta, metaErr := w.Meta(p.Terms)
	origins, err := w.items(p.Items)
	if err := cmp.Or(err, metaErr); err != nil {
		return nil, err
	}
	if p.Auto {
		meta.Sources = sources
	}
	if len(origins) == 0 {
		origins = []string{""}
	}
	targets, err := w.targets(&p.Promotion, origins)
	if err != nil {
		return nil, err
	}
	if !p.To.Gated() {
		return nil, errors.New("a proposal asks for canonical or push; anyone may write to the other tiers")
	}
	meta.Title = p.Title
	meta.Keywords = p.Keywords
	meta.Caveats = p.Caveats
	var notes []Note
	for i, from := range origins {
		note, err := w.proposal(p, from, targets[i], meta, now)
		if err != nil {
			return nil, err
		}
		notes = append(notes, note)
	}
	return notes, nil
}

// proposal prepares the note that asks for one item, or for the text, to stand at a path.
func (w *Writer) proposal(p Proposal, from, to string, meta item.Meta, now time.Time) (Note, error) {
	c := w.change("", "") // It is only read from.
	asks := &item.Proposal{To: p.To.String(), Into: to, Grounds: strings.TrimSpace(p.Warrant)}
	if p.Into == "" && (from == "" || !item.Markdown(to) || c.Taken(to)) {
		asks.Into = "" // It gets its name when it is promoted.
	}
	if err := CheckName(w.Policy, to); err != nil {
		return Note{}, err
	}
	draft := item.Edit(".md", []byte(strings.TrimSpace(p.Text)+"\n"))
	// A capture's name holds its first words, so a proposal that only cites a private one is private too.
	private := p.Auto || w.isPrivate(from) || slices.ContainsFunc(meta.Sources, w.isPrivate)
	if from != "" {
		draft = c.draftOf(from)
		if !w.isPrivate(from) {
			meta.Sources = plain.Union([]string{from}, meta.Sources)
		}
	}
	revises := asks.Into != "" && c.Taken(asks.Into)
	if revises {
		asks.Revises = item.Revision(c.Doc(asks.Into))
	} else if asks.Into != "" {
		asks.Revises = item.NoRevision
	}
	AddMeta(draft, meta)
	draft.SetProposal(asks)
	data, err := draft.Bytes()
	if err != nil {
		return Note{}, fmt.Errorf("%s cannot be proposed: %w", plain.Line(cmp.Or(from, "the text")), err)
	}
	if p.To == tiers.Push && !revises && !draft.Doc().Scope.Declared() {
		return Note{}, commit.Refuse("a push item enters every slice, so it must say where it applies; " +
			"give it a scope: always, path=GLOB, actor=NAME or tag=NAME")
	}
	notes, err := Capture{To: tiers.Provisional, Auto: private}.Prepare(w.Repo, []Input{{Data: data}}, now)
	if err != nil {
		return Note{}, err
	}
	if !revises && !draft.Doc().HasCondition() {
		const remark = "it does not say when it stops holding, so whoever promotes it must"
		notes[0].Remarks = append(notes[0].Remarks, remark)
	}
	return notes[0], nil
}

// isPrivate reports whether a path is that of a private capture.
func (w *Writer) isPrivate(name string) bool {
	capture := w.CaptureAt(name)
	return capture != nil && capture.Origin == standing.FromPrivate
}

// draftOf returns an item as it must be written to lie in the provisional folder.
func (c change) draftOf(from string) *item.Editor {
	if !item.Markdown(from) {
		return item.Edit(".md", c.Read(from).Data)
	}
	// The draft's own place is not known yet, so its links start at the repository root.
	draft := item.Edit(from, c.Read(from).Data)
	draft.SetBody(draft.Doc().RewriteLinks(func(link item.Link) string {
		if link.Wiki || strings.HasPrefix(link.Resolve(from), "..") {
			return link.Target
		}
		return "/" + link.Resolve(from)
	}))
	meta := draft.Doc().Meta
	for key, entries := range map[string][]string{
		item.KeySources: meta.Sources, item.KeyReplaces: meta.Replaces, item.KeyContradicts: meta.Contradicts,
	} {
		if anchored := c.w.anchored(from, "", entries); !slices.Equal(anchored, entries) {
			draft.SetList(key, anchored)
		}
	}
	return draft
}
