package verbs

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"poolgit/internal/commit"
	"poolgit/internal/gate"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/provenance"
	"poolgit/internal/redact"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
)

// A Promotion moves items up, or makes one from a text.
type Promotion struct {
	Items []string
	Text  string
	To    tiers.Shelf // may be left out if Into says it
	Into  string
	Terms
}

// Promote carries out a promotion.
func (w *Writer) Promote(p Promotion) (*commit.Outcome, error) {
	if (len(p.Items) == 0) == (strings.TrimSpace(p.Text) == "") {
		return nil, errors.New("name the items to promote, or give --text, but not both")
	}
	meta, metaErr := w.Meta(p.Terms)
	origins, err := w.items(p.Items)
	if err := cmp.Or(err, metaErr, checkFilled(p.Text)); err != nil {
		return nil, err
	}
	if p.Text != "" {
		origins = []string{""}
	}
	placeNamed := p.Into != ""
	targets, err := w.destinations(&p, origins)
	if err != nil {
		return nil, err
	}
	c := w.change("Promote "+commit.Describe(targets), p.Warrant)
	held := w.held(p.To, origins)
	for i, from := range origins {
		to := targets[i]
		c.Fail(CheckName(w.Policy, to))
		c.StayPrivate(to, from)
		held[from] = held[from] || from != "" && c.Shared(from)
		switch revises := c.Taken(to); {
		case revises && (p.Into == "" || len(origins) > 1):
			c.Fail(commit.Refuse("%s exists; to revise it, add --into %s", plain.Line(to), plain.Arg(to)))
		case revises && !placeNamed && c.overtaken(from, to):
			c.Fail(commit.Refuse("%s has been written or changed since this was proposed, and that text would be "+
				"lost; compare the two, and to replace it all the same, add --into %s", plain.Line(to), plain.Arg(to)))
		case revises:
			c.Subject = "Revise " + commit.Describe(targets)
			c.revise(from, to, p.Text, held[from])
		case from == "":
			c.Write(to, []byte(strings.TrimSpace(p.Text)+"\n"))
		case held[from]:
			c.copy(from, to)
		default:
			c.move(from, to)
		}
		c.record(from, to, meta, held[from])
		c.grant(to)
		c.RequireScope(to)
		c.Show(to)
	}
	c.repoint(c.Carried())
	writtenAt := map[string]string{}
	for i, to := range targets {
		c.IncludeSources(to)
		writtenAt[to] = origins[i]
	}
	c.relink(writtenAt, c.Carried())
	return c.Commit()
}

// targets returns where each item goes, and settles the shelf.
func (w *Writer) targets(p *Promotion, origins []string) ([]string, error) {
	folder := w.Policy.Folder(p.To)
	file := ""
	if p.Into != "" {
		into, err := w.destination(p.Into, p.To)
		if err != nil {
			return nil, err
		}
		p.To = w.Policy.Place(into).Shelf
		info, err := os.Stat(w.Repo.File(into))
		switch {
		case strings.HasSuffix(p.Into, "/") || err == nil && info.IsDir():
			folder = into
		case len(origins) > 1:
			return nil, errors.New("--into names one file, but there are several items; " +
				"end it with / for a folder, or use `poolgit compact`")
		default:
			file = into
		}
	}
	if p.To <= tiers.Raw {
		return nil, errors.New("say where it goes: --to provisional, canonical or push")
	}
	targets := make([]string, len(origins))
	for i, from := range origins {
		name := w.belowTier(from)
		switch shelf := w.Policy.Place(from).Shelf; {
		case from == "":
			name = plain.Slug(redact.Title(p.Text)) + "-" + unique() + ".md"
		case shelf > p.To && !p.To.Gated():
			return nil, fmt.Errorf("%s is %s already; `poolgit retract` moves it down", plain.Line(from), shelf)
		case shelf == p.To && p.Into == "" && w.Policy.Place(from).Mapped:
			return nil, fmt.Errorf("%s is mapped to %s where it lies; "+
				"to accept a record, change its status and commit that with a warrant", plain.Line(from), shelf)
		case shelf == p.To && p.Into == "" && w.CaptureAt(from) != nil:
			// A capture keeps its tier, and goes into Git.
		case shelf >= p.To && p.Into == "" || from == file:
			return nil, fmt.Errorf("%s is in %s already; `poolgit ratify` renews an item", plain.Line(from), shelf)
		case p.Into != "":
			name = path.Base(from)
		}
		targets[i] = cmp.Or(file, path.Join(folder, name))
	}
	return targets, nil
}

