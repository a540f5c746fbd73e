package main

import (
	"fmt"
	"slices"

	"poolgit/internal/console"
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
	"poolgit/internal/view"
)

// printNeighbours prints, for the first few texts, the canonical items on the same subject. They are
// only an aid to the reader, so a failure to find them is a warning.
func (a *app) printNeighbours(pool *standing.Pool, docs ...*item.Doc) {
	if len(docs) == 0 {
		return
	}
	near, err := view.Everything(pool).Neighbourhood()
	if err != nil {
		a.warn("no neighbours can be shown: " + err.Error())
		return
	}
	defer near.Close()
	for _, doc := range docs[:min(len(docs), listed)] {
		quotes, err := near.Of(doc)
		if err != nil {
			a.warn("no neighbours can be shown: " + err.Error())
			return
		}
		if len(quotes) > 0 {
			heading := "Neighbours of " + plain.Line(doc.Path) + "; check that they agree with it:"
			fmt.Fprintln(a.stdout, console.StyleFor(a.stdout).Bold(heading))
		}
		for _, quote := range quotes {
			fmt.Fprintln(a.stdout, " ", describeQuote(quote))
		}
	}
}

func describeQuote(q view.Quote) string { return plain.Line(q.Path) + ": " + q.Text }

// gatedDocs returns the texts of the gated items at some paths.
func gatedDocs(pool *standing.Pool, paths ...string) []*item.Doc {
	var docs []*item.Doc
	for _, path := range slices.Compact(slices.Clone(paths[:min(len(paths), listed)])) {
		if it := pool.Settled(path); it != nil {
			docs = append(docs, pool.Archive.Doc(git.File{Path: path, Entry: it.Facts.Entry}))
		}
	}
	return docs
}
