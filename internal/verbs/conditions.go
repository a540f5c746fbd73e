package verbs

import (
	"fmt"
	"slices"
	"strings"

	"poolgit/internal/advice"
	"poolgit/internal/claims"
	"poolgit/internal/commit"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/tiers"
)

// tree returns HEAD's files, against which conditions are checked.
func (w *Writer) tree() *claims.Tree {
	if w.files == nil {
		w.files = claims.NewTree(w.Head())
	}
	return w.files
}

// typedClaims returns entries for holds_while as they are stored. It refuses one that is false.
func (w *Writer) typedClaims(typed []string) ([]string, error) {
	var entries []string
	for _, entry := range typed {
		claim, err := item.ParseClaim(entry)
		if claim.Glob != "" { // Only from the root is it clear whether a path with .. in it is a glob.
			claim.Glob = w.rooted([]string{claim.Glob})[0]
			err = tiers.CheckGlob(claim.Glob)
		}
		if err != nil {
			return nil, fmt.Errorf("--holds-while: %w", err)
		}
		bare := claim
		bare.Text = strings.TrimSpace(strings.Trim(claim.Text, "\"'`"))
		quoted := bare.Text != "" && len(bare.Text) == len(claim.Text)-2
		differs := quoted && w.holds(bare.String()) != w.holds(claim.String())
		const hint = "the quotes around the text count as part of it"
		if lapse := w.judge(claim.String()).Lapse(); lapse != nil {
			why := "it is judged by the committed files"
			if differs {
				why = hint
			}
			return nil, commit.Refuse("--holds-while: the item would be stale at once: %s (%s)",
				plain.Line(advice.Lapse(*lapse, "")), why)
		}
		if differs {
			w.Note("--holds-while %s: %s, and without them it is false", claim, hint)
		}
		entries = append(entries, claim.String())
	}
	w.Claim(entries)
	return entries, nil
}

func (w *Writer) judge(entry string) claims.Verdict {
	return w.tree().Judge([]claims.Question{{Entry: entry}}, nil)[0]
}

func (w *Writer) holds(entry string) bool { return w.judge(entry).Lapse() == nil }

// noteWeak says which of the typed conditions do less than they say, and returns the globs of those
// whose files could be still to come.
func (w *Writer) noteWeak(meta *item.Meta, toCome bool) []string {
	var awaited []string
	for _, weak := range w.tree().Weak("", meta) {
		switch {
		case weak.Flaw == claims.NoMatch && toCome:
			awaited = append(awaited, weak.Glob)
		case weak.Flaw == claims.NoMatch:
			w.Note("--%s %s matches no committed file; globs start at the repository root, and --to-come says "+
				"that the file is still to come", strings.ReplaceAll(weak.Key, "_", "-"), weak.Glob)
		case weak.Flaw == claims.Untold:
			name := weak.Entry[strings.LastIndexByte(weak.Entry, '#')+1:]
			w.Note("%s%s", advice.Weak(weak), plain.Suggest(name, w.tree().Names(weak.Path), 3))
		default:
			w.Note("%s", advice.Weak(weak))
		}
	}
	return awaited
}

// mendConditions readies an item's conditions for a ratification, before the terms are added. It follows what
// has moved. New conditions take the place of those that are dead.
func (c change) mendConditions(name string, terms item.Meta, toCome bool) {
	c.followMoves(name)
	meta := c.Doc(name).Meta
	watch, holdsWhile := slices.Clone(meta.Watch), slices.Clone(meta.HoldsWhile)
	drop := func(entry string) {
		watch = slices.DeleteFunc(watch, func(other string) bool { return other == entry })
		holdsWhile = slices.DeleteFunc(holdsWhile, func(other string) bool { return other == entry })
		c.Note("%s: the condition %s is dropped, since it cannot fire", name, entry)
	}
	// A glob whose files now exist leaves to_come, so that it counts as dead if they disappear again.
	var awaited []string
	earlier := meta.ToCome
	meta.ToCome = nil
	for _, weak := range c.w.tree().Weak(name, &meta) {
		switch {
		case !weak.Dead():
		case weak.Flaw == claims.NoMatch && (toCome || slices.Contains(earlier, weak.Glob)):
			awaited = append(awaited, weak.Glob)
		case len(terms.Watch)+len(terms.HoldsWhile) > 0:
			drop(weak.Entry)
		default:
			c.Fail(commit.Refuse("%s: %s; give a condition in its place with --holds-while or --watch, or add "+
				"--to-come if the file is still to come", plain.Line(name), plain.Line(advice.Weak(weak))))
		}
	}
	c.setLists(name, watch, holdsWhile, awaited)
}

// followMoves points an item's conditions at the files and definitions that have moved.
func (c change) followMoves(name string) {
	meta := c.Doc(name).Meta
	watch, holdsWhile := slices.Clone(meta.Watch), slices.Clone(meta.HoldsWhile)
	follow := func(entry *string, moved string) {
		c.Note("%s: the condition %s follows a move, and is now %s", name, *entry, moved)
		*entry = moved
	}
	if it := c.w.Branch.Settled(name); it != nil {
		for _, away := range it.Facts.Watched.Away {
			if i := slices.Index(watch, away.Entry); i >= 0 && away.To != "" {
				follow(&watch[i], away.To+"#"+away.Name)
			}
		}
	}
	for i, entry := range watch {
		if moved := c.w.tree().Renamed(c.w.Pool.Archive.Store, entry); moved != "" {
			follow(&watch[i], moved)
		}
	}
	for i, entry := range holdsWhile {
		claim, _ := item.ParseClaim(entry) // The frontmatter holds only those that fit.
		claim.Glob = c.w.tree().Renamed(c.w.Pool.Archive.Store, claim.Glob)
		// An "exists" claim is about the path itself, so it does not follow a move.
		if claim.Glob != "" && claim.Verb != item.Exists {
			follow(&holdsWhile[i], claim.String())
		}
	}
	c.setLists(name, watch, holdsWhile, meta.ToCome)
}

func (c change) setLists(name string, watch, holdsWhile, toCome []string) {
	doc := c.Doc(name)
	set := func(key string, old, now []string) {
		if !slices.Equal(old, now) {
			c.refuseMisfit(name, key)
			c.Edit(name, func(e *item.Editor) { e.SetList(key, plain.Union(now)) })
		}
	}
	set(item.KeyWatch, doc.Watch, watch)
	set(item.KeyHoldsWhile, doc.HoldsWhile, holdsWhile)
	set(item.KeyToCome, doc.ToCome, toCome)
}

// refuseMisfit refuses to rewrite a key with a value that cannot be read, since that would drop the value.
func (c change) refuseMisfit(name, key string) {
	doc := c.Doc(name)
	for _, p := range slices.Concat(doc.Problems, doc.Misfits) {
		if p.Key == key {
			c.Fail(commit.Refuse("%s, %v", plain.Line(name), p))
		}
	}
}
