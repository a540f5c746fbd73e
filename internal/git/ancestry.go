package git

import (
	"slices"
	"strings"
)

// Versions returns the commits on the first-parent line of commit that changed the path, newest first.
func (s *Store) Versions(commit ID, path string) []ID {
	return s.ids("rev-list", "--first-parent", string(commit), "--", ":(top,literal)"+path)
}

// Removal returns the latest of commit's ancestors that removed the file at a path, or none.
func (s *Store) Removal(commit ID, path string) ID {
	limit := "--max-count=1"
	if s.Lookup(commit, path).Exists() { // it has come back since
		limit = "--max-count=100"
	}
	for _, id := range s.ids("rev-list", limit, string(commit), "--", ":(top,literal)"+path) {
		if !s.Lookup(id, path).Exists() {
			return id
		}
	}
	return ""
}

// Message returns a commit's message.
func (s *Store) Message(commit ID) (message string) {
	s.objects([]ID{commit}, func(_ int, o object) { _, message, _ = strings.Cut(string(o.data), "\n\n") })
	return message
}

// MergeBases returns the best common ancestors of one commit and a merge of the others.
func (s *Store) MergeBases(one ID, others ...ID) []ID {
	return s.ids(append([]string{"merge-base", "--all", string(one)}, asArgs(others)...)...)
}

// Independent returns those of the commits that are no ancestor of another.
func (s *Store) Independent(commits []ID) []ID {
	if len(commits) < 2 {
		return commits
	}
	var kept []ID
	for batch := range slices.Chunk(commits, 400) { // a command line has a limit
		kept = s.ids(append([]string{"merge-base", "--independent"}, asArgs(slices.Concat(kept, batch))...)...)
	}
	return kept
}

// Contains reports whether ancestor is commit or one of its ancestors.
func (s *Store) Contains(commit, ancestor ID) bool {
	return commit == ancestor || slices.Contains(s.MergeBases(commit, ancestor), ancestor)
}

// Shallow reports whether the repository lacks some of its history.
func (s *Store) Shallow() bool {
	out, err := s.Repo.Run("rev-parse", "--is-shallow-repository")
	s.Fail(err)
	return out == "true"
}

// ids runs a command that prints IDs, or exits 1 for none.
func (s *Store) ids(args ...string) []ID {
	out, err := s.Repo.Run(args...)
	if !saidNo(err) {
		s.Fail(err)
	}
	var ids []ID
	for id := range strings.FieldsSeq(out) {
		ids = append(ids, ID(id))
	}
	return ids
}

func asArgs(ids []ID) []string {
	args := make([]string, len(ids))
	for i, id := range ids {
		args[i] = string(id)
	}
	return args
}
