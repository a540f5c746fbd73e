package hook

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"poolgit/internal/advice"
	"poolgit/internal/disk"
	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/history"
	"poolgit/internal/provenance"
	"poolgit/internal/snapshot"
)

// errAgentApproves refuses an Approves line that an agent has written itself.
var errAgentApproves = errors.New(advice.OnlyPeopleApprove)

// prepareCommitMsg marks an agent's warrant. Git runs this hook even under --no-verify.
func (c *call) prepareCommitMsg() ([]Report, error) {
	file, draft, err := c.readDraft()
	if err != nil || draft.Judged() {
		return nil, err
	}
	var reused git.ID
	if len(c.args) > 2 && c.args[1] == "commit" { // --amend, -c or -C
		reused = c.archive.Commit(c.args[2])
	}
	return nil, c.markAgent(file, draft, c.archive.Trunk(), reused)
}

// markAgent adds the line Warrant-Agent to a commit that needs it. reused is the commit that its message comes from.
func (c *call) markAgent(file messageFile, draft git.Commit, trunk git.Trunk, reused git.ID) error {
	m := marker{archive: c.archive, trunk: trunk, draft: draft, warrant: provenance.ParseMessage(draft.Message)}
	m.origin = cmp.Or(c.archive.Replayed(), reused)
	if !m.approvalsAreCopied() {
		return errAgentApproves
	}
	if m.warrant.Agent != "" {
		return nil
	}
	needed, err := m.needsMark()
	if err != nil || !needed {
		return err
	}
	if notice := advice.AfterAgentsWarrant(c.archive.PolicyOf(trunk.Tip())); notice != "" && m.warrant.Valid() {
		fmt.Fprintln(c.out, "poolgit:", notice)
	}
	return disk.Write(file.path, []byte(provenance.MarkAgent(file.text, c.agent)+file.tail), 0o666)
}

// A marker decides whether a commit that is made in an agent's shell is the agent's own word.
type marker struct {
	archive *snapshot.Archive
	trunk   git.Trunk
	draft   git.Commit
	warrant provenance.Warrant
	origin  git.ID // the commit that is being picked, rebased or amended, where Git says so
}

func (m marker) head() git.ID { return m.archive.FirstParent(m.draft.ID) }

func (m marker) warrantOf(commit git.ID) provenance.Warrant {
	if commit == "" {
		return provenance.Warrant{}
	}
	return provenance.ParseMessage(m.archive.Message(commit))
}

func byPerson(w provenance.Warrant) bool { return w.Valid() && w.Agent == "" }

// approvalsAreCopied reports whether each Approves line comes from a commit that is being replayed or squashed.
func (m marker) approvalsAreCopied() bool {
	if m.warrant.Approves == nil {
		return true
	}
	known := slices.Concat(m.warrantOf(m.origin).Approves, m.warrantOf(m.head()).Approves,
		provenance.ParseMessage("Squash\n\n"+m.archive.Repo.SquashMessage()).Approves)
	isNew := func(a provenance.Approval) bool { return !slices.Contains(known, a) }
	return !slices.ContainsFunc(m.warrant.Approves, isNew)
}

// needsMark reports whether the commit needs a warrant or ratifies, other than by repeating what a person did.
func (m marker) needsMark() (bool, error) {
	origin := m.warrantOf(m.origin)
	isNew := func(name string) bool { return !byPerson(origin) || !slices.Contains(origin.Ratifies, name) }
	if slices.ContainsFunc(m.warrant.Ratifies, isNew) && !m.keepsHeadsRatification() {
		return true, nil
	}
	paths, err := m.pathsNeedingWarrant(m.draft)
	switch {
	case err != nil:
		return false, err
	case paths != nil:
		changedHere := func(path string) bool { return !m.repeatsOrigin(path) }
		return !byPerson(origin) || slices.ContainsFunc(paths, changedHere), nil
	case !m.warrant.Valid() || len(m.draft.Parents) != 1 || byPerson(m.warrantOf(m.head())):
		return false, nil
	}
	// No hook can see an amend. If this is one, it puts a warrant on what HEAD did.
	head := git.Commit{ID: m.head(), Parents: m.archive.Parents(m.head())}
	paths, err = m.pathsNeedingWarrant(head)
	if errors.Is(err, gate.ErrShallow) {
		return true, nil
	}
	return paths != nil, err
}

// keepsHeadsRatification reports whether the commit looks like an amend of a person's ratification.
// An amend keeps the author's date, which Git hands to its hooks.
func (m marker) keepsHeadsRatification() bool {
	head := m.warrantOf(m.head())
	if !byPerson(head) || !slices.Equal(head.Ratifies, m.warrant.Ratifies) {
		return false
	}
	written := m.archive.Authors([]git.ID{m.head()})[m.head()].Time
	return strings.HasPrefix(os.Getenv("GIT_AUTHOR_DATE"), fmt.Sprintf("@%d ", written.Unix()))
}

func (m marker) pathsNeedingWarrant(commit git.Commit) ([]string, error) {
	in := inputFor(commit, m.trunk)
	in.Audit = true
	verdict, err := history.Judge(m.archive, in)
	if err != nil {
		return nil, err
	}
	return verdict.NeedingWarrant(), nil
}

// repeatsOrigin reports whether the commit does at a path just what its origin did there.
func (m marker) repeatsOrigin(path string) bool {
	at := func(commit git.ID) git.Entry { return m.archive.Lookup(commit, path) }
	base, theirs := at(m.archive.FirstParent(m.origin)), at(m.origin)
	ours, now := at(m.head()), at(m.draft.ID)
	if base == ours {
		return now == theirs
	}
	if !base.IsFile() || !ours.IsFile() || !theirs.IsFile() || now.Mode != theirs.Mode {
		return false
	}
	return slices.ContainsFunc(git.TextMerges, func(how git.TextMerge) bool {
		return m.archive.MergeBlobs(how, base.ID, ours.ID, theirs.ID) == now.ID
	})
}
