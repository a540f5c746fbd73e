package git

import (
	"errors"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// FirstParents returns a stored commit and those behind it on its first-parent line, newest first
// and count at most. They have no messages.
func (s *Store) FirstParents(commit ID, count int) []Commit {
	out, err := s.Repo.Run("rev-list", "--first-parent", "--max-count="+strconv.Itoa(count),
		"--no-commit-header", "--format=%H %T %P", string(commit), "--")
	s.Fail(err)
	var commits []Commit
	for line := range strings.Lines(out) {
		var ids []ID
		for id := range strings.FieldsSeq(line) {
			ids = append(ids, ID(id))
		}
		if len(ids) > 2 {
			s.commits[ids[0]] = header{ids[1], ids[2:]}
		}
		commits = append(commits, Commit{ID: ids[0], Parents: ids[2:]})
	}
	return commits
}

// Boundary returns the commits whose parents a shallow clone lacks.
func (r *Repo) Boundary() map[ID]bool {
	list, _ := os.ReadFile(filepath.Join(r.CommonDir, "shallow")) // Most clones have none.
	boundary := map[ID]bool{}
	for id := range strings.FieldsSeq(string(list)) {
		boundary[ID(id)] = true
	}
	return boundary
}

// A Summary is how a commit is shown to people.
type Summary struct {
	Subject, Author string
	Date            string // the day on which it was committed, as 2006-01-02
}

// Summaries describes stored commits.
func (s *Store) Summaries(commits []ID) map[ID]Summary {
	summaries := map[ID]Summary{}
	if len(commits) == 0 {
		return summaries
	}
	out, err := s.Repo.Feed(strings.NewReader(strings.Join(asArgs(commits), "\n")+"\n"),
		"rev-list", "--no-walk", "--stdin", "--no-commit-header", "--encoding=UTF-8", "--format=%H%x00%cs%x00%an%x00%s")
	s.Fail(err)
	for line := range strings.SplitSeq(out, "\n") {
		if parts := strings.SplitN(line, "\x00", 4); len(parts) == 4 {
			summaries[ID(parts[0])] = Summary{Date: parts[1], Author: parts[2], Subject: parts[3]}
		}
	}
	return summaries
}

// Sizes returns the size of each blob, without reading it. A blob that a mirror has stripped
// from the history counts as larger than any other.
func (s *Store) Sizes(ids []ID) []int {
	s.Ready(ids)
	sizes := make([]int, len(ids))
	s.request("info", asArgs(ids), func(i int, o object) {
		sizes[i] = max(o.size, s.drafts[ids[i]].size)
		if o.id == "" && !s.IsDraft(ids[i]) {
			sizes[i] = math.MaxInt
		}
	})
	if slices.Contains(sizes, math.MaxInt) && s.partial() {
		s.Fail(errors.New("this partial clone could not fetch the files that it lacks; check its remote"))
	}
	return sizes
}

// Ready fetches, all at once, those of the blobs that a partial clone lacks.
func (s *Store) Ready(ids []ID) {
	if len(ids) > 1 {
		s.fetchMissing(ids)
	}
}

// Partial reports whether this is a partial clone, in which reading a blob may mean fetching it.
func (s *Store) Partial() bool { return s.partial() }

// Fork returns another store with the same drafts, whose errors are its own. The caller closes it.
func (s *Store) Fork() *Store {
	fork := NewStore(s.Repo)
	fork.drafts = s.drafts
	fork.commits = maps.Clone(s.commits)
	return fork
}
