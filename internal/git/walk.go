package git

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// Up to fewCommits commits are compared in this process, which is quicker than starting another Git.
const fewCommits = 4

// Walk hands each commit to visit with its changes against each parent. A commit
// without parents has one list, of all its files. visit may use the store.
func (s *Store) Walk(commits []Commit, visit func(Commit, [][]Change)) {
	stored := commits
	if first := slices.IndexFunc(commits, func(c Commit) bool { return s.IsDraft(c.ID) }); first >= 0 {
		stored = commits[:first]
	}
	if len(stored) <= fewCommits {
		stored = nil
	}
	if stored != nil && s.err == nil {
		s.Fail(s.walkStored(stored, visit))
	}
	for _, c := range commits[len(stored):] {
		var changes [][]Change
		for _, parent := range c.Against() {
			changes = append(changes, s.Diff(parent, c.ID, nil))
		}
		visit(c, changes)
	}
}

// Against returns what the commit is compared with: its parents, or one empty ID.
func (c Commit) Against() []ID {
	if len(c.Parents) == 0 {
		return []ID{""}
	}
	return c.Parents
}

func (s *Store) walkStored(commits []Commit, visit func(Commit, [][]Change)) error {
	var pairs strings.Builder
	for _, c := range commits {
		for _, parent := range c.Against() {
			pairs.WriteString(strings.TrimSpace(string(c.ID+" "+parent)) + "\n")
		}
	}
	diffTree := s.Repo.command("diff-tree", "--stdin", "--always", "-r", "-z", "--raw",
		"--no-abbrev", "--no-renames", "--root", "--ignore-submodules=none")
	diffTree.Env = append(diffTree.Env, "GIT_INDEX_FILE=") // it would load the whole index, and never use it
	return diffTree.stream(strings.NewReader(pairs.String()), func(r io.Reader) error {
		in := bufio.NewReaderSize(r, 64<<10)
		for _, c := range commits {
			changes := make([][]Change, len(c.Against()))
			for i := range changes {
				var err error
				changes[i], err = readChanges(in, c.ID)
				if err != nil {
					return err
				}
			}
			visit(c, changes)
		}
		return nil
	})
}

// readChanges reads a commit's ID and the raw diff below it.
func readChanges(in *bufio.Reader, commit ID) ([]Change, error) {
	if id, err := record(in); err != nil || ID(id) != commit {
		return nil, fmt.Errorf("expected commit %s, got %q", commit, id)
	}
	var changes []Change
	for {
		if next, _ := in.Peek(1); string(next) != ":" { // an error shows at the next record, or as Git's status
			return changes, nil
		}
		line, lineErr := record(in)
		path, pathErr := record(in)
		f := strings.Fields(line[1:])
		if lineErr != nil || pathErr != nil || len(f) < 4 {
			return nil, fmt.Errorf("unexpected output %q", line)
		}
		changes = append(changes, Change{path, parseEntry(f[0], f[2]), parseEntry(f[1], f[3])})
	}
}

func parseEntry(mode, id string) Entry {
	if m, _ := strconv.ParseUint(mode, 8, 32); m != 0 { // Git prints zeros for no entry
		return Entry{Mode(m), ID(id)}
	}
	return Entry{}
}