// held returns the items that a free promotion must leave in place, because a gated item leads to them.
func (w *Writer) held(to tiers.Shelf, origins []string) map[string]bool {
	held := map[string]bool{}
	if to.Gated() {
		return held
	}
	gated := func(name string) bool { return w.Policy.Place(name).Gated() }
	for _, pool := range slices.Compact([]snapshot.Snapshot{w.Head(), w.Pool.Snapshot()}) {
		citers := provenance.NewCiters(pool)
		for _, from := range origins {
			namers := w.namers(from)
			held[from] = held[from] || slices.ContainsFunc(namers, gated) ||
				len(namers) > 0 && citers.Holder(pool, from) != ""
		}
	}
	return held
}

// record writes into a promoted item where it came from, and the user's terms.
func (c change) record(from, to string, meta item.Meta, copied bool) {
	doc := c.Doc(to)
	editable := item.Markdown(to) && !doc.Binary
	switch {
	case !editable && says(meta):
		c.Fail(commit.Refuse("%s is not Markdown, so it cannot hold sources, conditions or a scope; "+
			"leave those flags out, or give it a name that ends in .md with --into", plain.Line(to)))
	case from == "":
	case !gate.NeedsFrontmatter(c.w.Policy, to) && (!editable || doc.Problems != nil || c.w.Policy.Place(to).Mapped):
		// It keeps its own format, and the commit says where it came from.
	case copied:
		meta.Sources = plain.Union([]string{from}, meta.Sources)
	default:
		meta.Replaces = []string{from}
	}
	if from != "" && !copied {
		c.Carry(from, to)
	} else if copied && !c.Shared(from) {
		c.Note("%s is relied on, so it was copied and stays where it is", from)
	}
	if editable && says(meta) {
		if doc.Broken() && from != "" {
			c.Fail(commit.Refuse("frontmatter-invalid: %s, %v", plain.Line(from), doc.Problems[0]))
		}
		c.amend(to, meta)
	}
}

// revise gives an existing item a new text. It keeps its sources, caveats and
// conditions and gains the draft's. What rested on the old text lapses.
func (c change) revise(from, to, text string, keepDraft bool) {
	c.Name(to)
	c.Revise(to)
	if c.w.Policy.Place(to).Gated() {
		c.Ratify(to)
	}
	draft := item.Parse(to, []byte(strings.TrimSpace(text)+"\n"))
	meta := draft.Meta
	if from != "" {
		c.Name(from)
		draft = c.Doc(from)
		meta = c.inherit(from)
		if !keepDraft {
			defer c.Remove(from)
		}
	}
	switch {
	case !item.Markdown(to):
		c.Write(to, draft.Text)
		return
	case draft.Broken():
		c.Fail(commit.Refuse("frontmatter-invalid: %s, %v",
			plain.Line(cmp.Or(from, "--text")), draft.Problems[0]))
	case draft.Binary:
		c.Fail(commit.Refuse("%s is not text", plain.Line(from)))
	}
	meta.Sources = c.w.without(to, meta.Sources, to)
	meta.Contradicts = c.w.without(to, meta.Contradicts, to)
	c.Edit(to, func(e *item.Editor) {
		e.SetBody(draft.Body)
		if draft.Title == "" && draft.HasHeading() {
			e.SetText(item.KeyTitle, "") // the old title would speak for the new text
		}
		AddMeta(e, meta)
	})
	c.retireMissingSources(to)
	c.followMoves(to)
}
