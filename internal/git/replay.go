package git

import (
	"os"
	"strings"
)

// Replayed returns the commit that a cherry-pick or a rebase is applying, or none.
func (s *Store) Replayed() ID {
	if picked := s.Commit("CHERRY_PICK_HEAD"); picked != "" {
		return picked
	}
	file, err := s.Repo.Path("rebase-merge/done")
	s.Fail(err)
	done, _ := os.ReadFile(file) // it is there only during a rebase
	steps := strings.Split(strings.TrimSpace(string(done)), "\n")
	for word := range strings.FieldsSeq(steps[len(steps)-1]) {
		if id, _ := ParseID(word); id != "" {
			return id
		}
	}
	return s.Commit("REBASE_HEAD")
}

// SquashMessage returns the message that `git merge --squash` has prepared, or nothing.
func (r *Repo) SquashMessage() string {
	file, _ := r.Path("SQUASH_MSG") // without a path there is nothing to read
	message, _ := os.ReadFile(file) // it is there only during a squash
	return string(message)
}
