package guess

import (
	"cmp"
	"maps"
	"slices"

	"poolgit/internal/likeness"
	"poolgit/internal/standing"
)

const (
	leastSightings = 3
	shortNote      = 4 // A note of so many statements or fewer is about each of them.
)

// recurring finds what three or more captures say, and no gated item or proposal does.
func (s *survey) recurring() []finding {
	alike, said := s.sightings()
	centres := slices.SortedFunc(maps.Keys(alike), func(a, b int) int {
		return cmp.Or(cmp.Compare(len(alike[b]), len(alike[a])), cmp.Compare(a, b))
	})
	var findings []finding
	taken := map[int]bool{}
	groupsOf := map[int][]int{} // by item, the findings that it is in
	for _, centre := range centres {
		if taken[centre] {
			continue
		}
		group := gather(centre, alike, taken)
		if slices.ContainsFunc(group, func(statement int) bool { return said[statement] }) {
			continue
		}
		group = s.oneForEachCapture(group)
		if len(group) < leastSightings || !s.worthARule(group) {
			continue
		}
		// Captures that share several sentences make one finding.
		holdsAll := func(finding int) bool {
			return !slices.ContainsFunc(group, func(statement int) bool {
				return !slices.Contains(groupsOf[s.owners[statement]], finding)
			})
		}
		if !s.profile(centre).Conversation && slices.ContainsFunc(groupsOf[s.owners[centre]], holdsAll) {
			continue
		}
		for _, statement := range group {
			groupsOf[s.owners[statement]] = append(groupsOf[s.owners[statement]], len(findings))
		}
		findings = append(findings, s.finding(Recurring, group...))
	}
	slices.SortStableFunc(findings, func(a, b finding) int { return cmp.Compare(len(b.Items), len(a.Items)) })
	return findings
}

// sightings returns for each statement of a capture those of other captures that make the same point,
// and the statements whose point is made already by a gated item or a proposal.
func (s *survey) sightings() (alike map[int][]int, said map[int]bool) {
	alike = map[int][]int{}
	said = map[int]bool{}
	for _, p := range s.pairs {
		switch {
		case rank(s.item(p.Second)) > 0:
		case rank(s.item(p.First)) > 0:
			said[p.Second] = said[p.Second] || p.Relation&(likeness.Similar|likeness.Covers) != 0
		case p.Relation&likeness.Similar != 0:
			alike[p.First] = append(alike[p.First], p.Second)
			alike[p.Second] = append(alike[p.Second], p.First)
		}
	}
	// Whoever made a rule from a short note has dealt with it, in whatever words.
	cited := map[string]bool{}
	for _, it := range s.items {
		if it.Origin == standing.FromTrunk || rank(it) > 0 {
			for _, source := range s.pool.Named(it, it.Ties.Sources) {
				cited[source] = true
			}
		}
	}
	for statement := range alike {
		said[statement] = said[statement] || s.isShortNote(statement) && cited[s.item(statement).Path]
	}
	return alike, said
}

// gather takes the statements that are like a centre, or like one of those.
func gather(centre int, alike map[int][]int, taken map[int]bool) []int {
	group := []int{centre}
	taken[centre] = true
	take := func(statements []int) {
		for _, statement := range statements {
			if !taken[statement] {
				taken[statement] = true
				group = append(group, statement)
			}
		}
	}
	take(alike[centre])
	for _, near := range slices.Clone(group[1:]) {
		take(alike[near])
	}
	return group
}

// oneForEachCapture keeps the first statement of each capture. All that was saved of one session is one capture.
func (s *survey) oneForEachCapture(group []int) []int {
	counted := map[string]bool{}
	return slices.DeleteFunc(group, func(statement int) bool {
		it := s.item(statement)
		capture := it.Path
		if s.profile(statement).Conversation || it.Captured() {
			capture = cmp.Or(sessionOf(it.Ties), capture)
		}
		again := counted[capture]
		counted[capture] = true
		return again
	})
}

func (s *survey) isShortNote(statement int) bool {
	p := s.profile(statement)
	return !p.Conversation && len(p.Sentences) <= shortNote
}

// worthARule reports whether what recurs is more than a habit of speech. Somebody must have made a note of it,
// or have put it as a rule or a correction. The same words in long documents are their template's.
func (s *survey) worthARule(group []int) bool {
	if slices.ContainsFunc(group, s.isShortNote) {
		return true
	}
	directs := func(statement int) bool { return s.statements[statement].Traits&likeness.Directive != 0 }
	spoken := func(statement int) bool { return s.profile(statement).Conversation }
	reworded := func(statement int) bool {
		return !slices.Equal(s.statements[statement].Words, s.statements[group[0]].Words)
	}
	if slices.ContainsFunc(group, spoken) {
		return slices.ContainsFunc(group, directs)
	}
	rules := slices.DeleteFunc(slices.Clone(group), func(statement int) bool { return !directs(statement) })
	return 2*len(rules) > len(group) && slices.ContainsFunc(group, reworded)
}
