package git

import (
	"fmt"
	"strings"
	"time"
)

// Fetch brings a branch and some commits from a remote, each with its whole
// history, and returns the branch's tip. An empty name or ID is left out.
func (s *Store) Fetch(remote, branch string, commits ...ID) (ID, error) {
	args := []string{
		"fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--no-auto-gc", "--no-write-fetch-head",
	}
	if s.Shallow() {
		args = append(args, "--unshallow") // any depth short of that can hide a merge base
	}
	args = append(args, "--", remote)
	for _, commit := range commits {
		if commit != "" {
			args = append(args, string(commit))
		}
	}
	var tracking string
	if branch != "" {
		tracking = TrackingPrefix(remote) + branch
		args = append(args, "+"+BranchPrefix+branch+":"+tracking)
	}
	fetch := s.Repo.command(args...)
	fetch.Env = append(fetch.Env, "GIT_TERMINAL_PROMPT=0")
	if _, err := output(fetch, nil); err != nil {
		return "", err
	}
	return s.Commit(tracking), s.err
}

// HostMerge merges two commits as a host does: it follows renamed files but not
// renamed folders, and reads no attributes. The tree marks any conflicts.
func (r *Repo) HostMerge(base, head ID) (tree ID, conflicts []string, err error) {
	merge := explicit(r.ctx, r.GitDir).command("--bare", "-c", "merge.directoryRenames=false",
		"merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", string(base), string(head))
	merge.name = "merge-tree"
	out, err := output(merge, nil)
	fields := records(out)
	if len(fields) == 0 || err != nil && !saidNo(err) {
		return "", nil, fmt.Errorf("merge %s into %s: %w", head.Short(), base.Short(), err)
	}
	return ID(fields[0]), fields[1:], nil
}

// Dates are when a commit was first written and when it was last made, as by a rebase or an amend.
type Dates struct{ Written, Committed time.Time }

// DatesOf returns the dates of the commits that tip adds to base.
func (s *Store) DatesOf(base, tip ID) []Dates {
	out, err := s.Repo.Run("rev-list", "--no-commit-header", "--format=%at %ct", string(tip), "^"+string(base))
	s.Fail(err)
	var dates []Dates
	for line := range strings.Lines(out) {
		var written, committed int64
		if _, err := fmt.Sscan(line, &written, &committed); err == nil {
			dates = append(dates, Dates{time.Unix(written, 0), time.Unix(committed, 0)})
		}
	}
	return dates
}
