package git

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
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

func (s Selection) not() []ID {
	return slices.Compact(slices.DeleteFunc(slices.Clone(s.Not), func(id ID) bool { return id == "" }))
}

func (s Selection) globs() (args []string) {
	for _, pattern := range s.NotRefs {
		args = append(args, "--glob="+pattern)
	}
	return args
}

// History returns the selected commits, parents before children. Git trusts commit dates to end
// its walk, so where clocks were wrong there may be older commits among them; OnlyNew takes those out.
func (s *Store) History(selection Selection) []Commit {
	if selection.Tip == "" || s.err != nil || slices.Contains(selection.Not, selection.Tip) {
		return nil
	}
	if line := s.shortLine(selection); line != nil {
		return line
	}
	args := []string{
		"rev-list", "--topo-order", "--reverse", "--no-commit-header", "--encoding=UTF-8",
		"--format=%H %T %P%x00%B%x00", "--stdin", "--not",
	}
	args = append(args, selection.globs()...)
	revs := []string{string(selection.Tip)}
	for _, id := range selection.not() {
		revs = append(revs, "^"+string(id))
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

// OnlyNew returns a History less the commits that its selection leaves out. It may read all the history behind it.
func (s *Store) OnlyNew(selection Selection, commits []Commit) []Commit {
	not := selection.not()
	if len(commits) == 0 || len(not)+len(selection.NotRefs) == 0 {
		return commits
	}
	// If all of them build on the one commit that is left out, none can be older than it.
	onTop := len(not) == 1 && selection.NotRefs == nil
	selected := map[ID]bool{}
	outside := func(parent ID) bool { return !selected[parent] && parent != not[0] }
	for _, c := range commits {
		selected[c.ID] = true
		onTop = onTop && !slices.ContainsFunc(c.Against(), outside)
	}
	if onTop {
		return commits
	}
	old := s.Repo.command(append([]string{"rev-list", "--stdin"}, selection.globs()...)...)
	s.Fail(old.stream(strings.NewReader(strings.Join(asArgs(not), "\n")), func(r io.Reader) error {
		lines := bufio.NewScanner(r)
		for lines.Scan() {
			delete(selected, ID(lines.Text()))
		}
		return lines.Err()
	}))
	return slices.DeleteFunc(slices.Clone(commits), func(c Commit) bool { return !selected[c.ID] })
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
