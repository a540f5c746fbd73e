package view

import (
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"poolgit/internal/cache"
	"poolgit/internal/claims"
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/search"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
)

// MaxQuery is the length in bytes of the longest task or query.
const MaxQuery = 1 << 20

// CheckQuery refuses a text that is too long to search for.
func CheckQuery(text string) error {
	if len(text) > MaxQuery {
		return errors.New("the text to search for is over the limit of 1 MiB; give the part that matters")
	}
	return nil
}

// Find ranks the items in view for a task in the view's context. A hit's entry is an index into the pool's items.
func (v *View) Find(task string) (*search.Result, error) { return v.find(v.query(task)) }

// Search returns up to limit of the items in view that match the query, ranked by
// relevance alone. The text of each is a snippet.
func (v *View) Search(query string, limit int) ([]Item, error) {
	if err := CheckQuery(query); err != nil {
		return nil, err
	}
	found, err := v.find(search.NewLookup(query))
	if err != nil {
		return nil, err
	}
	items := []Item{}
	for _, hit := range found.Hits[:min(len(found.Hits), max(limit, 0))] {
		it := v.pool.Items[hit.Entry]
		doc, err := v.pool.Doc(it)
		if err != nil {
			return nil, err
		}
		described := v.Label(it, doc)
		described.Text = Clean(found.Snippet(string(doc.Body), item.Markdown(it.Path)))
		if found.Matches(doc.Description) && !found.Matches(described.Text) {
			described.Text = Clean(found.Snippet(doc.Description, false))
		}
		described.Excerpt = described.Text != strings.TrimSpace(string(doc.Body))
		items = append(items, described)
	}
	return items, nil
}

func (v *View) find(query *search.Query) (*search.Result, error) {
	index, err := search.Open(filepath.Join(cache.Dir(v.pool.Repo.GitDir), "search"), corpus{v})
	if err != nil {
		return nil, err
	}
	defer index.Close()
	found, err := index.Search(query, func(entry int) bool { return v.Sees(v.pool.Items[entry]) })
	if err != nil {
		return nil, err
	}
	found.Follow(v.leads(found.Hits))
	return found, nil
}

// query matches the task's words, the texts that name a tag or a path, and the
// items that are tied to a path.
func (v *View) query(task string) *search.Query {
	query := search.NewQuery(task, slices.Concat(v.paths, v.tags)...)
	var tied []int
	for entry, it := range v.pool.Items {
		if slices.ContainsFunc(v.paths, func(path string) bool { return v.tiedTo(it, path) }) && v.Sees(it) {
			tied = append(tied, entry)
		}
	}
	query.Also(tied)
	return query
}

// tiedTo reports whether an item lies at path, watches it, or has it as a source.
func (v *View) tiedTo(it *standing.Item, path string) bool {
	names := func(source string) bool {
		name, _ := tiers.CutFragment(source)
		if name == path || strings.HasPrefix(source, path+":") { // a line number may follow
			return true
		}
		resolved, inPool := v.pool.Policy.Resolve(it.Path, source)
		return inPool && tiers.SamePath(resolved, path)
	}
	return it.Path == path || len(it.Ties.Watch) > 0 && claims.WatchedFiles(it.Ties.Watch).Match(path) ||
		slices.ContainsFunc(it.Ties.Sources, names)
}

// A corpus is the pool's items as the index takes them.
type corpus struct{ *View }

func (c corpus) Len() int { return len(c.pool.Items) }

func (c corpus) Identity(entry int) (key, hash string) {
	return c.pool.Items[entry].Path, string(c.pool.Items[entry].ID)
}

func (c corpus) Document(entry int) (search.Document, error) {
	it := c.pool.Items[entry]
	data, err := c.text(it)
	doc := item.Parse(it.Path, data)
	return search.Document{
		Title:       doc.Title,
		Name:        tellingPart(it.Path),
		Aliases:     doc.Aliases,
		Tags:        slices.Concat(doc.Tags, doc.Keywords),
		Description: doc.Description,
		Notes:       slices.Concat(doc.Caveats, doc.InvalidatedBy),
		Body:        string(doc.Body),
		Markdown:    item.Markdown(it.Path),
		Changed:     it.Origin != standing.FromTrunk && git.Hash(data, len(it.ID)) != it.ID,
	}, err
}

func (c corpus) text(it *standing.Item) ([]byte, error) {
	if it.Origin == standing.FromTrunk {
		c.trunk.Lock()
		defer c.trunk.Unlock()
	}
	return c.pool.Text(it)
}

// tellingPart returns a path without its extension and its tier's folder, which
// so many items share that they would match by them.
func tellingPart(name string) string {
	parts := strings.Split(strings.TrimSuffix(name, path.Ext(name)), "/")
	isShelf := func(part string) bool { return tiers.ShelfNamed(part) != tiers.Outside }
	shelf := slices.IndexFunc(parts[:len(parts)-1], isShelf)
	return strings.Join(parts[shelf+1:], "/")
}
