// Package item reads the pool's files, and edits their frontmatter in place.
// Reading never fails: what is wrong with a file is listed in its Problems, and
// a file whose frontmatter does not parse is plain text.
package item

import (
	"bytes"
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
	KeyTitle          = "title"
	KeyTags           = "tags"
	KeySources        = "sources"
	KeyReplaces       = "replaces"
	KeyCaveats        = "caveats"
	KeyContradicts    = "contradicts"
	KeyValidUntil     = "valid_until"
	KeyWatch          = "watch"
	KeyInvalidatedBy  = "invalidated_by"
	KeyScope          = "scope"
	KeyDescription    = "description"
	KeyAliases        = "aliases"
	KeyKeywords       = "keywords"
	KeyHoldsWhile     = "holds_while"
	KeyToCome         = "to_come"
	KeyCheckedAgainst = "checked_against"
)

// strictKeys are the keys whose mistakes are Problems. Those of the other keys are Misfits.
var strictKeys = []string{
	KeyTitle, KeyTags, KeySources, KeyReplaces, KeyCaveats, KeyContradicts,
	KeyValidUntil, KeyWatch, KeyInvalidatedBy, KeyScope,
}

// Meta is what a file's frontmatter says.
type Meta struct {
	Title          string
	Description    string
	Tags           []string
	Aliases        []string
	Keywords       []string
	Sources        []string
	Replaces       []string
	Caveats        []string
	Contradicts    []string
	ValidUntil     Date
	Watch          tiers.Globs
	HoldsWhile     []string // each fits ParseClaim
	ToCome         []string // the globs of conditions whose files do not exist yet
	CheckedAgainst string   // the fingerprint that a command wrote
	InvalidatedBy  []string
	Scope          Scope
	Followed       *Followed // set on a copy of another pool's item
	Proposal       *Proposal
	Problems       []fields.Problem
	// Misfits are the values of description, aliases, keywords and holds_while that do not fit
	// their key. Stored files may use these keys for something else, so such a value is ignored.
	Misfits  []fields.Problem
	Slips    []string // other keys that are one letter from a known one, each with its fix
	Binary   bool
	LFS      bool // it is a Git LFS pointer, so its text is not the item's
	TooLarge bool // it is over MaxBytes, and so no item
	HasAt    bool // the text holds an @, so it may import
}

// HasProvenance reports whether the item says where it came from.
func (m *Meta) HasProvenance() bool { return len(m.Sources)+len(m.Replaces) > 0 }

// HasCondition reports whether the item says when it stops holding.
func (m *Meta) HasCondition() bool {
	return m.ValidUntil != "" || len(m.Watch)+len(m.HoldsWhile)+len(m.InvalidatedBy) > 0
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
	d.Binary = plain.Binary(text)
	if !d.Binary && Markdown(name) {
		d.readFrontmatter()
	}
	d.LFS = lfsPointer(text)
	d.TooLarge = len(data) > MaxBytes
	d.HasAt = bytes.IndexByte(d.Body, '@') >= 0
	return d
}

func (d *Doc) readFrontmatter() {
	found, problem := findBlock(d.Text)
	if problem != "" {
		d.Problems = []fields.Problem{{Line: 1, Message: problem}}
	}
	if found.body == 0 {
		return
	}
	offset := bytes.Count(d.Text[:found.start], []byte("\n"))
	source := d.Text[found.start:found.end]
	unread := d.Meta
	top := d.readKeys(source, offset)
	if d.Problems != nil && bytes.Contains(source, []byte("[")) {
		d.Meta = unread
		top = d.readKeys(quoteLinks(source), offset)
	}
	if d.Broken() {
		d.Meta = Meta{Problems: d.Problems}
		return
	}
	// A block of comments alone is a heading between two horizontal rules, and belongs to the body.
	if top != nil || len(bytes.TrimSpace(source)) == 0 {
		d.block = found
		d.top = top
		d.Body = d.Text[found.body:]
	}
}

// readKeys takes in the keys of a frontmatter block that follows some lines, and returns its mapping.
func (m *Meta) readKeys(source []byte, offset int) *yaml.Node {
	r := fields.Reader{Offset: offset}
	top := r.Parse(source)
	for _, f := range r.Fields(top, strictKeys) {
		m.read(&r, f)
	}
	m.Problems = r.Problems
	return top
}

// maxPointer is the size that Git LFS's specification keeps a pointer under.
const maxPointer = 1024

// lfsPointer reports whether the text is what Git LFS commits in the place of a file.
func lfsPointer(text []byte) bool {
	return len(text) < maxPointer &&
		bytes.HasPrefix(text, []byte("version https://git-lfs.github.com/spec/")) &&
		bytes.Contains(text, []byte("\noid sha256:")) &&
		bytes.Contains(text, []byte("\nsize "))
}
