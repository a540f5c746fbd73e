// Package site shows the pool as web pages, written to a folder or served on loopback. It only reads the pool.
//
// Written pages are made from the trunk's last commit alone, so they cannot hold anything private, shared or
// uncommitted. They hold no word of a free item unless that is asked for. Users' text stays text on every page.
package site

import (
	"cmp"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"poolgit/internal/inbox"
	"poolgit/internal/inspect"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
	"poolgit/internal/view"
)

// Options say what the pages hold.
type Options struct {
	Title    string // the site's name; by default that of the repository's folder
	FreeText bool   // written pages hold the words of raw and provisional items, as served ones always do
	Private  bool   // served pages show private captures
}

// A site makes the pages of one pool. Like the pool, it is for one goroutine at a time.
type site struct {
	Options
	pool      *standing.Pool
	seen      *view.View
	explainer *inspect.Explainer
	inbox     []inbox.Entry
	concerns  map[string][]inbox.Entry // the inbox, by path
	cards     map[*standing.Item]card
	byStem    map[string]*standing.Item // for wiki links, once one is met
	err       error                     // the first from reading

	showsNeighbours bool
}

func newSite(pool *standing.Pool, options Options) (*site, error) {
	options.Title = cmp.Or(options.Title, filepath.Base(pool.Repo.Dir))
	s := &site{
		Options: options, pool: pool, seen: view.Everything(pool),
		concerns: map[string][]inbox.Entry{}, cards: map[*standing.Item]card{},
	}
	if !s.FreeText {
		withholdFreeText(pool)
	}
	entries, err := inbox.Of(pool, s.seen)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if !s.FreeText {
			entry = entry.WithoutFreeText(pool)
		}
		s.inbox = append(s.inbox, entry)
		for _, name := range entry.Paths {
			s.concerns[name] = append(s.concerns[name], entry)
		}
	}
	s.explainer = inspect.NewExplainer(pool, s.seen)
	return s, nil
}

func (s *site) close() { s.explainer.Close() }

func (s *site) fail(err error) { s.err = cmp.Or(s.err, err) }

// The files that every site has, and the folder of the items' pages.
const (
	overviewFile = "index.html"
	listFile     = "items.html"
	inboxFile    = "inbox.html"
	startFile    = "start.html"
	searchFile   = "search.js"
	styleFile    = "site.css"
	scriptFile   = "site.js"
	itemFolder   = "item"
)

var (
	assetFiles = []string{styleFile, scriptFile}
	fixedFiles = []string{styleFile, scriptFile, listFile, overviewFile, inboxFile, startFile, searchFile}
)

//go:embed assets
var assets embed.FS

// fixedFile returns the content of one of fixedFiles.
func (s *site) fixedFile(name string) string {
	switch name {
	case overviewFile:
		return s.overviewPage()
	case listFile:
		return s.listPage()
	case inboxFile:
		return s.inboxPage()
	case startFile:
		return s.startPage()
	case searchFile:
		return s.searchData()
	}
	content, err := asset(name)
	s.fail(err)
	return content
}

// asset returns one of assetFiles, which joins the files in assets that have its ending.
func asset(name string) (string, error) {
	parts, err := fs.Glob(assets, "assets/*"+path.Ext(name))
	content := scriptMark
	for _, part := range parts {
		data, readErr := assets.ReadFile(part)
		err = cmp.Or(err, readErr)
		content += string(data)
	}
	return content, err
}

// pageName returns the name of an item's page in itemFolder. It depends on the path alone, so links to it last.
// It is short and in lower-case ASCII, so every host and file system takes it, and no two are the same there.
func pageName(it *standing.Item) string {
	const longest = 80
	words := strings.FieldsFunc(strings.ToLower(strings.TrimSuffix(it.Path, path.Ext(it.Path))), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9')
	})
	stem := cmp.Or(strings.Join(words, "-"), "item")
	identity := it.Path
	if it.Reason == standing.Pending {
		identity += "\x00pending"
	}
	return fmt.Sprintf("%s-%.5x.html", stem[:min(len(stem), longest)], sha256.Sum256([]byte(identity)))
}

// A card is what other pages say of an item.
type card struct {
	title string
	tags  []string
}

func newCard(doc *item.Doc) card { return card{plain.Short(doc.Heading(), view.MaxTitle), doc.Tags} }

func (s *site) card(it *standing.Item) card {
	if _, known := s.cards[it]; !known {
		s.cards[it] = newCard(s.doc(it))
	}
	return s.cards[it]
}

// doc returns what the pages may show of an item's file.
func (s *site) doc(it *standing.Item) *item.Doc {
	if !s.showsText(it.Path) {
		return item.Parse(it.Path, nil)
	}
	doc, err := s.pool.Doc(it)
	s.fail(err)
	return doc
}

// readAll hands every item whose text may be shown to read.
func (s *site) readAll(read func(*standing.Item, *item.Doc)) {
	withheld := func(it *standing.Item) bool { return !s.showsText(it.Path) }
	items := slices.DeleteFunc(slices.Clone(s.pool.Items), withheld)
	s.fail(s.pool.Texts(items, func(i int, data []byte) { read(items[i], item.Parse(items[i].Path, data)) }))
}

// itemAt returns the item at a path, or nil.
func (s *site) itemAt(name string) *standing.Item {
	if versions := s.pool.Versions(name); len(versions) > 0 {
		return versions[0]
	}
	return nil
}
