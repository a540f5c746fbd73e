package git

import (
	"bytes"
	"fmt"
	"strings"
	"time"
)

// An Author is who wrote a commit, and when.
type Author struct {
	Name string
	Time time.Time
}

// Authors returns the author of each of the commits, reading all at once. A draft has no
// author yet, and is being written now.
func (s *Store) Authors(commits []ID) map[ID]Author {
	authors := make(map[ID]Author, len(commits))
	var stored []ID
	for _, id := range commits {
		if _, listed := authors[id]; !listed && id != "" && !s.IsDraft(id) {
			stored = append(stored, id)
		}
		authors[id] = Author{Time: time.Now()}
	}
	s.objects(stored, func(i int, o object) {
		headers, _, _ := bytes.Cut(o.data, []byte("\n\n"))
		_, line, _ := bytes.Cut(headers, []byte("\nauthor "))
		line, _, _ = bytes.Cut(line, []byte("\n"))
		name, rest, _ := strings.Cut(string(line), " <")
		_, stamp, _ := strings.Cut(rest, "> ")
		var seconds int64
		_, _ = fmt.Sscan(stamp, &seconds) // a date that cannot be read stays at zero
		authors[stored[i]] = Author{name, time.Unix(seconds, 0)}
	})
	return authors
}
