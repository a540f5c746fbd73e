// Package review walks a person through the inbox in a terminal, one key for each decision.
// It writes nothing to the pool itself: each decision runs the ordinary command, which has the terminal
// to itself, so that a signing key or an editor can ask for input.
package review

import (
	"fmt"
	"io"
	"time"

	tea "charm.land/bubbletea/v2"

	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/tiers"
)

// Run reviews a repository's inbox. program is the path of poolgit itself.
func Run(repo *git.Repo, program string, in io.Reader, out io.Writer) error {
	s := &session{repo: repo, program: program, passed: map[string]bool{}}
	first, err := s.next()
	if err != nil {
		return err
	}
	if first == nil {
		_, err = fmt.Fprintln(out, "Nothing needs a person.")
		return err
	}
	m := &model{session: s, card: first}
	if _, err := tea.NewProgram(m, tea.WithInput(in), tea.WithOutput(out)).Run(); err != nil {
		return fmt.Errorf("use the terminal: %w", err)
	}
	if err := s.finish(out); err != nil {
		return err
	}
	return m.err
}

// A session is one walk through the inbox.
type session struct {
	repo    *git.Repo
	program string

	passed           map[string]bool // the entries that were decided or skipped
	decided, skipped int
	left             int // with the present one

	trunk      git.Trunk
	byRequest  bool   // changes land by pull request
	start      git.ID // HEAD when the review began
	head       git.ID
	madeBranch string
}

// observe notes how the pool's changes land, and where HEAD is.
func (s *session) observe(trunk git.Trunk, policy *tiers.Policy, head git.ID) {
	s.trunk = trunk
	s.byRequest = trunk.Remote != "" && (policy.Landing != tiers.LandByPush || policy.Reviewed())
	s.head = head
	if s.start == "" {
		s.start = head
	}
}

// leaveTrunk moves to a new branch before the first commit, where the trunk takes pull requests only.
func (s *session) leaveTrunk() error {
	branch, err := s.repo.Branch()
	if err != nil || !s.byRequest || branch != s.trunk.Name && branch != "" {
		return err
	}
	name := "poolgit-review-" + time.Now().Format("2006-01-02-150405")
	if err := s.repo.Switch(name, true); err != nil {
		return err
	}
	s.madeBranch = name
	return nil
}

// finish says what was done, and what will take it to the trunk.
func (s *session) finish(out io.Writer) error {
	text := fmt.Sprintf("Reviewed the inbox: %d decided, %d skipped, %d not reached.\n", s.decided, s.skipped, s.left)
	branch, err := s.repo.Branch()
	switch {
	case err != nil:
		return err
	case s.head == s.start && s.madeBranch != "":
		text += "Nothing was committed, but you are on the new branch " + s.madeBranch + ".\n"
	case s.head == s.start || s.trunk.Remote == "":
	case s.byRequest || branch != s.trunk.Name:
		text += fmt.Sprintf("The commits are on %s. Open a pull request with:\n", plain.Line(branch))
		text += fmt.Sprintf("  git push -u %s %s && gh pr create --fill\n",
			plain.Arg(s.trunk.Remote), plain.Arg(branch))
	default:
		text += "Publish the commits with:\n  git push\n"
	}
	_, err = io.WriteString(out, text)
	return err
}
