package git

import (
	"bytes"
	"slices"
	"strings"
)

// shortLine answers the commonest selection, a few plain commits in a straight line
// on one other, sooner than another Git can start. For any other it returns nil.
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
		tree, _ := ParseID(strings.TrimPrefix(lines[0], "tree "))
		parent, _ := ParseID(strings.TrimPrefix(lines[1], "parent "))
		if plain = lines[0] == "tree "+string(tree) && lines[1] == "parent "+string(parent) && tree != "" && parent != ""; plain {
			c, s.commits[id] = Commit{ID: id, Parents: []ID{parent}, Message: message}, header{tree, []ID{parent}}
		}
	})
	return c, plain
}
