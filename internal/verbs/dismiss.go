package verbs

import (
	"poolgit/internal/commit"
	"poolgit/internal/inbox"
	"poolgit/internal/plain"
	"poolgit/internal/view"
)

// Dismiss commits the notes that hide, for the whole team, the guesses about some items.
func (w *Writer) Dismiss(names []string) (*commit.Outcome, error) {
	var paths []string
	for _, name := range names {
		versions, err := w.Pool.Find(name)
		if err != nil {
			return nil, err
		}
		paths = append(paths, versions[0].Path)
	}
	entries, err := inbox.Of(w.Pool, view.Everything(w.Pool))
	if err != nil {
		return nil, err
	}
	chosen, err := inbox.ToDismiss(entries, paths)
	if err != nil {
		return nil, commit.Refusal(err.Error())
	}
	// The subject names no item, since a private one's name holds its first words.
	c := w.change("Dismiss "+plain.Count(len(chosen), "finding")+" of the inbox", "")
	for _, entry := range chosen {
		name, data := entry.Dismissal(w.Policy)
		c.Name(name)
		c.Write(name, data)
	}
	return c.Commit()
}
