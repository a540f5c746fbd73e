package git

import (
	"bytes"
	"slices"
	"strings"
)

// shortLine answers the commonest selection, a few plain commits in a straight line on one other, without the cost
// of starting another Git. For any other it returns nil. It saves a fifth of the time that the server hook takes
// over one capture.
func (s *Store) shortLine(selection Selection) []Commit {
	not := selection.not()
	if len(not) != 1 || selection.NotRefs != nil {
		return nil
	}
	var line []Commit
	for id := selection.Tip; id != not[0]; id = line[0].Parents[0] {
		c, plain := s.plainCommit(id)
		if !plain || len(line) == fewCommits {
			return nil
		}
		line = slices.Insert(line, 0, c)
	}
	return line
}

// plainCommit reads a commit that has one parent, and a message that Git would print as it is stored.
func (s *Store) plainCommit(id ID) (c Commit, plain bool) {
	s.request("contents", []string{string(id)}, func(_ int, o object) {
		if o.kind != "commit" || o.size > MaxMessage || bytes.IndexByte(o.data, 0) >= 0 {
			return
		}
		headers, message, _ := strings.Cut(string(o.data), "\n\n")
		lines := strings.SplitN(headers, "\n", 3)
		if len(lines) < 3 || !strings.HasPrefix(lines[2], "author ") || strings.Contains(headers, "\nencoding ") {
			return
		}
		tree := headerID(lines[0], "tree ")
		parent := headerID(lines[1], "parent ")
		if tree == "" || parent == "" {
			return
		}
		s.commits[id] = header{tree, []ID{parent}}
		c = Commit{ID: id, Parents: []ID{parent}, Message: message}
		plain = true
	})
	return c, plain
}

// headerID returns the ID in a line of a commit's header, if the line begins with the key.
func headerID(line, key string) ID {
	text, found := strings.CutPrefix(line, key)
	id, _ := ParseID(text)
	if !found {
		return ""
	}
	return id
}
