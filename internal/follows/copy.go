package follows

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/tiers"
)

// digest sums up an item's words and terms, and any further texts. Line ends, blank lines and
// the keys that commands keep for themselves do not count.
func digest(doc *item.Doc, further ...string) string {
	text := doc.Text
	if doc.Followed != nil || doc.CheckedAgainst != "" {
		e := item.Edit(doc.Path, text)
		e.SetFollowed(nil)
		e.SetText(item.KeyCheckedAgainst, "")
		text = e.Doc().Text
	}
	sum := sha256.Sum256(append(plain.BodyKey(text), strings.Join(further, "\n")...))
	return hex.EncodeToString(sum[:8])
}

// spellings returns the names by which a glob may take an item: from the origin's root, and from its pool's.
func (o *origin) spellings(name string) []string {
	place := o.policy.Place(name)
	if place.Mapped {
		return []string{name}
	}
	return []string{name, path.Join(place.Shelf.String(), o.policy.Below(name))}
}

// destination returns the path that the copy of one of the origin's gated items has here.
func (o *origin) destination(here *tiers.Policy, name string) string {
	place := o.policy.Place(name)
	below := o.policy.Below(name)
	if place.Mapped { // It keeps its folders, but one that begins with a dot would hide it.
		below = strings.ReplaceAll("/"+name, "/.", "/_")
	}
	to := plain.NFC(path.Join(here.Folder(place.Shelf), o.Name, below))
	if !item.Markdown(to) {
		to += ".md"
	}
	if here.Place(to).Surface {
		to = strings.TrimSuffix(to, path.Ext(to)) + ".followed.md"
	}
	return to
}

// checkDestination says why no copy may lie at a path.
func checkDestination(here *tiers.Policy, from, to string) error {
	place := here.Place(to)
	switch {
	case path.Clean(from) != from || !filepath.IsLocal(from) || plain.Line(to) != to || strings.ContainsAny(to, `\:`):
		return errors.New("its name cannot be used on every system")
	case place.Surface:
		return errors.New("agents would load its copy by themselves")
	case !place.Item() || !place.Native():
		return errors.New("its copy would be no item")
	}
	return nil
}

// render returns the copy of an item. Its frontmatter is written afresh, from the keys that mean the same anywhere.
func (o *origin) render(here *tiers.Policy, from original, to string) ([]byte, error) {
	conditions := from.InvalidatedBy
	if conditions == nil && from.ValidUntil == "" {
		conditions = []string{"a change or a lapse in the pool " + o.Name}
	}
	e := item.Edit(to, nil)
	e.SetText(item.KeyTitle, from.Title)
	e.SetText(item.KeyDescription, from.Description)
	e.SetList(item.KeyTags, from.Tags)
	e.SetList(item.KeyAliases, from.Aliases)
	e.SetList(item.KeyKeywords, from.Keywords)
	e.SetScope(from.Scope)
	e.SetList(item.KeySources, []string{"pool://" + o.Name + "/" + from.Path})
	e.SetList(item.KeyCaveats, slices.Concat(from.Caveats, from.inherited))
	e.SetText(item.KeyValidUntil, string(from.ValidUntil))
	e.SetList(item.KeyInvalidatedBy, conditions)
	e.SetBody(o.body(here, from.Doc, to))
	e.SetBody(e.Doc().RewriteImports(func(_, text string) string { return "`" + text + "`" }))
	if e.Doc().Imports() != nil {
		return nil, errors.New("it imports a file in a way that cannot be made plain text")
	}
	mark := &item.Followed{
		Pool: o.Name, URL: o.URL, Path: from.Path, Commit: string(o.state.Commit),
		Until: from.Until, Original: from.Original, Copy: digest(e.Doc()),
	}
	if earlier := from.Followed; earlier != nil {
		mark.Via = append([]string{earlier.URL}, earlier.Via...)
	}
	e.SetFollowed(mark)
	if doc := e.Doc(); doc.TooLarge || doc.Binary || doc.Problems != nil {
		return nil, errors.New("its copy would not pass the gate")
	}
	return e.Bytes()
}

// body returns an item's text with its links to other gated items led to their copies.
// What is not Markdown is put in a code block, since only Markdown can name its origin.
func (o *origin) body(here *tiers.Policy, from *item.Doc, to string) []byte {
	if !item.Markdown(from.Path) {
		fence := "```"
		for bytes.Contains(from.Body, []byte(fence)) {
			fence += fence
		}
		return []byte(fence + "\n" + strings.TrimSuffix(string(from.Body), "\n") + "\n" + fence + "\n")
	}
	return from.Relinked(from.Path, to, func(target string) string {
		if !o.policy.Place(target).GatedItem() || path.Ext(target) == "" {
			return ""
		}
		return o.destination(here, target)
	})
}

// edited reports whether a file at a copy's place is not as it was copied.
func edited(doc *item.Doc) bool { return doc.Followed == nil || digest(doc) != doc.Followed.Copy }

// current reports whether a copy needs no update to become a fresh one. It keeps its commit as long as it does not.
func current(have, fresh *item.Followed) bool {
	return have != nil && have.Original == fresh.Original && have.Path == fresh.Path &&
		have.URL == fresh.URL && have.Until == fresh.Until
}
