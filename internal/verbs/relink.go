package verbs

import (
	"bytes"
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"poolgit/internal/item"
	"poolgit/internal/plain"
)

// relink keeps the links in Markdown bodies working: those in the files that the change has put
// elsewhere, which origins gives by their new paths, and those that lead to a moved path. It is the
// last step of planning, since a file is rewritten only if the change stays as harmless as it was.
func (c change) relink(origins, moves map[string]string) {
	linking, err := c.w.Pool.Linking(linkWords(moves))
	c.Fail(err)
	bodies := map[string][]byte{}
	for _, name := range plain.Union(slices.Collect(maps.Keys(origins)), linking) {
		doc := c.Doc(name)
		from := cmp.Or(origins[name], name)
		body := c.w.relinked(doc, from, moves)
		if bytes.Equal(body, doc.Body) {
			continue
		}
		c.ExpectLinks(name, from)
		// An export is written anew anyway, and any other surface is for its owner to change.
		if c.MayRewrite(name) && !c.w.Policy.Place(name).Surface && !doc.Broken() {
			bodies[name] = body
		}
	}
	c.rewriteWhatIsHarmless(slices.Sorted(maps.Keys(bodies)), bodies)
}

// rewriteWhatIsHarmless tries all the new bodies at once, and if that does harm, each half of them.
func (c change) rewriteWhatIsHarmless(names []string, bodies map[string][]byte) {
	rewrite := func() {
		for _, name := range names {
			c.Edit(name, func(e *item.Editor) { e.SetBody(bodies[name]) })
		}
	}
	if len(names) > 0 && !c.Try(rewrite) && len(names) > 1 {
		c.rewriteWhatIsHarmless(names[:len(names)/2], bodies)
		c.rewriteWhatIsHarmless(names[len(names)/2:], bodies)
	}
}

// relinked returns a body that was written at another path, or the same one, as it must read after the moves.
func (w *Writer) relinked(doc *item.Doc, from string, moves map[string]string) []byte {
	body := doc.Relinked(from, doc.Path, func(target string) string { return cmp.Or(moves[target], target) })
	if !bytes.Contains(body, []byte("[[")) {
		return body
	}
	head := doc.Text[:len(doc.Text)-len(doc.Body)]
	return item.Parse(doc.Path, slices.Concat(head, body)).RewriteLinks(func(link item.Link) string {
		entry := "[[" + link.Target + "]]"
		if target, _ := w.Policy.Resolve(from, entry); link.Wiki && moves[target] != "" {
			return strings.Trim(respelt(entry, doc.Path, moves[target]), "[]")
		}
		return link.Target
	})
}

// linkWords returns texts of which every link to a moved path holds one, however it is escaped.
func linkWords(moves map[string]string) []string {
	const many = 20 // each is looked for in turn, so past this many it is quicker to read all that has a link
	var words []string
	for from := range moves {
		stem := strings.TrimSuffix(path.Base(from), path.Ext(from))
		runs := strings.FieldsFunc(stem, func(r rune) bool {
			return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-'
		})
		if len(runs) == 0 || len(moves) > many {
			return []string{"](", "]:", "[["}
		}
		words = append(words, slices.MaxFunc(runs, func(a, b string) int { return len(a) - len(b) }))
	}
	return words
}
