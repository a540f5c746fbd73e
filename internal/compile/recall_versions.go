package compile

import (
	"bytes"
	"cmp"
	"path"
	"slices"

	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
	"poolgit/internal/textdiff"
)

// followMove returns the item that has come in place of one that left its path, or nil: a new file
// with the same words, or else with the same name and most of them.
// It files what is known of the old under the new path.
func (r *recaller) followMove(name string, g *Given) *standing.Item {
	if r.pool.Archive.Commit(string(g.Trunk)) == "" {
		return nil
	}
	var added []*standing.Item
	for _, change := range r.pool.Archive.Diff(g.Trunk, r.pool.Tip, nil) {
		if it := r.pool.Settled(change.Path); it != nil && !change.Old.Exists() && r.Sees(it) {
			added = append(added, it)
		}
	}
	old := r.version(name, g.ID)
	for _, same := range []func(*standing.Item) bool{
		func(it *standing.Item) bool { return it.ID == g.ID },
		func(it *standing.Item) bool { return sameWords(old, r.version(it.Path, it.ID)) },
		func(it *standing.Item) bool {
			return path.Base(it.Path) == path.Base(name) && mostlySame(old, r.version(it.Path, it.ID))
		},
	} {
		if at := slices.IndexFunc(added, same); at >= 0 {
			g.KnownAs = cmp.Or(g.KnownAs, name)
			g.Trunk = r.pool.Tip
			delete(r.held.Items, name)
			r.held.Items[added[at].Path] = g
			return added[at]
		}
	}
	return nil
}

// version returns a committed version of an item, or nil if Git no longer has it.
func (r *recaller) version(name string, id git.ID) *item.Doc {
	if r.versions[id] == nil && r.pool.Archive.Resolve(string(id))[0] != "" {
		data, _ := r.pool.Archive.Blob(id)
		r.versions[id] = item.Parse(name, data)
	}
	return r.versions[id]
}

// sameWords reports whether two versions have the same title and body. The folders in
// their links do not count, because a move rewrites them.
func sameWords(a, b *item.Doc) bool {
	if a == nil || b == nil || a.Title != b.Title {
		return false
	}
	if bytes.Count(plain.BodyKey(a.Body), []byte("\n")) != bytes.Count(plain.BodyKey(b.Body), []byte("\n")) {
		return false // Most texts are told apart here, which spares parsing them.
	}
	fileName := func(l item.Link) string { return path.Base(l.Target) }
	return plain.SameBody(a.Body, b.Body) || plain.SameBody(a.RewriteLinks(fileName), b.RewriteLinks(fileName))
}

// mostlySame reports whether at least half of the lines of two versions are in both.
func mostlySame(a, b *item.Doc) bool {
	if a == nil || b == nil {
		return false
	}
	all := len(textdiff.Marked(a.Body, nil)) + len(textdiff.Marked(nil, b.Body))
	return len(textdiff.Marked(a.Body, b.Body)) <= all/2
}

// sameTerms reports whether two versions apply in the same places with the same caveats.
// Sources, dates and conditions do not count, because a ratification renews them.
func sameTerms(a, b *item.Doc) bool {
	return slices.Equal(a.Caveats, b.Caveats) && a.Scope.String() == b.Scope.String()
}
