package commit

import (
	"maps"
	"slices"
	"time"

	"poolgit/internal/advice"
	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/history"
	"poolgit/internal/plain"
	"poolgit/internal/provenance"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
)

// warrantLines returns the lines that give the change's grounds, and say so if they are an agent's.
func (c *Change) warrantLines() []string {
	lines := []string{provenance.WarrantLine(c.warrant)}
	if c.w.Agent != "" {
		lines = append(lines, provenance.AgentLine(c.w.Agent))
	}
	return lines
}

// Approve makes the change a person's approval of what is awaited. Where that needs a signature, it is signed.
func (c *Change) Approve(awaited []gate.Awaited) { c.approves = awaited }

// approvalLines returns the lines that record the change's approvals in its message.
func (c *Change) approvalLines() []string {
	var lines []string
	for _, a := range c.approves {
		lines = append(lines, provenance.Approval{Path: a.Path, Content: a.After, Ratifies: a.Ratifies}.Line())
	}
	return plain.Union(lines)
}

// sign adds a signed approval to the change, if one is awaited that the user's key can give.
// It reports whether it did. In a dry run it asks for no signature.
func (c *Change) sign(drafts []git.Commit, after *standing.Pool) (bool, error) {
	awaited := c.approves
	if awaited == nil {
		var err error
		awaited, err = c.ownAwaited(drafts, after)
		if err != nil {
			return false, err
		}
	}
	if !slices.ContainsFunc(awaited, func(a gate.Awaited) bool { return a.Lacking > 0 }) {
		return false, nil
	}
	key, err := c.w.Repo.SigningKey()
	if err != nil {
		c.Note("it was not signed: %v", err)
		return false, nil
	}
	var statements []provenance.Statement
	for _, a := range awaited {
		if a.Takes(key.Public) {
			statements = append(statements, a.Statement)
		}
	}
	followsNone := func(s provenance.Statement) bool { return s.Follows == "" && s.Before.Exists() }
	switch {
	case statements == nil:
		return false, nil
	case c.w.Pool.Archive.Shallow() && slices.ContainsFunc(statements, followsNone):
		return false, Refuse("a signature names the approval before it, which this shallow clone may hide; " +
			"run `git fetch --unshallow`")
	case c.w.options.DryRun:
		c.Note("your key would sign the approval of %s", plain.Count(len(statements), "change"))
		return false, nil
	}
	return true, c.writeSigned(key, statements)
}

// ownAwaited returns what a person's command itself asks approval for. It leaves out whatever
// includes an earlier change that they have not been shown.
func (c *Change) ownAwaited(drafts []git.Commit, after *standing.Pool) ([]gate.Awaited, error) {
	if c.w.Agent != "" || c.warrant == "" || !after.Policy.Signed() && !c.w.Policy.Signed() {
		return nil, nil
	}
	verdict, err := history.Judge(c.w.Pool.Archive, c.input(drafts, gate.AsLanding))
	if err != nil {
		return nil, err
	}
	ratified := tiers.NewPathSet(slices.Collect(maps.Keys(c.ratifies))...)
	earlier := func(commit git.ID) bool { return !c.w.Pool.Archive.IsDraft(commit) }
	return slices.DeleteFunc(verdict.Awaited, func(a gate.Awaited) bool {
		return (a.Carried || slices.ContainsFunc(a.Commits, earlier)) && !ratified.Covers(a.Path)
	}), nil
}

func (c *Change) writeSigned(key *git.SigningKey, statements []provenance.Statement) error {
	text := provenance.TextToSign(statements, time.Now())
	if len(text) > provenance.MaxApprovalBytes-4096 {
		return Refuse("one approval of %d changes would be over the limit of 16 MiB; name fewer paths", len(statements))
	}
	signature, err := key.Sign(text, provenance.Namespace, c.w.options.Progress)
	if err != nil {
		return Refuse("the signing failed or was cancelled (%v), so nothing was written; "+
			"check that the key is unlocked or in your SSH agent, and try again", err)
	}
	file := append([]byte(text), signature...)
	approval, err := provenance.VerifyApproval(file)
	if err != nil || approval.Key != key.Public {
		return Refuse("the signing program gave no good signature by your key, so nothing was written; " +
			"check gpg.ssh.program and user.signingkey")
	}
	c.Write(approval.File(), file)
	return nil
}

// noteAwaited says so if the change itself is left waiting for an approval.
func (c *Change) noteAwaited(after *standing.Pool) {
	ratified := tiers.NewPathSet(slices.Collect(maps.Keys(c.ratifies))...)
	isOwn := func(path string) bool { return c.files[path] != nil && c.files[path].planned || ratified.Covers(path) }
	waits := slices.ContainsFunc(after.AwaitingApproval(), isOwn)
	switch {
	case c.w.Agent != "" && c.warrant != "" && (waits || c.w.Head().File(tiers.PolicyFile).Exists()):
		if notice := advice.AfterAgentsWarrant(c.w.Policy); notice != "" {
			c.Note("%s", notice)
		}
	case waits:
		c.Note("it awaits approval; an approver runs `poolgit approve`")
	}
}
