package standing

import (
	"bytes"
	"slices"

	"poolgit/internal/plain"
	"poolgit/internal/tiers"
	"poolgit/internal/worktree"
)

// Linking lists the work tree's files that may link to a path with one of some words in it. The pool's own
// folders are not searched whole, since the scan knows which of their files have links at all.
func (p *Pool) Linking(words []string) ([]string, error) {
	var folders []string
	for _, shelf := range tiers.Shelves {
		folders = append(folders, p.Policy.Folder(shelf))
	}
	found, err := p.Repo.MarkdownHolding(words, folders)
	for _, f := range p.disk {
		if !f.Links || len(words) == 0 {
			continue
		}
		data, _, _ := worktree.Read(p.Repo, f.Path) // what has just gone has no links
		text := plain.Decode(data)
		if slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(text, []byte(word)) }) {
			found = append(found, f.Path)
		}
	}
	return found, err
}
