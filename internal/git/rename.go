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
	votes := map[string]int{}
	moved := 0
	for rename := range slices.Chunk(strings.Split(out, "\x00"), 3) {
		if len(rename) < 3 {
			break
		}
		if below, inside := strings.CutPrefix(rename[1]+"/", path+"/"); inside {
			moved++
			if to, kept := strings.CutSuffix(rename[2]+"/", "/"+below); kept {
				votes[to]++
			}
		}
	}
	for to, count := range votes {
		if 2*count > moved {
			return to
		}
	}
	return ""
}
