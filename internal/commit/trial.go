package commit

import (
	"slices"
	"strings"

	"poolgit/internal/advice"
	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/history"
	"poolgit/internal/plain"
	"poolgit/internal/provenance"
	"poolgit/internal/standing"
)

// draft returns the change's commits, in memory only.
func (c *Change) draft() []git.Commit {
	store := c.w.Pool.Archive
	parent := c.w.Pool.Head
	var drafts []git.Commit
	add := func(message string, paths []string, content func(*file) Content) {
		edits := map[string]git.Entry{}
		for _, name := range paths {
			edits[name] = git.Entry{}
			if f := c.files[name]; content(f).Exists {
				edits[name] = store.DraftBlob(content(f).Data, f.head)
			}
		}
		draft := store.DraftCommit(store.DraftTree(store.TreeOf(parent), edits), message, parent)
		drafts = append(drafts, draft)
		parent = draft.ID
	}
	if originals := c.originals(); len(originals) > 0 {
		message := "Record " + Describe(originals) + " as written\n"
		needsWarrant := func(name string) bool { return c.files[name].head.Exists() || c.w.Policy.Place(name).Gated() }
		if c.warrant != "" && slices.ContainsFunc(originals, needsWarrant) {
			message += "\n" + strings.Join(c.warrantLines(), "\n") + "\n"
		}
		add(message, originals, func(f *file) Content { return f.was })
	}
	add(c.message(), c.paths(), func(f *file) Content { return f.will })
	return drafts
}

// Describe names paths in a commit's subject.
func Describe(paths []string) string {
	if len(paths) == 1 {
		return provenance.MessageText(paths[0])
	}
	return plain.Count(len(paths), "item")
}

// Findings asks the gate about the change as it is planned so far.
func (c *Change) Findings() ([]gate.Finding, error) {
	_, findings, err := c.judge()
	return findings, err
}

func (c *Change) judge() ([]git.Commit, []gate.Finding, error) {
	if c.err != nil {
		return nil, nil, c.err
	}
	drafts := c.draft()
	verdict, err := history.Judge(c.w.Pool.Archive, c.input(drafts, gate.NotYet))
	if err != nil {
		return nil, nil, err
	}
	return drafts, verdict.Findings, nil
}

func (c *Change) input(drafts []git.Commit, approvals gate.Approvals) gate.Input {
	in := gate.Input{Tip: drafts[len(drafts)-1].ID, Commits: drafts, After: c.w.Pool.Trunk.Tip(), Approvals: approvals}
	if c.w.Pool.Head != "" {
		in.Trunk = in.After
	}
	return in
}

// trial returns the change's commits and the standing that they lead to, if the gate passes them.
func (c *Change) trial() ([]git.Commit, *standing.Pool, error) {
	drafts, findings, err := c.judge()
	if err != nil {
		return nil, nil, err
	}
	if len(findings) > 0 {
		return nil, nil, Refusal(c.w.GateRefusal(findings).Error() + c.offerConditions(findings))
	}
	after, err := c.w.Pool.AtCommit(drafts[len(drafts)-1].ID, drafts)
	return drafts, after, err
}

// AsPlanned returns the pool as it would stand if what is planned so far were approved and had landed.
func (c *Change) AsPlanned() (*standing.Pool, error) {
	_, after, err := c.trial()
	if err != nil {
		return nil, err
	}
	return after.AsIfApproved()
}

// GateRefusal words the gate's findings as a command's refusal.
func (w *Writer) GateRefusal(findings []gate.Finding) error {
	return Refusal(advice.ForCommand(findings, advice.ForAgent(w.Agent, w.Policy)))
}
