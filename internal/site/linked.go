package site

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
)

// linkedFiles finds the files that one item's text names.
type linkedFiles struct {
	*site
	from string
}

// Page returns the address of the item that a link names. A link to a folder leads to its README.
func (l linkedFiles) Page(link item.Link) string {
	target := link.Resolve(l.from)
	candidates := []string{target, target + ".md", target + "/README.md"}
	if link.Wiki {
		for _, folder := range []string{".", l.pool.Policy.Root} {
			candidates = append(candidates, path.Join(folder, link.Target), path.Join(folder, link.Target)+".md")
		}
	}
	for _, name := range candidates {
		if it := l.itemAt(name); it != nil {
			return inItem.href(it)
		}
	}
	if !link.Wiki {
		return ""
	}
	if it := l.named(link.Target); it != nil {
		return inItem.href(it)
	}
	return ""
}

// named returns the item that a wiki link names without its folder. Of several, it is the one on the highest shelf.
func (s *site) named(name string) *standing.Item {
	stem := func(name string) string { return plain.Fold(strings.TrimSuffix(path.Base(name), ".md")) }
	if s.byStem == nil {
		s.byStem = map[string]*standing.Item{}
		for _, it := range slices.Backward(s.pool.Items) {
			known := s.byStem[stem(it.Path)]
			if known == nil || known.Place.Shelf <= it.Place.Shelf {
				s.byStem[stem(it.Path)] = it
			}
		}
	}
	return s.byStem[stem(name)]
}

// Image returns a file as the trunk has it. One in a free tier is withheld like the text there.
func (l linkedFiles) Image(link item.Link) []byte {
	name := link.Resolve(l.from)
	if !fs.ValidPath(name) || l.pool.Tip == "" || !l.FreeText && l.pool.Policy.Place(name).Free() {
		return nil
	}
	file := l.pool.Archive.Find(l.pool.Tip, name)
	if !file.IsFile() {
		return nil
	}
	data, size := l.pool.Archive.Blob(file.ID)
	if size != len(data) {
		return nil
	}
	return data
}
