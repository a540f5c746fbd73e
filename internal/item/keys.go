package item

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"poolgit/internal/fields"
	"poolgit/internal/plain"
	"poolgit/internal/tiers"
)

// read takes in one key of the frontmatter.
func (m *Meta) read(r *fields.Reader, f fields.Field) {
	switch f.Name {
	case KeyTitle, KeyDescription, KeyCaveats, KeyInvalidatedBy, KeyHoldsWhile:
		r.KeepHashes(f, nil)
	case KeySources:
		// "PR #88" is one source, but what follows a path is a comment.
		r.KeepHashes(f, func(cut string) bool { return !strings.ContainsAny(cut, "./") })
	}
	switch f.Name {
	case KeyTitle:
		m.Title = r.Text(f)
	case KeyTags:
		m.Tags = words(r, f)
	case KeySources:
		m.Sources = r.List(f)
	case KeyReplaces:
		m.Replaces = r.List(f)
	case KeyCaveats:
		m.Caveats = r.List(f)
	case KeyContradicts:
		m.Contradicts = r.List(f)
	case KeyInvalidatedBy:
		m.InvalidatedBy = r.List(f)
	case KeyWatch:
		m.Watch = tiers.ReadGlobs(r, f)
	case KeyScope:
		m.Scope = readScope(r, f)
	case KeyValidUntil:
		m.ValidUntil = readDate(r, f)
	case KeyDescription, KeyAliases, KeyKeywords, KeyHoldsWhile:
		m.readLenient(r.Offset, f)
	case KeyProposes:
		m.Proposal = readProposal(f)
	case KeyToCome:
		m.ToCome = new(fields.Reader).List(f)
	case KeyFollowed:
		m.Followed = readFollowed(f)
	case KeyCheckedAgainst:
		m.CheckedAgainst = new(fields.Reader).Text(f)
	default:
		m.noteSlip(f.Name)
	}
}

// readLenient takes in a key whose mistakes are Misfits. What does not fit is left out.
func (m *Meta) readLenient(offset int, f fields.Field) {
	r := &fields.Reader{Offset: offset}
	switch f.Name {
	case KeyDescription:
		m.Description = r.Text(f)
	case KeyAliases:
		m.Aliases = fitting(r, f)
	case KeyKeywords:
		m.Keywords = fields.Split(strings.Join(fitting(r, f), ","))
	case KeyHoldsWhile:
		m.HoldsWhile = slices.DeleteFunc(fitting(r, f), func(entry string) bool {
			_, err := ParseClaim(entry)
			if err != nil {
				r.Fail(f, "%v", err)
			}
			return err != nil
		})
	}
	m.Misfits = append(m.Misfits, r.Problems...)
}

// fitting returns the entries of a list that are texts, and reports the others.
func fitting(r *fields.Reader, f fields.Field) []string {
	entries := []*yaml.Node{f.Value}
	if f.Value.Kind == yaml.SequenceNode {
		entries = f.Value.Content
	}
	var texts []string
	for _, entry := range entries {
		before := len(r.Problems)
		f.Value = &yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{entry}}
		values := r.List(f)
		if len(r.Problems) == before {
			texts = append(texts, values...)
		} else if values != nil { // The entry tells a new misfit from one that was there before.
			r.Problems[before].Message += " (" + plain.Short(values[0], 120) + ")"
		}
	}
	r.Problems = slices.Compact(r.Problems)
	return texts
}

// noteSlip records an unknown key that is one letter from a key that has an effect.
func (m *Meta) noteSlip(name string) {
	if len(name) <= len(KeyTags) { // Too many ordinary words are one letter from so short a key.
		return
	}
	for _, key := range append(slices.Clip(strictKeys), KeyHoldsWhile) {
		if plain.OneSlip(name, key) {
			m.Slips = append(m.Slips, fmt.Sprintf("the key %s has no effect; did you mean %s?", name, key))
			return
		}
	}
}

func readDate(r *fields.Reader, f fields.Field) Date {
	text := r.Text(f)
	if text == "" {
		return ""
	}
	date, err := ParseDate(text)
	if err != nil {
		r.Fail(f, "%v", err)
	}
	return date
}

// words reads a list of names, which people also separate with commas.
func words(r *fields.Reader, f fields.Field) []string {
	return fields.Split(strings.Join(r.List(f), ","))
}
