package git

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// MaxMessage is the length of the longest commit message that is read whole.
const MaxMessage = 1 << 20

// A Commit is one commit of a history.
type Commit struct {
	ID      ID
	Parents []ID
	Message string // cut one byte past MaxMessage
	Cut     bool   // it has parents that a shallow clone lacks
}

// A Selection picks the commits that Tip reaches and nothing else named does.
type Selection struct {
	Tip     ID
	Not     []ID     // empty IDs are left out
	NotRefs []string // patterns such as refs/heads/*
}

// History returns the selected commits, parents before children.
func (s *Store) History(selection Selection) []Commit {
	if selection.Tip == "" || s.err != nil || slices.Contains(selection.Not, selection.Tip) {
		return nil
	}
	if line := s.shortLine(selection); line != nil {
		return line
	}
	args := []string{"rev-list", "--topo-order", "--reverse", "--no-commit-header", "--encoding=UTF-8", "--format=%H %T %P%x00%B%x00", "--stdin", "--not"}
	for _, pattern := range selection.NotRefs {
		args = append(args, "--glob="+pattern)
	}
	revs := []string{string(selection.Tip)}
	for _, id := range selection.Not {
		if id != "" {
			revs = append(revs, "^"+string(id))
		}
	}
	var commits []Commit
	s.Fail(s.Repo.command(args...).stream(strings.NewReader(strings.Join(revs, "\n")+"\n"), func(r io.Reader) error {
		in := bufio.NewReaderSize(r, 32<<10)
		for {
			line, err := record(in)
			if errors.Is(err, io.EOF) {
				return nil
			}
			var ids []ID
			for id := range strings.FieldsSeq(line) {
				ids = append(ids, ID(id))
			}
			message, err := record(in)
			if err != nil || len(ids) < 2 {
				return fmt.Errorf("unexpected output %q", line)
			}
			commits = append(commits, Commit{ID: ids[0], Parents: ids[2:], Message: message})
			if len(ids) > 2 { // a root's object is read below
				s.commits[ids[0]] = header{ids[1], ids[2:]}
			}
		}
	}))
	for i, c := range commits {
		commits[i].Cut = len(c.Parents) == 0 && len(s.Parents(c.ID)) > 0
	}
	return commits
}

// record reads up to a NUL, and keeps one byte more than MaxMessage at most.
func record(in *bufio.Reader) (string, error) {
	var kept string
	for {
		part, err := in.ReadSlice(0)
		if err == nil {
			part = part[:len(part)-1]
		}
		if room := MaxMessage + 1 - len(kept); room > 0 {
			kept += string(part[:min(room, len(part))])
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return kept, err
		}
	}
}

// fewCommits is how many commits are compared here sooner than another Git can start.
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
	diffTree := s.Repo.command("diff-tree", "--stdin", "--always", "-r", "-z", "--raw", "--no-abbrev", "--no-renames", "--root", "--ignore-submodules=none")
	diffTree.Env = append(diffTree.Env, "GIT_INDEX_FILE=") // it would load the whole index, and never use it
	return diffTree.stream(strings.NewReader(pairs.String()), func(r io.Reader) error {
		in := bufio.NewReaderSize(r, 64<<10)
		for _, c := range commits {
			changes := make([][]Change, len(c.Against()))
			for i := range changes {
				var err error
				if changes[i], err = readChanges(in, c.ID); err != nil {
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
