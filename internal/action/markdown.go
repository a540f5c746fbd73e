package action

import (
	"fmt"
	"slices"
	"strings"

	"poolgit/internal/advice"
	"poolgit/internal/gate"
	"poolgit/internal/plain"
)

// GitHub's limits, in bytes.
const (
	maxComment = 65536
	maxSummary = 1 << 20
)

// A page is Markdown whose lists are cut at a length.
type page struct {
	strings.Builder
	longest int
}

// markdown renders the report, with its lists as long as the limit allows.
func (r *report) markdown(limit int) string {
	return fitted(limit, func(p *page) { p.report(r) })
}

func fitted(limit int, write func(*page)) string {
	for longest := 256; ; longest /= 2 {
		p := &page{longest: longest}
		write(p)
		if p.Len() <= limit || longest == 0 {
			return p.String()
		}
	}
}

func (p *page) report(r *report) {
	fmt.Fprintf(p, "## %s\n", r.headline())
	if r.empty() {
		p.WriteString("\nIt changes nothing that AI agents rely on.\n")
	}
	if approvers := r.approvers(); len(approvers) > 0 && len(r.unsatisfied()) == 0 {
		p.paragraph(say("Approved by %s.", strings.Join(approvers, ", ")))
	}
	for _, problem := range r.problems {
		list(p, problem.heading(), problem.findings, func(f gate.Finding) { p.bullet(0, r.describe(f)) })
		for _, step := range problem.advice[:min(len(problem.advice), p.longest)] {
			p.paragraph(step.phrase)
			if step.commands != nil {
				p.block("", step.lines())
			}
		}
	}
	list(p, "Warnings", r.warnings, p.note)
	list(p, "Enters the canonical tier", ofKind(r.changes, gate.Added), p.change)
	list(p, "Changes in the canonical tier", ofKind(r.changes, gate.Edited), p.change)
	list(p, "Leaves the canonical tier", ofKind(r.changes, gate.Removed), p.change)
	list(p, "Ratifies", r.ratified(), func(name string) {
		p.bullet(0, say("%s", name))
		p.detail("Grounds", r.groundsFor(name))
	})
	list(p, "What a compaction drops", r.drops, p.drop)
	list(p, "Notice: no longer relied on once this lands", r.lapses, p.note)
	list(p, "Notice: citations that this breaks", r.broken, func(b breakage) { p.note(b.note()) })
}

// list writes a section, if it has entries.
func list[T any](p *page, heading string, entries []T, write func(T)) {
	if len(entries) == 0 {
		return
	}
	fmt.Fprintf(p, "\n### %s\n\n", heading)
	for _, entry := range entries[:min(len(entries), p.longest)] {
		write(entry)
	}
	if len(entries) > p.longest {
		fmt.Fprintf(p, "- and %d more\n", len(entries)-p.longest)
	}
}

func ofKind(changes []change, kind gate.Kind) []change {
	return slices.DeleteFunc(slices.Clone(changes), func(c change) bool { return c.kind != kind })
}

func (p *page) change(c change) {
	line := say("%s", c.path)
	if c.from != "" {
		line = say("%s, moved from %s", c.path, c.from)
	}
	if c.reaches {
		line.format += " (agents get it without asking)"
	}
	p.bullet(0, line)
	p.detail("Grounds", c.grounds)
	p.detail("Sources", c.meta.Sources)
	p.detail("Replaces", c.meta.Replaces)
	if c.meta.ValidUntil != "" {
		p.detail("Valid until", []string{string(c.meta.ValidUntil)})
	}
	p.detail("Holds while", c.meta.HoldsWhile)
	p.detail("Holds while", c.meta.HoldsWhile)
	p.detail("Stale once these change", c.meta.Watch)
	p.detail("Invalidated by", c.meta.InvalidatedBy)
	p.detail("Caveats", c.meta.Caveats)
	if c.meta.Scope.Declared() {
		p.detail("Scope", []string{c.meta.Scope.String()})
	}
	switch w := c.warrant; {
	case w.Commit == "":
	case slices.Equal(c.grounds, []string{w.Grounds}):
		p.detail("Warranted by", []string{advice.Byline(w)})
	default:
		p.bullet(1, say("Its words rest on %s, by %s", w.Grounds, advice.Byline(w)))
	}
	p.texts(c)
}

func (p *page) drop(d drop) {
	line := say("%s, which %s relies on", d.path, d.holder)
	if d.into != "" {
		line = say("%s, which %s replaces", d.path, d.into)
	}
	if d.lines != nil {
		line.format += ": " + plain.Count(len(d.lines), "line")
	}
	if d.squashed {
		line.format += ". The squash keeps no copy of it; to keep one, land it before it is replaced"
	}
	p.bullet(0, line)
	p.detail("Lost", d.entries)
	const mostLines = 40
	var shown []string
	for _, text := range d.lines[:min(len(d.lines), p.longest, mostLines)] {
		shown = append(shown, "- "+plain.Short(text, longestQuote))
	}
	if len(shown) < len(d.lines) {
		shown = append(shown, fmt.Sprintf("and %d more", len(d.lines)-len(shown)))
	}
	if shown != nil {
		p.block("diff", shown)
		p.WriteString("\n")
	}
}

func (p *page) note(n note) { p.bullet(0, n.withPath()) }

func (p *page) detail(label string, values []string) {
	if len(values) > 0 {
		p.bullet(1, each(label, values))
	}
}

func (p *page) bullet(depth int, text phrase) {
	fmt.Fprintf(p, "%s- %s\n", strings.Repeat("  ", depth), text.markdown())
}

func (p *page) paragraph(text phrase) { fmt.Fprintf(p, "\n%s\n", text.markdown()) }

func (p *page) block(language string, lines []string) {
	text := strings.Join(lines, "\n")
	fmt.Fprintf(p, "\n%[1]s%s\n%s\n%[1]s\n", delimiter(text, "```"), language, text)
}
