package action

import (
	"cmp"

	"poolgit/internal/claims/citation"
	"poolgit/internal/fallout"
)

// noteFallout adds the citations that a landing breaks to the report. It also records the changed line
// behind each notice, as the pull request's head numbers it, which is where GitHub shows an annotation.
func (r *report) noteFallout(effects fallout.Fallout) {
	r.sites = map[string]citation.Site{}
	for _, e := range effects {
		site := e.SiteIn(r.archive, cmp.Or(r.head, r.Tip))
		if e.Broken == nil {
			r.sites[e.Item.Path] = site
			continue
		}
		r.broken = append(r.broken, breakage{Broken: *e.Broken, at: site})
	}
}

// A breakage is a citation that the landing breaks, with the changed line that does it.
type breakage struct {
	citation.Broken
	at citation.Site
}

func (b breakage) note() note {
	if b.Suggestion == "" {
		return note{b.Path, say("cites the "+string(b.Kind)+" %s, which this removes", b.Name)}
	}
	return note{b.Path, say("cites the "+string(b.Kind)+" %s, which this changes to %s", b.Name, b.Suggestion)}
}

// notices returns an annotation for each lapse and each broken citation. It stands on the changed
// line, or on the text where that line is gone with its file.
func (r *report) notices() []annotation {
	notices := remarks(r.lapses)
	for i, n := range r.lapses {
		notices[i].moveTo(r.sites[n.path])
	}
	for _, b := range r.broken {
		notice := remarks([]note{b.note()})[0]
		notice.line = b.Line
		notice.moveTo(b.at)
		notices = append(notices, notice)
	}
	return notices
}

func (a *annotation) moveTo(site citation.Site) {
	if site.Line > 0 {
		a.path = site.Path
		a.line = site.Line
	}
}
