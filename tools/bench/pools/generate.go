package pools

import (
	"cmp"
	"fmt"
	"math/rand/v2"
)

const (
	trunk     = "refs/heads/main"
	policy    = ".poolgit.yaml"
	warranted = "\n\nWarrant: measured twice"
)

// A team writes a shape's history.
type team struct {
	Shape
	*author
	named  int
	cited  []string          // logs that canonical items may name, which only ever grow
	loose  []string          // logs that nothing names
	drafts []string          // provisional items
	texts  map[string]string // of the cited logs and the drafts
}

// Generate writes a shape to dir as a bare repository. documents is the folder
// for a shape that needs one.
func Generate(shape Shape, dir, documents string) (err error) {
	var texts []string
	if shape.Documents {
		texts, err = readDocuments(documents)
		if err != nil {
			return err
		}
		shape.Items = len(texts)
	}
	shape.MergeEvery = cmp.Or(shape.MergeEvery, 20)
	shape.Code = cmp.Or(shape.Code, 200)
	t := &team{Shape: shape, author: newAuthor(rand.New(rand.NewPCG(1, 2)), texts), texts: map[string]string{}}
	return importInto(dir, func(s *stream) { t.branches(s, t.history(s)) })
}

// history writes the trunk, and returns its tip.
func (t *team) history(s *stream) mark {
	first := t.first()
	line := []mark{s.commit(Start, first)}
	tip := func() mark { return line[len(line)-1] }
	for n := 1; n <= t.Commits; n++ {
		if c := t.work(); n%t.MergeEvery != 0 {
			line = append(line, s.commit(trunk, c, tip()))
		} else {
			side := s.commit("refs/bench/side", c, line[max(0, len(line)-10)])
			line = append(line, s.commit(trunk, change{"Merge a branch", c.files}, tip(), side))
		}
	}
	log := first.files[Log]
	for range t.Appends {
		log += t.words(5) + "\n"
		line = append(line, s.commit(trunk, change{"Log", map[string]string{Log: log}}, tip()))
	}
	for range t.Promotions {
		line = append(line, s.commit(trunk, t.promote(), tip()))
	}
	return tip()
}

// branches writes all that builds on the trunk.
func (t *team) branches(s *stream, tip mark) {
	s.commit(Capture, t.capture(), tip)
	s.commit(Promotion, t.promote(), tip)
	s.commit(Rewrite, t.rewrite(), tip)
	s.commit(NoPolicy, change{"Remove the policy" + warranted, map[string]string{policy: ""}}, tip)
	pull := tip
	for _, work := range []func() change{
		t.capture, t.code, t.extend, t.capture, t.promote, t.code, t.rewrite, t.capture, t.promote, t.code,
	} {
		pull = s.commit(Pull, work(), pull)
	}
	rules := map[string]string{}
	for n := range 250 {
		name := fmt.Sprintf("%s/rule-%d.mdc", RulesFolder, n)
		rules[name] = fmt.Sprintf("---\nglobs: src/%d/**\n---\n%s.\n", n, t.words(80))
	}
	s.commit(Rules, change{"Add rules" + warranted, rules}, tip)
	for n := range t.Branches {
		s.commit(fmt.Sprint("refs/heads/topic-", n), t.capture(), tip)
	}
}

// first returns the first commit: 60% raw items, 25% provisional, 15% canonical, and 20 push items.
func (t *team) first() change {
	files := map[string]string{
		policy: "version: 1\n", Log: t.words(5) + "\n", Draft: t.note(), Spare[0]: t.note(), Spare[1]: t.note(),
	}
	for n := range t.Items * 85 / 100 {
		switch text := t.note(); {
		case n < t.Items*30/100:
			path := t.path("raw")
			t.cited = append(t.cited, path)
			t.texts[path] = text
			files[path] = text
		case n < t.Items*60/100:
			path := t.path("raw")
			t.loose = append(t.loose, path)
			files[path] = text
		default:
			path := t.path("provisional")
			t.drafts = append(t.drafts, path)
			t.texts[path] = text
			files[path] = text
		}
	}
	for range t.Items * 15 / 100 {
		files[t.path("canonical")] = t.settle(t.pick(t.cited), t.note())
	}
	for n := range 20 {
		const rule = "---\nsources: [%s]\nvalid_until: 2999-12-31\nscope: {paths: [src/%d/**]}\n---\n%s.\n"
		files[t.path("push")] = fmt.Sprintf(rule, t.pick(t.cited), n, t.words(25))
	}
	for n := range t.Code {
		files[t.codePath(n)] = fmt.Sprintf("package p%d\n", n)
	}
	files[Settled] = t.settle(t.chains(files), t.note())
	if t.Signed {
		files[policy] += fmt.Sprintf("keys: {approver: %s}\n", approver.Public())
	}
	return t.approved(change{"Start the pool" + warranted, files})
}

// chains adds a chain of notes, and on its end a fifth as many canonical items. It returns the last.
func (t *team) chains(files map[string]string) string {
	last := Log
	for range t.Chain {
		path := t.path("raw")
		files[path] = fmt.Sprintf("---\nsources: [%s]\n---\n%s.\n", last, t.words(40))
		last = path
	}
	for range t.Chain / 5 {
		path := t.path("canonical")
		files[path] = t.settle(last, t.words(40)+".\n")
		last = path
	}
	return last
}
