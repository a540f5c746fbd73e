// Package item reads the pool's files, and edits their frontmatter in place.
// Reading never fails: what is wrong with a file is listed in its Problems, and
// a file whose frontmatter does not parse is plain text.
package item

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"poolgit/internal/fields"
	"poolgit/internal/plain"
	"poolgit/internal/tiers"
)

// MaxBytes is the size of the largest file that is an item.
const MaxBytes = 8 << 20

// OverLimit says why a larger file is none.
const OverLimit = "over the limit of 8 MiB"

// The frontmatter keys that have a meaning.
const (
	KeyTitle         = "title"
	KeyTags          = "tags"
	KeySources       = "sources"
	KeyReplaces      = "replaces"
	KeyCaveats       = "caveats"
	KeyContradicts   = "contradicts"
	KeyValidUntil    = "valid_until"
	KeyWatch         = "watch"
	KeyInvalidatedBy = "invalidated_by"
	KeyScope         = "scope"
)

var keys = []string{
	KeyTitle, KeyTags, KeySources, KeyReplaces, KeyCaveats, KeyContradicts, KeyValidUntil, KeyWatch, KeyInvalidatedBy, KeyScope,
}

// Meta is what a file's frontmatter says.
type Meta struct {
	Title         string
	Tags          []string
	Sources       []string
	Replaces      []string
	Caveats       []string
	Contradicts   []string
	ValidUntil    Date
	Watch         tiers.Globs
	InvalidatedBy []string
	Scope         Scope
	Status        string // another tool's key; it counts for mapped files
	Problems      []fields.Problem
	Slips         []string // other keys that are one letter from a known one, each with its fix
	Binary        bool
	TooLarge      bool // it is over MaxBytes, and so no item
	HasAt         bool // the text holds an @, so it may import
}

// HasProvenance reports whether the item says where it came from.
func (m *Meta) HasProvenance() bool { return len(m.Sources)+len(m.Replaces) > 0 }

// HasCondition reports whether the item says when it stops holding.
func (m *Meta) HasCondition() bool {
	return m.ValidUntil != "" || len(m.Watch)+len(m.InvalidatedBy) > 0
}

// Broken reports whether the file has frontmatter that does not parse.
func (m *Meta) Broken() bool {
	return slices.ContainsFunc(m.Problems, func(p fields.Problem) bool { return p.Key == "" })
}

// A Doc is a parsed file.
type Doc struct {
	Meta
	Path string
	Text []byte // the whole file, decoded
	Body []byte // the end of Text that follows the frontmatter

	block block
	top   *yaml.Node
}

// Markdown reports whether a file of that name may have frontmatter.
func Markdown(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".md", ".markdown", ".mdc", ".mdx":
		return true
	}
	return false
}

// Parse reads a file. The Doc shares memory with data.
func Parse(name string, data []byte) *Doc {
	text := plain.Decode(data)
	d := &Doc{Path: name, Text: text, Body: text}
	defer func() { d.HasAt, d.TooLarge = bytes.IndexByte(d.Body, '@') >= 0, len(data) > MaxBytes }()
	if d.Binary = plain.Binary(text); d.Binary || !Markdown(name) {
		return d
	}
	found, problem := findBlock(text)
	if problem != "" {
		d.Problems = []fields.Problem{{Line: 1, Message: problem}}
	}
	if found.body == 0 {
		return d
	}
	r := fields.Reader{Offset: bytes.Count(text[:found.start], []byte("\n"))}
	source := text[found.start:found.end]
	top := r.Parse(source)
	for _, f := range r.Fields(top, keys) {
		d.read(&r, f)
	}
	d.Problems = r.Problems
	switch {
	case d.Broken():
		d.Meta = Meta{Problems: r.Problems}
	case top != nil || len(bytes.TrimSpace(source)) == 0: // a heading between two rules is no YAML comment
		d.block, d.top, d.Body = found, top, text[found.body:]
	}
	return d
}

func (m *Meta) read(r *fields.Reader, f fields.Field) {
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
		if text := r.Text(f); text != "" {
			var err error
			if m.ValidUntil, err = ParseDate(text); err != nil {
				r.Fail(f, "%v", err)
			}
		}
	case "status":
		m.Status = strings.Join(new(fields.Reader).List(f), " ")
	default:
		if at := slices.IndexFunc(keys, func(key string) bool { return len(f.Name) > 4 && plain.OneSlip(f.Name, key) }); at >= 0 {
			m.Slips = append(m.Slips, fmt.Sprintf("the key %s has no effect; did you mean %s?", f.Name, keys[at]))
		}
	}
}

// words reads a list of names, which people also separate with commas.
func words(r *fields.Reader, f fields.Field) []string {
	return fields.Split(strings.Join(r.List(f), ","))
}
