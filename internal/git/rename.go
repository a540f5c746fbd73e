package git

import (
	"slices"
	"strings"
)

// Renamed returns where the commit that last removed a file or a folder moved it, or nothing.
// A folder has moved if most of its files went to one other.
func (s *Store) Renamed(commit ID, path string) string {
	removal := s.Removal(commit, path)
	if removal == "" || len(s.Parents(removal)) == 0 {
		return ""
	}
	out, err := s.Repo.Run("diff-tree", "-r", "-z", "--find-renames", "--diff-filter=R", "--name-status",
		string(s.Parents(removal)[0]), string(removal))
	s.Fail(err)
	move := Move{From: path}
	for rename := range slices.Chunk(strings.Split(out, "\x00"), 3) {
		if len(rename) < 3 {
			break
		}
		if move.Holds(rename[1]) {
			move.Add(rename[1], rename[2])
		}
	}
	return move.Destination()
}

// A Move works out where a file or a folder went, from where its files went.
type Move struct {
	From  string
	Files int // how many were added

	votes map[string]int // by each path that From may have become
}

// Holds reports whether a file is From or lies in it.
func (m *Move) Holds(file string) bool { return strings.HasPrefix(file+"/", m.From+"/") }

// Add records the new path of one of From's files. That is empty if the file was only removed.
func (m *Move) Add(old, now string) {
	m.Files++
	below := strings.TrimPrefix(old, m.From)
	to, keptName := strings.CutSuffix(now, below)
	if !keptName || now == "" {
		return
	}
	if m.votes == nil {
		m.votes = map[string]int{}
	}
	m.votes[to]++
}

// Destination returns the path to which more than half of the files went, or nothing.
func (m *Move) Destination() string {
	for to, count := range m.votes {
		if 2*count > m.Files {
			return to
		}
	}
	return ""
}
